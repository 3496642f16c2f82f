//! Sixteen hard bots, shoulder to shoulder: the load that the benchmarks time.

use powderline_sim::mountain::{Region, RegionKind};
use powderline_sim::{Fx, Ground, Input, Length, MAX_RIDERS, Mountain, Pilot, Race, Rider, Seed, step};

/// A race under way.
pub struct Workload {
    mountain: Mountain,
    race: Race,
}

impl Workload {
    /// At speed at the top of the mountain, or at the top of its first deep woods below 4 km.
    pub fn new(seed: u64, in_deep_woods: bool) -> Self {
        let mountain = Mountain::new(Seed(seed));
        let mut depth = Fx::int(100);
        if in_deep_woods {
            let below = |region: &Region| Some(Region::at(mountain.terrain(), region.to));
            let mut regions = std::iter::successors(below(&Region::at(mountain.terrain(), Fx::int(4000))), below);
            depth = regions.find(|region| region.kind == RegionKind::DeepWoods).expect("regions never end").from;
        }
        let length = Length::try_from(Length::MAX).expect("the longest length is valid");
        let mut race = Race::new(&mountain, Seed(seed), length, &[Pilot::Hard; MAX_RIDERS]);
        for index in 0..MAX_RIDERS {
            let at = mountain.point(depth, race.slot_offset(index as u32));
            race.drop_in(&mountain, index, Rider::moving(&mountain, at, mountain.track(at).forward, Fx::int(25)));
        }
        Self { mountain, race }
    }

    /// One tick.
    pub fn tick(&mut self) {
        step(&mut self.race, &self.mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
    }

    /// What a rollback costs: loads a snapshot, then steps, saves and hashes `ticks` times. The race
    /// is left one tick further on.
    pub fn roll_back(&mut self, ticks: u32) -> u64 {
        self.tick();
        let snapshot = self.race;
        let mut hashes = 0;
        for _ in 0..ticks {
            self.tick();
            hashes ^= std::hint::black_box(self.race).checksum();
        }
        self.race = snapshot;
        hashes
    }
}

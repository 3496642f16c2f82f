//! Finds a moment to be shot, by riding until it happens.

use crate::take::Take;
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{BuiltGround, GroundSpec, Input, MAX_RIDERS, Pilot, Race, RaceSetup, Rules, Seed, step};
use powderline_view::conditions::{Conditions, TimeOfDay, Weather};
use powderline_view::{Framing, Quality};
use std::collections::VecDeque;

/// Each take begins this many ticks before its moment, so that the camera, the trails and the spray are there.
pub const LEAD_IN: u32 = 150;
const SEEDS_TRIED: u64 = 500;

type Moment = Box<dyn Fn(&Race, &BuiltGround) -> bool>;

/// One moment to be found.
pub struct Scene {
    pub name: String,
    /// These pick the seed.
    pub time: Option<TimeOfDay>,
    pub weather: Option<Weather>,
    pub ground: GroundSpec,
    pub pilots: Vec<Pilot>,
    pub quality: Quality,
    pub framing: Framing,
    pub moment: Moment,
    /// Makes it a sequence of frames rather than a still.
    pub film: Option<Film>,
}

#[derive(Clone, Copy)]
pub struct Film {
    pub frames: u32,
    pub ticks_apart: u32,
    /// How long before the moment it begins.
    pub ticks_early: u32,
}

impl Scene {
    pub fn new(
        name: &str,
        ground: GroundSpec,
        pilots: Vec<Pilot>,
        moment: impl Fn(&Race, &BuiltGround) -> bool + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            time: None,
            weather: None,
            ground,
            pilots,
            quality: Quality::High,
            framing: Framing::Chase,
            moment: Box::new(moment),
            film: None,
        }
    }

    /// The first seed, at this time of day and in this weather, on which the moment happens.
    pub fn find(&self) -> Take {
        let suits = |&seed: &Seed| Conditions::of(seed).with(self.time, self.weather) == Conditions::of(seed);
        let mut seeds = (1..SEEDS_TRIED).map(Seed).filter(suits);
        let mut take =
            seeds.find_map(|seed| self.find_on(seed)).unwrap_or_else(|| panic!("{} never happens", self.name));
        take.quality = self.quality;
        take.framing = self.framing;
        take
    }

    fn find_on(&self, seed: Seed) -> Option<Take> {
        let early = (LEAD_IN + self.film.map_or(0, |film| film.ticks_early)) as usize;
        let is_stage = matches!(self.ground, GroundSpec::Course(_));
        let rules = if is_stage { Rules::STAGE } else { self.ground.race_rules() };
        let empty = RaceSetup::new(seed, self.ground.clone(), rules);
        let built = empty.build_ground();
        let mut race = empty.clone().with_pilots(&self.pilots).start(&built);
        let mut before = VecDeque::new();
        while before.len() < early || !(self.moment)(&race, &built) {
            if before.len() == early {
                before.pop_front();
            }
            before.push_back(race);
            step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
            let ended = race.runs()[0].ending().map(|(_, time)| COUNTDOWN_TICKS + time.floor() as u32);
            if ended.is_some_and(|tick| race.tick() >= tick + LEAD_IN) {
                return None;
            }
        }
        // The race has its pilots already. These give the riders the bots' names.
        Some(Take::new(empty.with_bots(self.pilots.len() as u8, Pilot::Hard), Some(before[0])))
    }
}

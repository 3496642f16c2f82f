//! Gathers what goes wrong by the spot at which it happens, so that the worst spots can be found and ridden.

use crate::ride::{Ride, whereabouts};
use powderline_sim::rider::RiderMode;
use powderline_sim::{Area, EventKind, Fx, Mountain, Rider, Seed, SnowFlag};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Troubles within the same stretch of this many metres of a place count as one spot.
const SPOT_METRES: i32 = 25;
const SPOTS_SHOWN: usize = 12;
const EXAMPLES_SHOWN: usize = 3;

/// For each spot and cause, every seed and depth at which it happened.
#[derive(Default)]
pub struct Troubles(BTreeMap<String, Vec<String>>);

impl Troubles {
    pub fn add(&mut self, mountain: &Mountain, seed: Seed, depth: Fx, cause: &str) {
        let (place, metres) = whereabouts(mountain, depth);
        let from = metres / SPOT_METRES * SPOT_METRES;
        let spot = format!("{place} {from} to {} m: {cause}", from + SPOT_METRES);
        self.0.entry(spot).or_default().push(format!("{}@{}", seed.0, depth.floor()));
    }

    pub fn count(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }

    pub fn print(&self, title: &str) {
        if self.0.is_empty() {
            return;
        }
        println!("    {title}: {} in all. The commonest, with examples as seed@depth:", self.count());
        let mut spots: Vec<_> = self.0.iter().collect();
        spots.sort_by_key(|(_, cases)| Reverse(cases.len()));
        for (spot, cases) in spots.into_iter().take(SPOTS_SHOWN) {
            println!("    {:5}  {spot:<56} {}", cases.len(), cases[..cases.len().min(EXAMPLES_SHOWN)].join(" "));
        }
    }
}

/// What felled a rider who has just wiped out. The event does not say, so it is read from what is near.
pub fn cause_of_wipeout(ride: &Ride, before: &Rider) -> String {
    let rider = ride.rider();
    if rider.footing.is(SnowFlag::Chasm) {
        return "crevasse".into();
    }
    let at = rider.position.level();
    let mut touched = None;
    ride.ground.obstacles(Area::spanning(at, at).grown(Fx::ONE), ride.race.tick(), &mut |obstacle| {
        if (obstacle.foot.level() - at).length() < obstacle.reach() + Fx::ONE {
            touched = Some(obstacle.kind);
        }
    });
    let is_airborne = before.mode() == RiderMode::Air;
    let has_landed = ride.just_had(EventKind::Landing) || (is_airborne && rider.clearance() < Fx::ratio(1, 20));
    match touched {
        Some(kind) if is_airborne => format!("{kind:?}, in the air"),
        Some(kind) => format!("{kind:?}"),
        None if has_landed && before.flight.spin.abs().max(before.flight.flip.abs()) > Fx::ratio(1, 10) => {
            "landed turned".into()
        }
        None if has_landed => "landing".into(),
        None => "wall or rail".into(),
    }
}

//! Whether the safe ways are fair to a rider with human limits.
//!
//! The rider sees their own state, the run's edges, its lips and what stands on it, all as they were a quarter of a
//! second ago. They have on-or-off keys, which they change at most ten times a second.

mod plan;
mod view;

use crate::measures::{fixed, mean, real};
use crate::report::{Aim, Report, percent};
use crate::ride::Ride;
use crate::trouble::{self, Troubles};
use plan::{Guess, Keys};
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::ticks;
use powderline_sim::{EventKind, Fx, Ground, Input, Mountain, Pilot, Rider, Rng, Seed};
use std::collections::VecDeque;
use view::View;

const REACTION_TICKS: u32 = ticks(250);
const KEY_TICKS: u32 = ticks(100);
/// A rider who has been out of deep snow for this long is back on the run.
const RECOVERY_TICKS: u32 = ticks(1000);
/// The error in their judgement of themself changes this often.
const MISJUDGEMENT_TICKS: u32 = ticks(500);

/// The most by which a rider misjudges themself.
#[derive(Clone, Copy)]
struct Eye {
    metres: f64,
    degrees: f64,
}

struct Human {
    eye: Eye,
    error: Eye,
    rng: Rng,
    /// The ticks that they have not yet seen, oldest first, each with the keys that were then held.
    unseen: VecDeque<(Rider, Keys)>,
    keys: Keys,
}

pub fn measure(seeds: &[Seed], report: &mut Report) {
    measure_eye("a true eye", Eye { metres: 0.0, degrees: 0.0 }, seeds, report);
    measure_eye("an eye up to 1.5 m and 6° out", Eye { metres: 1.5, degrees: 6.0 }, seeds, report);
}

fn measure_eye(name: &str, eye: Eye, seeds: &[Seed], report: &mut Report) {
    let mut crashes = Troubles::default();
    let mut strayings = Troubles::default();
    let mut in_deep_snow = Vec::new();
    let mut times = Vec::new();
    let mut wipeouts = Vec::new();
    let mut finishes = Vec::new();
    let mut plain_times = Vec::new();
    for &seed in seeds {
        let mountain = Mountain::new(seed);
        let mut ride = Ride::new(&mountain, seed, Pilot::Tuck);
        let mut human = Human { eye, error: eye, rng: Rng::new(seed.0), unseen: VecDeque::new(), keys: Keys::NONE };
        let mut last_deep = 0;
        while ride.is_running() {
            let before = *ride.rider();
            ride.step(human.input(&before, &mountain, ride.race.tick()));
            if ride.just_had(EventKind::Wipeout) {
                crashes.add(&mountain, seed, ride.depth(), &trouble::cause_of_wipeout(&ride, &before));
            }
            let rider = ride.rider();
            let is_deep = rider.footing.deep > Fx::ratio(3, 10) && rider.mode() != RiderMode::Air;
            if is_deep && ride.race.tick() > last_deep + RECOVERY_TICKS {
                let how = if before.mode() == RiderMode::Air { "flew off" } else { "slid off" };
                strayings.add(&mountain, seed, ride.depth(), how);
            }
            if is_deep {
                last_deep = ride.race.tick();
            }
            in_deep_snow.push(is_deep);
        }
        times.push(ride.seconds());
        wipeouts.push(ride.wipeouts());
        finishes.push(ride.has_finished());
        plain_times.push(Ride::new(&mountain, seed, Pilot::Plain).ride_out());
    }
    println!("  With {name}:");
    report.judge(&format!("wipeouts in a race, with {name}"), mean(wipeouts), Aim::Under(2.0));
    report.judge(&format!("finishes with {name}, % of seeds"), percent(finishes), Aim::AtLeast(100.0));
    let seconds = mean(times);
    report.note("time, s", seconds);
    report.note("time over plain's", seconds / mean(plain_times));
    report.note("in deep snow, % of the time", percent(in_deep_snow));
    crashes.print("Wipeouts");
    strayings.print("Into deep snow");
}

impl Human {
    fn input(&mut self, rider: &Rider, ground: &dyn Ground, tick: u32) -> Input {
        if tick.is_multiple_of(MISJUDGEMENT_TICKS) {
            self.error.metres = real(self.rng.around(fixed(self.eye.metres)));
            self.error.degrees = real(self.rng.around(fixed(self.eye.degrees)));
        }
        if self.unseen.len() == REACTION_TICKS as usize {
            if tick.is_multiple_of(KEY_TICKS) {
                self.keys = self.decide(ground, tick - REACTION_TICKS);
            }
            self.unseen.pop_front();
        }
        self.unseen.push_back((*rider, self.keys));
        self.keys.input()
    }

    fn decide(&self, ground: &dyn Ground, seen_tick: u32) -> Keys {
        let seen = &self.unseen[0].0;
        if !matches!(seen.mode(), RiderMode::Carve | RiderMode::Hop) {
            return Keys::NONE;
        }
        let view = View::new(seen, ground, seen_tick);
        let mut guess = Guess::of(seen);
        guess.x += self.error.metres;
        guess.heading += self.error.degrees.to_radians();
        for &(_, keys) in &self.unseen {
            guess.advance(keys, &view, crate::ride::TICK_SECONDS);
        }
        // A key that is pressed in the air starts a trick, so they keep their hands still over a lip.
        if guess.z >= view.next_lip { Keys::NONE } else { plan::choose(guess, &view) }
    }
}

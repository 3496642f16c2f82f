//! Whether the safe ways are fair to a rider with human limits.
//!
//! The rider sees their own state, the run's edges, its lips and what stands on it, all as they were a quarter of a
//! second ago. They have on-or-off keys, which they change at most ten times a second.

mod plan;
mod view;

use crate::measures::{fixed, mean, real};
use crate::report::{Aim, Report, percent};
use crate::ride::{Ride, TICK_SECONDS};
use crate::trouble::{self, Troubles};
use plan::{Guess, Keys};
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::ticks;
use powderline_sim::{EventKind, Fx, Ground, Input, Mountain, Pilot, Rider, Rng, Seed};
use std::collections::VecDeque;
use view::View;

const REACTION_TICKS: u32 = ticks(250);
/// A rider who has been out of deep snow for this long is back on the run.
const RECOVERY_TICKS: u32 = ticks(1000);
/// The error in their judgement of themself changes this often.
const MISJUDGEMENT_TICKS: u32 = ticks(500);

/// The aim is set for the first of these. The others are worse, to show which spots give way first.
const SKILLS: [Skill; 3] = [
    Skill { name: "careful", eye: Eye { metres: 0.0, degrees: 0.0 }, key_ticks: ticks(100), is_hasty: false },
    Skill { name: "clumsy", eye: Eye { metres: 2.0, degrees: 10.0 }, key_ticks: ticks(250), is_hasty: false },
    Skill { name: "hasty", eye: Eye { metres: 1.5, degrees: 6.0 }, key_ticks: ticks(150), is_hasty: true },
];

#[derive(Clone, Copy)]
struct Skill {
    name: &'static str,
    /// The most by which they misjudge themself.
    eye: Eye,
    /// The least time between two changes of keys.
    key_ticks: u32,
    /// Whether they stay in the tuck through everything.
    is_hasty: bool,
}

/// An error in a rider's place across the hill, and in their heading.
#[derive(Clone, Copy)]
struct Eye {
    metres: f64,
    degrees: f64,
}

struct Human {
    skill: Skill,
    error: Eye,
    rng: Rng,
    /// The ticks that they have not yet seen, oldest first, each with the keys that were then held.
    unseen: VecDeque<(Rider, Keys)>,
    keys: Keys,
}

pub fn measure(seeds: &[Seed], report: &mut Report) {
    let plain = mean(seeds.iter().map(|&seed| Ride::new(&Mountain::new(seed), seed, Pilot::Plain).ride_out()));
    for (index, skill) in SKILLS.into_iter().enumerate() {
        let Skill { name, eye, key_ticks, is_hasty } = skill;
        let stance = if is_hasty { ", always tucked" } else { "" };
        let key_seconds = f64::from(key_ticks) * TICK_SECONDS;
        println!(
            "  A {name} rider: eye up to {} m and {}° out, keys every {key_seconds:.2} s{stance}",
            eye.metres, eye.degrees
        );
        let results = ride_seeds(skill, seeds);
        if index == 0 {
            report.judge("a careful rider's wipeouts in a race", mean(results.wipeouts), Aim::Under(2.0));
            report.judge("a careful rider finishes, % of seeds", percent(results.finishes), Aim::AtLeast(100.0));
        } else {
            report.note("wipeouts in a race", mean(results.wipeouts));
            report.note("finishes, % of seeds", percent(results.finishes));
        }
        report.note(&format!("time, s (plain takes {plain:.1})"), mean(results.times));
        report.note("in deep snow, % of the time", percent(results.in_deep_snow));
        results.crashes.print("Wipeouts");
        results.strayings.print("Into deep snow");
    }
}

#[derive(Default)]
struct Results {
    crashes: Troubles,
    strayings: Troubles,
    /// One for each tick.
    in_deep_snow: Vec<bool>,
    times: Vec<f64>,
    wipeouts: Vec<f64>,
    finishes: Vec<bool>,
}

fn ride_seeds(skill: Skill, seeds: &[Seed]) -> Results {
    let mut results = Results::default();
    for &seed in seeds {
        let mountain = Mountain::new(seed);
        let mut ride = Ride::new(&mountain, seed, Pilot::Tuck);
        let mut human =
            Human { skill, error: skill.eye, rng: Rng::new(seed.0), unseen: VecDeque::new(), keys: Keys::NONE };
        let mut last_deep = 0;
        while ride.is_running() {
            let before = *ride.rider();
            ride.step(human.input(&before, &mountain, ride.race.tick()));
            if ride.just_had(EventKind::Wipeout) {
                results.crashes.add(&mountain, seed, ride.depth(), &trouble::cause_of_wipeout(&ride, &before));
            }
            let rider = ride.rider();
            let is_deep = rider.footing.deep > Fx::ratio(3, 10) && rider.mode() != RiderMode::Air;
            if is_deep && ride.race.tick() > last_deep + RECOVERY_TICKS {
                let how = if before.mode() == RiderMode::Air { "flew off" } else { "slid off" };
                results.strayings.add(&mountain, seed, ride.depth(), how);
            }
            if is_deep {
                last_deep = ride.race.tick();
            }
            results.in_deep_snow.push(is_deep);
        }
        results.times.push(ride.seconds());
        results.wipeouts.push(ride.wipeouts());
        results.finishes.push(ride.has_finished());
    }
    results
}

impl Human {
    fn input(&mut self, rider: &Rider, ground: &dyn Ground, tick: u32) -> Input {
        if tick.is_multiple_of(MISJUDGEMENT_TICKS) {
            self.error.metres = real(self.rng.around(fixed(self.skill.eye.metres)));
            self.error.degrees = real(self.rng.around(fixed(self.skill.eye.degrees)));
        }
        if self.unseen.len() == REACTION_TICKS as usize {
            if tick.is_multiple_of(self.skill.key_ticks) {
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
            guess.advance(keys, &view, TICK_SECONDS);
        }
        // A key that is pressed in the air starts a trick, so they keep their hands still over a lip.
        if guess.z >= view.next_lip { Keys::NONE } else { plan::choose(guess, &view, self.skill.is_hasty) }
    }
}

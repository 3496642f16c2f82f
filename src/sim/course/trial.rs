//! Riding a new course once, to tell its author of a trap that no check of its shape can find.

use super::CourseDesign;
use crate::tuning::{COUNTDOWN_TICKS, ticks};
use crate::{Fx, GroundSpec, Input, MAX_RIDERS, Pilot, Race, RaceSetup, Rules, Seed, fx, step};
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;

/// A rider who gains less than [`HEADWAY`] metres in this long is stuck. Skating gains three times as much.
const PATIENCE: u32 = ticks(10_000);
const HEADWAY: Fx = fx!(10);

/// Watches a lone rider for getting stuck.
pub struct StuckWatch {
    /// The progress that the rider must reach, and the tick by which.
    mark: Fx,
    due: u32,
}

impl StuckWatch {
    /// For a race that is at its countdown.
    pub const START: Self = Self { mark: HEADWAY, due: COUNTDOWN_TICKS + PATIENCE };

    /// Takes note of where the rider has come to, and says whether they are stuck.
    pub fn is_stuck(&mut self, race: &Race) -> bool {
        let progress = race.runs()[0].progress;
        if progress >= self.mark {
            *self = Self { mark: progress + HEADWAY, due: race.tick() + PATIENCE };
        }
        race.tick() >= self.due
    }
}

impl CourseDesign {
    /// A warning, if the hard bot or a rider who presses nothing cannot finish it. It is no reason to refuse the
    /// course, since a person may do better.
    pub fn trouble(self: &Arc<Self>) -> Option<String> {
        self.try_out(Pilot::Hard, "the hard bot").or_else(|| self.try_out(Pilot::Idle, "a rider who presses nothing"))
    }

    /// What becomes of a lone `pilot`, who is called `who`, unless it finishes.
    fn try_out(self: &Arc<Self>, pilot: Pilot, who: &str) -> Option<String> {
        let setup = RaceSetup::new(Seed(0), GroundSpec::Course(self.clone()), Rules::RACE).with_pilots(&[pilot]);
        let built = setup.build_ground();
        let mut race = setup.start(&built);
        let mut watch = StuckWatch::START;
        while !race.is_over() && !watch.is_stuck(&race) {
            step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        let run = &race.runs()[0];
        if run.finish().is_some() {
            return None;
        }
        let fate = if race.is_over() { "runs out of time" } else { "gets stuck" };
        Some(format!("{who} {fate} on this course, {} m from the start", run.progress.round()))
    }
}

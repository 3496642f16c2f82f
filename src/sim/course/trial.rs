//! Riding a new course once, to tell its author of a trap that no check of its shape can find.

use super::CourseDesign;
use crate::tuning::{COUNTDOWN_TICKS, ticks};
use crate::{Fx, GroundSpec, Input, MAX_RIDERS, Pilot, RaceSetup, Rules, Seed, fx, step};
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;

/// A rider who gains less than [`HEADWAY`] metres in this long is stuck. Skating gains three times as much.
const PATIENCE: u32 = ticks(10_000);
const HEADWAY: Fx = fx!(10);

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
        let mut next_mark = HEADWAY;
        let mut due = COUNTDOWN_TICKS + PATIENCE;
        while !race.is_over() && race.tick() < due {
            step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
            if race.runs()[0].progress >= next_mark {
                next_mark += HEADWAY;
                due = race.tick() + PATIENCE;
            }
        }
        let run = &race.runs()[0];
        if run.finish().is_some() {
            return None;
        }
        let fate = if race.is_over() { "runs out of time" } else { "gets stuck" };
        Some(format!("{who} {fate} on this course, {} m from the start", run.progress.round()))
    }
}

//! Checks a replay in slices of time, so that a long one never holds a frame up.

use powderline_sim::TERRAIN_ID;
use powderline_sim::replay::{Replay, ReplayCheck, ReplayError};

/// The stopwatch is looked at after this many ticks, of which the dearest take 0.4 ms each.
const TICKS_PER_LOOK: u32 = 30;

pub enum ReplayCheckState {
    Running(Box<ReplayCheck>),
    Passed,
    Failed(ReplayError),
    /// It was ridden under other rules.
    Impossible,
}

impl ReplayCheckState {
    pub fn begin(replay: &Replay) -> Self {
        match ReplayCheck::new(replay.clone()) {
            Ok(check) => Self::Running(check.into()),
            Err(ReplayError::OtherRules(_)) => Self::Impossible,
            Err(fault) => Self::Failed(fault),
        }
    }

    /// Goes on for about `seconds` of `stopwatch`. Gives the replay, with its poses, in the call in which it passes.
    pub fn advance_for(&mut self, seconds: f64, stopwatch: &dyn Fn() -> f64) -> Option<Replay> {
        let began = stopwatch();
        while let Self::Running(check) = self
            && stopwatch() - began < seconds
        {
            match check.advance(TICKS_PER_LOOK) {
                None => {}
                Some(Err(fault)) => *self = Self::Failed(fault),
                Some(Ok((checked, _))) => {
                    *self = Self::Passed;
                    return Some(checked);
                }
            }
        }
        None
    }

    /// What can be said of the run's truth.
    pub fn describe(&self, replay: &Replay) -> String {
        let mountain =
            if replay.terrain == TERRAIN_ID { "The mountain is the same." } else { "The mountain has changed since." };
        match self {
            Self::Running(_) => "It is being checked.".into(),
            Self::Passed => "Checked: riding its inputs again gives this result.".into(),
            Self::Failed(fault) => format!("It does not hold: {fault}."),
            Self::Impossible if replay.poses.is_empty() => {
                format!("Ridden under other rules, so there is no ghost, only a result to beat. {mountain}")
            }
            Self::Impossible => {
                format!("Ridden under other rules: it can be watched and raced, but not checked. {mountain}")
            }
        }
    }
}

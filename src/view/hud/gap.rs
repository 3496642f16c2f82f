//! The time between the followed rider and somebody else.

use crate::math::real;
use crate::palette::{BAD, GOOD};
use crate::{Ghost, RaceView};
use glam::Vec3;
use powderline_sim::Fx;
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};

/// A distance is turned into time at no less than this speed, in metres a second, so that a fall does not make the
/// gap leap.
const MIN_SPEED: f32 = 18.0;

#[derive(Clone, Copy)]
pub struct Gap {
    /// Its size, whichever way it runs.
    pub seconds: f32,
    pub is_ahead: bool,
}

impl Gap {
    /// From the seconds by which the followed rider is behind, which are negative when they lead.
    pub fn behind_by(seconds: f32) -> Self {
        Self { seconds: seconds.abs(), is_ahead: seconds <= 0.0 }
    }

    pub fn sign(self) -> char {
        if self.is_ahead { '−' } else { '+' }
    }

    pub fn colour(self) -> Vec3 {
        if self.is_ahead { GOOD } else { BAD }
    }

    /// To a tenth of a second, with its sign and its unit.
    pub fn text(self) -> String {
        format!("{}{:.1} s", self.sign(), self.seconds)
    }
}

pub fn seconds_to_cover(metres: Fx, speed: Fx) -> f32 {
    real(metres) / real(speed).max(MIN_SPEED)
}

pub fn gap_to_ghost(view: &RaceView, ghost: &Ghost) -> Gap {
    Gap::behind_by(seconds_behind_ghost(view, ghost))
}

/// They are negative when the followed rider leads.
pub fn seconds_behind_ghost(view: &RaceView, ghost: &Ghost) -> f32 {
    let race = view.race();
    let run = &race.runs()[view.focus];
    let Some(ticks) = race.tick().checked_sub(COUNTDOWN_TICKS) else { return 0.0 };
    let now = ticks as f32 / TICK_RATE as f32;
    let speed = race.riders()[view.focus].speed();
    match (run.finish(), ghost.result.finish().map(|milliseconds| milliseconds as f32 / 1000.0)) {
        (Some(our_ticks), Some(theirs)) => real(our_ticks) / TICK_RATE as f32 - theirs,
        // A ghost stops past the line, and the gap must not close for that.
        (None, Some(theirs)) if theirs <= now => now - theirs + seconds_to_cover(race.length() - run.progress, speed),
        _ => seconds_to_cover(ghost.progress - run.progress, speed),
    }
}

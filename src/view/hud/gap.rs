//! The time between the followed rider and somebody else.

use crate::math::real;
use crate::palette::{BAD, GOOD};
use glam::Vec3;
use powderline_sim::Fx;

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

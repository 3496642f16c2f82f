//! How the board is turned from lying flat on the snow and pointing the way that it travels.

use crate::math::{Ramp, radians, real};
use powderline_sim::{Button, Rider};

/// In radians.
#[derive(Clone, Copy, Default)]
pub(super) struct BoardAngles {
    /// To the right.
    pub yaw: f32,
    /// Nose down.
    pub flip: f32,
    /// Leaning to the right.
    pub roll: f32,
}

impl BoardAngles {
    /// `edge` is how far it is tipped, and `braking` how far it has swung to brake, each from -1 to 1.
    pub fn carving(rider: &Rider, edge: f32, braking: f32, speed: f32) -> Self {
        const SKID_EXAGGERATION: f32 = 1.7;
        const YAW_BY_EDGE: f32 = 0.12;
        const YAW_BY_BRAKING: f32 = 1.35;
        const ROLL_BY_EDGE: f32 = 0.9;
        const ROLL_BY_EDGE_IN_TUCK: f32 = 0.8;
        const ROLL_BY_BRAKING: f32 = 0.6;
        const MOST_ROLL: f32 = 1.0;
        /// In m/s. Nobody can lean at a standstill.
        const ROLL_BY_SPEED: Ramp = Ramp { zero_at: 1.0, one_at: 17.0 };

        let lean = edge * if rider.held.holds(Button::Tuck) { ROLL_BY_EDGE_IN_TUCK } else { ROLL_BY_EDGE };
        Self {
            yaw: radians(rider.skid) * SKID_EXAGGERATION + edge * YAW_BY_EDGE + braking * YAW_BY_BRAKING,
            flip: 0.0,
            roll: (lean + braking * ROLL_BY_BRAKING).clamp(-MOST_ROLL, MOST_ROLL) * ROLL_BY_SPEED.at(speed),
        }
    }

    pub fn airborne(rider: &Rider) -> Self {
        Self { yaw: radians(rider.flight.spin), flip: radians(rider.flight.flip), roll: 0.0 }
    }

    pub fn grinding(rider: &Rider) -> Self {
        const ROLL_BY_LEAN: f32 = 0.55;
        Self { yaw: radians(rider.grind.yaw), flip: 0.0, roll: real(rider.grind.lean) * ROLL_BY_LEAN }
    }
}

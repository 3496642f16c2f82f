//! A racer who stands on their board outside any race, as on a podium.

use super::figure::FADE_AT_LENS;
use super::{Figure, Mood};
use crate::scene::DrawList;
use glam::{DVec3, Quat, Vec3};
use powderline_sim::Look;
use std::f32::consts::FRAC_PI_2;

/// Nothing of one is kept between frames: their movement comes from `seconds` alone.
pub(crate) struct StandingRider {
    pub look: Look,
    /// The middle of the board's base, which lies level. The board is 1.6 m long, from their left to their right.
    pub position: DVec3,
    /// The angle at which their chest faces, to the right of `z`.
    pub facing: f32,
    pub mood: Mood,
    /// Any steady clock. Riders who share a mood keep out of step if their clocks differ.
    pub seconds: f32,
}

impl StandingRider {
    pub fn queue(&self, list: &mut DrawList) {
        /// In m/s. It stirs the scarf.
        const BREEZE: Vec3 = Vec3::new(3.0, 0.0, 0.0);

        let pose = self.mood.pose(self.seconds);
        let position = self.position + DVec3::Y * f64::from(pose.hop);
        let attitude = Quat::from_rotation_y(self.facing - FRAC_PI_2);
        let figure = Figure {
            look: Some(self.look),
            wind: BREEZE,
            seconds: self.seconds,
            near_fade: FADE_AT_LENS,
            ..Figure::new(position, attitude, self.look.into())
        };
        figure.queue_on_board(list, &pose);
    }
}

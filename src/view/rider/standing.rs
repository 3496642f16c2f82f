//! A racer who stands on their board outside any race, as on a podium.

use super::{Figure, Pose};
use crate::scene::DrawList;
use glam::{DVec3, Quat};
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

/// How somebody who has stopped riding feels about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    /// They look round.
    Idle,
    /// They pump a fist and clap.
    Pleased,
    /// They leap, with both arms up.
    Triumphant,
}

impl StandingRider {
    pub fn queue(&self, list: &mut DrawList) {
        let eagerness = f32::from(self.mood as u8 + 1);
        let attitude = Quat::from_rotation_y(self.facing - FRAC_PI_2);
        let figure = Figure {
            look: Some(self.look),
            seconds: self.seconds,
            ..Figure::new(self.position, attitude, self.look.into())
        };
        figure.queue_on_board(list, &Pose::waiting(self.seconds * eagerness));
    }
}

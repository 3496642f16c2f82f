//! A gantry: two legs, and a chequered banner that reads from both sides. The finish's arch holds such a banner too.

use super::higher_way;
use crate::math::{SIDES, transform};
use crate::models::Model;
use crate::palette::{NIGHT, PAPER, SIGNAL};
use crate::scene::DrawList;
use glam::{Quat, Vec3};
use std::f32::consts::PI;

// In metres.
const HEADROOM: f32 = 3.0;
const LEG_SUNK: f32 = 2.0;
const BANNER_THICKNESS: f32 = 0.3;
const BORDER_THICKNESS: f32 = 0.5;
const CHEQUER_THICKNESS: f32 = 0.55;
// As shares of the banner's height.
const BORDER_FROM_MIDDLE: f32 = 0.53;
const BORDER_HEIGHT: f32 = 0.09;
const LEG_OVER_MIDDLE: f32 = 0.7;
const LEG_RADIUS: f32 = 0.19;
const LETTER_HEIGHT: f32 = 0.66;
const WORD_HALF_WIDTH: f32 = 3.2;

pub(super) struct Gantry {
    pub progress: f64,
    /// The offsets of its left leg and its right one.
    pub legs: [f64; 2],
    /// From the snow to the middle of the banner.
    pub height: f32,
    pub banner_height: f32,
    /// The word on it.
    pub sign: Model,
}

/// Where a gantry's banner hangs.
#[derive(Clone, Copy)]
struct Placement {
    middle: Vec3,
    turn: Quat,
}

impl Gantry {
    pub fn queue(&self, list: &mut DrawList) {
        let feet = self.legs.map(|offset| list.track_point(self.progress, offset));
        // On a bank it goes up until there is room under its higher end.
        let lowest = feet[0].y.max(feet[1].y) + self.banner_height / 2.0 + HEADROOM;
        let level = (higher_way(list, self.progress) + self.height).max(lowest);
        self.queue_banner(list, level);
        for foot in feet {
            let top = foot.with_y(level + self.banner_height * LEG_OVER_MIDDLE);
            list.models.queue_rod(foot - Vec3::Y * LEG_SUNK, top, self.banner_height * LEG_RADIUS, NIGHT);
        }
    }

    /// Only the banner, with its middle at an eye-relative height.
    pub fn queue_banner(&self, list: &mut DrawList, level: f32) {
        let snow = list.track_point(self.progress, self.legs[0].midpoint(self.legs[1]));
        let banner = Placement { middle: snow.with_y(level), turn: list.track_rotation(self.progress) };
        banner.queue_slab(list, Vec3::ZERO, Vec3::new(self.span(), self.banner_height, BANNER_THICKNESS), SIGNAL);
        for side in SIDES {
            let border_size = Vec3::new(self.span(), self.banner_height * BORDER_HEIGHT, BORDER_THICKNESS);
            banner.queue_slab(list, Vec3::Y * side * self.banner_height * BORDER_FROM_MIDDLE, border_size, NIGHT);
            self.queue_word(list, banner, side);
            self.queue_chequers(list, banner, side);
        }
    }

    fn span(&self) -> f32 {
        (self.legs[1] - self.legs[0]) as f32
    }

    /// On the face that looks up the run (-1) or down it (1).
    fn queue_word(&self, list: &mut DrawList, banner: Placement, face: f32) {
        let turn = banner.turn * Quat::from_rotation_y(if face < 0.0 { 0.0 } else { PI });
        let position = banner.middle + banner.turn * Vec3::Z * face * BANNER_THICKNESS;
        list.models.queue(self.sign, transform(Vec3::splat(self.banner_height * LETTER_HEIGHT), turn, position), PAPER);
    }

    /// Three rows of them fill what the word leaves, on one side of it.
    fn queue_chequers(&self, list: &mut DrawList, banner: Placement, side: f32) {
        let square = self.banner_height / 3.0;
        let half_span = self.span() / 2.0;
        let columns = ((half_span - self.banner_height * WORD_HALF_WIDTH) / square) as i32;
        for row in 0..3 {
            for column in 0..columns {
                let from_middle = half_span - (column as f32 + 0.5) * square;
                let offset = Vec3::new(side * from_middle, (row - 1) as f32 * square, 0.0);
                let colour = if (row + column) % 2 == 0 { PAPER } else { NIGHT };
                banner.queue_slab(list, offset, Vec3::new(square, square, CHEQUER_THICKNESS), colour);
            }
        }
    }
}

impl Placement {
    fn queue_slab(self, list: &mut DrawList, offset: Vec3, size: Vec3, colour: Vec3) {
        list.models.queue(Model::ClothBlock, transform(size, self.turn, self.middle + self.turn * offset), colour);
    }
}

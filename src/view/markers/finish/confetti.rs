//! Confetti. No piece is remembered: each falls through a box that is repeated in every direction, and the copy of it
//! that is drawn is the one before the eye.

use super::COLOURS;
use crate::math::{CosmeticRng, Ramp, transform};
use crate::models::Model;
use crate::scene::DrawList;
use glam::{DVec3, Quat, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

const PIECES: f32 = 420.0;
// In metres.
const BOX_SIZE: DVec3 = DVec3::new(18.0, 11.0, 18.0);
const BOX_AHEAD: f64 = 7.0;
const PIECE_SIZE: Vec3 = Vec3::new(0.13, 0.2, 0.1);
const SWAY: f32 = 0.35;
/// A piece shrinks away before it can fill the picture, and as it comes to a side of the box.
const SIZE_BY_DISTANCE: Ramp = Ramp { zero_at: 1.5, one_at: 5.0 };
const SIZE_BY_SHARE_TO_SIDE: Ramp = Ramp { zero_at: 1.0, one_at: 0.8 };
/// In m/s.
const FALL: Range<f32> = 0.8..1.6;
/// In radians a second.
const FLUTTER: Range<f32> = 3.0..8.0;
const BRIGHTNESS: f32 = 1.2;

/// `thickness` is from 0 to 1.
pub(super) fn queue(list: &mut DrawList, seconds: f32, thickness: f32) {
    let camera = list.camera;
    let middle = camera.eye + camera.forward.as_dvec3() * BOX_AHEAD;
    let pieces = (PIECES * thickness * list.quality.detail().particle_density) as usize;
    let mut rng = CosmeticRng::new(0);
    for colour in COLOURS.into_iter().cycle().take(pieces) {
        let angle = seconds * rng.within(FLUTTER) + rng.within(0.0..TAU);
        let axis = rng.jitter_vector(1.0).normalize_or(Vec3::X);
        let drift = axis.with_y(0.0) * SWAY * (angle / 2.0).sin() - Vec3::Y * seconds * rng.within(FALL);
        let position = rng.jitter_vector(0.5).as_dvec3() * BOX_SIZE + drift.as_dvec3();
        let in_box = ((position - middle) / BOX_SIZE).fract_gl() - 0.5;
        let centre = camera.relative(middle + in_box * BOX_SIZE);
        let size =
            SIZE_BY_DISTANCE.at(centre.length()) * SIZE_BY_SHARE_TO_SIDE.at(2.0 * in_box.abs().max_element() as f32);
        if size > 0.0 {
            let placed = transform(PIECE_SIZE * size, Quat::from_axis_angle(axis, angle), centre);
            list.models.queue(Model::Pennant, placed, colour * BRIGHTNESS);
        }
    }
}

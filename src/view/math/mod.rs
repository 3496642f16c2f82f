//! The arithmetic that the whole view shares.

mod cosmetic_rng;
mod easing;
mod fixed_point;

pub use cosmetic_rng::CosmeticRng;
pub use easing::{Ramp, Smoothing, smoothstep};
pub use fixed_point::{fixed, map_position, on_snow, precise, radians, real, vector, world_position};

use glam::{Affine3A, Quat, Vec3};
use powderline_sim::SharedSort;
use powderline_sim::tuning::TICK_RATE;
use std::f32::consts::{PI, TAU};

/// Left and right, as signs along `x`.
pub const SIDES: [f32; 2] = [-1.0, 1.0];

/// Things that are set this many turns apart never line up, as the leaves on a stem do not.
pub const GOLDEN_ANGLE_TURNS: f32 = 0.382;

/// Scales, then rotates, then moves to `position`.
#[inline(always)]
pub fn transform(scale: Vec3, rotation: Quat, position: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale, rotation, position)
}

/// The same angle, between minus and plus half a turn.
pub fn wrap_angle(angle: f32) -> f32 {
    angle - (angle / TAU).round() * TAU
}

/// The yaw that makes a model which reaches to the right, such as a flag, reach towards `side` instead.
pub fn yaw_towards(side: f32) -> f32 {
    if side < 0.0 { PI } else { 0.0 }
}

pub fn ticks_to_seconds(ticks: f64) -> f64 {
    ticks / f64::from(TICK_RATE)
}

/// The indices of `keys` from the least key to the greatest, with ties in their given order. Every call of a sort
/// with a closure of its own adds some kilobytes to the page, and this is one for all to share.
pub fn ascending(keys: &[f32]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.order_by(|&first, &second| keys[first].total_cmp(&keys[second]));
    order
}

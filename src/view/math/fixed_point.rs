//! From the simulation's fixed point to the view's floats, and back.
//!
//! Positions stay in `f64` until the eye is subtracted, so the picture is as steady 1,000 km down as at the top.

use glam::{DVec3, Vec3};
use powderline_sim::{self as sim, Fx};

/// The bits of the fixed-point number 1.
const ONE: f64 = (1 << Fx::FRACTION_BITS) as f64;

/// A fixed-point number as an `f32`.
pub fn real(value: Fx) -> f32 {
    precise(value) as f32
}

/// A fixed-point number as an `f64`.
pub fn precise(value: Fx) -> f64 {
    value.bits() as f64 / ONE
}

pub fn fixed(value: f64) -> Fx {
    Fx::from_bits((value * ONE) as i64)
}

/// The simulation measures angles in turns.
pub fn radians(turns: Fx) -> f32 {
    real(turns) * std::f32::consts::TAU
}

pub fn world_position(point: sim::Vec3) -> DVec3 {
    DVec3::new(precise(point.x), precise(point.y), precise(point.z))
}

/// A direction or a velocity, for which `f32` is enough.
pub fn vector(vector: sim::Vec3) -> Vec3 {
    world_position(vector).as_vec3()
}

/// A position without its height, as the simulation's grounds take it.
pub fn map_position(position: DVec3) -> sim::Vec2 {
    sim::Vec2::new(fixed(position.x), fixed(position.z))
}

/// The point of the snow that is under or over a position.
pub fn on_snow(ground: &dyn sim::Ground, position: DVec3) -> DVec3 {
    position.with_y(precise(ground.patch(map_position(position)).height))
}

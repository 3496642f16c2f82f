//! From the simulation's fixed point to the view's floats, and back.
//!
//! Places stay in `f64` until the eye is subtracted, so the picture is as steady 1,000 km down as at the top.

use glam::{DVec3, Vec3};
use powderline_sim::{self as sim, Fx};

const ONE: f64 = (1 << Fx::FRACTION_BITS) as f64;

pub fn real(value: Fx) -> f32 {
    precise(value) as f32
}

pub fn precise(value: Fx) -> f64 {
    value.bits() as f64 / ONE
}

pub fn fixed(value: f64) -> Fx {
    Fx::from_bits((value * ONE) as i64)
}

pub fn radians(turns: Fx) -> f32 {
    real(turns) * std::f32::consts::TAU
}

pub fn place(point: sim::Vec3) -> DVec3 {
    DVec3::new(precise(point.x), precise(point.y), precise(point.z))
}

pub fn vector(vector: sim::Vec3) -> Vec3 {
    place(vector).as_vec3()
}

/// Where a place is on the map.
pub fn map(place: DVec3) -> sim::Vec2 {
    sim::Vec2::new(fixed(place.x), fixed(place.z))
}

/// The snow under or over a place.
pub fn on_snow(ground: &dyn sim::Ground, place: DVec3) -> DVec3 {
    DVec3::new(place.x, precise(ground.patch(map(place)).height), place.z)
}

/// 0 up to `from`, 1 past `to`, and smooth between them.
pub fn smoothstep(value: f32, from: f32, to: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The share of the way to its target that something with this `lag` moves in `seconds`, whatever the frame rate.
pub fn catch_up(seconds: f32, lag: f32) -> f32 {
    1.0 - (-seconds / lag).exp()
}

/// An angle in radians, by the short way round.
pub fn short_way(angle: f32) -> f32 {
    angle - (angle / std::f32::consts::TAU).round() * std::f32::consts::TAU
}

/// Chance for things that nobody rides on.
pub struct Whim(sim::Rng);

impl Whim {
    pub fn new(seed: u64) -> Self {
        Self(sim::Rng::new(seed))
    }

    pub fn between(&mut self, from: f32, to: f32) -> f32 {
        from + (to - from) * real(self.0.unit())
    }

    pub fn around(&mut self, size: f32) -> f32 {
        self.between(-size, size)
    }

    pub fn scatter(&mut self, size: f32) -> Vec3 {
        Vec3::new(self.around(size), self.around(size), self.around(size))
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }
}

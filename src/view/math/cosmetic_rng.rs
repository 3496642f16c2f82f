//! Random numbers for things that nobody rides on.

use super::real;
use glam::Vec3;
use powderline_sim::Rng;
use std::ops::Range;

/// A seeded generator of floats. The order of the calls is part of how a thing looks.
pub struct CosmeticRng(Rng);

impl CosmeticRng {
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * real(self.0.unit())
    }

    /// From 0 to 1.
    pub fn unit(&mut self) -> f32 {
        self.within(0.0..1.0)
    }

    /// Up to `size` to either side of zero.
    pub fn jitter(&mut self, size: f32) -> f32 {
        self.within(-size..size)
    }

    /// The same along each axis.
    pub fn jitter_vector(&mut self, size: f32) -> Vec3 {
        Vec3::new(self.jitter(size), self.jitter(size), self.jitter(size))
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }
}

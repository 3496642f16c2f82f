//! The chase camera's axis points further down than the middle of its picture, and a lens shift makes up for that.
//!
//! The same things are in the frame, but trunks and poles splay and the valley is drawn out tall, as they are for
//! somebody who looks down a much steeper slope.

use super::rig::UPRIGHTNESS;
use glam::{FloatExt, Vec2};

// In radians. An upright screen's tall lens splays things enough by itself.
const ANGLE: f32 = 0.3;
const ANGLE_WHEN_UPRIGHT: f32 = 0.08;

#[derive(Clone, Copy)]
pub(super) struct Keystone {
    /// From the middle of the picture down to the axis.
    pub angle: f32,
    /// The tangent of half the vertical field of view.
    half_height: f32,
}

impl Keystone {
    pub fn new(half_height: f32, aspect: f32) -> Self {
        Self { angle: ANGLE.lerp(ANGLE_WHEN_UPRIGHT, UPRIGHTNESS.at(aspect)), half_height }
    }

    /// As a [`Viewpoint`](super::Viewpoint)'s.
    pub fn lens_shift(self) -> Vec2 {
        Vec2::NEG_Y * self.angle.tan() / self.half_height
    }

    /// The angle from the middle of the picture to a `share` of the way to its top.
    pub fn above(self, share: f32) -> f32 {
        (self.angle.tan() + self.half_height * share).atan() - self.angle
    }

    /// The same towards its bottom.
    pub fn below(self, share: f32) -> f32 {
        -self.above(-share)
    }
}

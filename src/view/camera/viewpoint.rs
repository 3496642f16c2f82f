//! Where a camera stands and how it is turned, before that is made into a projection.

use super::way_ahead::bearing;
use crate::math::wrap_angle;
use glam::{DVec3, FloatExt, Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub(super) struct Viewpoint {
    pub eye: DVec3,
    /// To the right of the fall line.
    pub yaw: f32,
    /// Below the level.
    pub pitch: f32,
    /// It leans to the right by this angle.
    pub roll: f32,
    /// The tangent of half the vertical field of view.
    pub half_height: f32,
    /// Where on the screen it looks straight ahead, from -1 to 1 to the right and up. What a menu leaves in view is
    /// then a picture of its own, rather than the stretched corner of a wider one.
    pub lens_shift: Vec2,
}

impl Viewpoint {
    /// Turned so that `target` is at `on_screen`, from -1 to 1 to the right and up.
    pub fn showing(eye: DVec3, target: DVec3, on_screen: Vec2, half_height: f32, aspect: f32) -> Self {
        let ray = (on_screen * half_height * Vec2::new(aspect, 1.0)).extend(1.0);
        let offset = target - eye;
        let fall = -offset.normalize_or(DVec3::Z).y as f32 * ray.length();
        let pitch = (fall / ray.y.hypot(1.0)).clamp(-1.0, 1.0).asin() + ray.y.atan();
        let aside = ray.x.atan2(pitch.cos() + ray.y * pitch.sin());
        Self { eye, yaw: bearing(offset) - aside, pitch, roll: 0.0, half_height, lens_shift: Vec2::ZERO }
    }

    /// Turned a `share` of the way to how another is.
    pub fn turned_towards(self, other: Self, share: f32) -> Self {
        Self {
            yaw: self.yaw + wrap_angle(other.yaw - self.yaw) * share,
            pitch: self.pitch.lerp(other.pitch, share),
            roll: self.roll.lerp(other.roll, share),
            lens_shift: self.lens_shift.lerp(other.lens_shift, share),
            ..self
        }
    }
}

pub(super) fn level_direction(yaw: f32) -> Vec3 {
    Vec3::new(yaw.sin(), 0.0, yaw.cos())
}

//! The land round a course curves away before it ends. That gives it a skyline against the backdrop, and hides each
//! new tile until it has risen over that.

use crate::scene::HorizonDrop;
use glam::Vec3;

/// The land is level out to this many metres from the eye.
pub(super) const LEVEL_DISTANCE: f32 = 450.0;
/// By this many it has fallen out of sight.
pub(super) const DRAW_DISTANCE: f32 = 660.0;
pub(super) const DROP: HorizonDrop = HorizonDrop { level_distance: LEVEL_DISTANCE, curvature: 0.003 };

/// How far a point has fallen with the land, in metres.
pub(super) fn fall(point: Vec3) -> f32 {
    DROP.fall(point)
}

/// Where a point is drawn.
pub(super) fn curve_away(point: Vec3) -> Vec3 {
    DROP.curve_away(point)
}

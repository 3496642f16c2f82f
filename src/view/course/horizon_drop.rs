//! The land round a course curves away before it ends. That gives it a skyline against the backdrop, and hides each
//! new tile until it has risen over that. `curve_away` in `lighting.glsl` does the same sum for what is drawn.

use glam::{Vec3, Vec3Swizzles};

/// The land is level out to this many metres from the eye.
pub(super) const LEVEL_DISTANCE: f32 = 450.0;
/// By this many it has fallen out of sight.
pub(super) const DRAW_DISTANCE: f32 = 660.0;
/// It falls by this times the square of the metres past where it is level.
pub(super) const CURVATURE: f32 = 0.003;

/// How far a point has fallen with the land, in metres.
pub(super) fn fall(point: Vec3) -> f32 {
    CURVATURE * (point.xz().length() - LEVEL_DISTANCE).max(0.0).powi(2)
}

/// Where a point is drawn.
pub(super) fn curve_away(point: Vec3) -> Vec3 {
    point - Vec3::Y * fall(point)
}

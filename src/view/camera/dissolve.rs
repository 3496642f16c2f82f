//! Something tall dissolves as it comes between the eye and the rider, and is gone before the eye can be inside it.
//!
//! Riders pass under boughs that a camera could dodge only with a lurch, so it is the tree that gives way.

use crate::math::smoothstep;
use glam::{Vec3, Vec3Swizzles};

/// Anything lower than this many metres hides nobody.
const TALL: f32 = 2.5;
/// A trace of it stays, unless the eye is among its boughs.
const TRACE: f32 = 0.25;
// Metres outside its boughs.
const CLEAR_OF_SIGHT_LINE: f32 = 1.0;
const EYE_AMONG_BOUGHS: f32 = 1.5;
const TRACE_WHOLE: f32 = 4.0;
const CLEAR_OF_EYE: f32 = 4.5;

/// The share of its pixels that are drawn. Its `foot` and the `rider` are eye-relative.
pub(crate) fn opacity(foot: Vec3, radius: f32, height: f32, rider: Vec3) -> f32 {
    if height < TALL {
        return 1.0;
    }
    let foot = foot.xz();
    let rider = rider.xz();
    let nearest_on_sight_line = rider * (foot.dot(rider) / rider.length_squared()).clamp(0.0, 1.0);
    let beside_line = smoothstep(foot.distance(nearest_on_sight_line), radius * 0.5, radius + CLEAR_OF_SIGHT_LINE);
    let from_eye = |whole_at: f32| smoothstep(foot.length(), radius + EYE_AMONG_BOUGHS, radius + whole_at);
    beside_line.min(from_eye(CLEAR_OF_EYE)).max(TRACE * from_eye(TRACE_WHOLE))
}

/// The same for a flag, which hides little until it is about to fill the picture.
pub(crate) fn flag_opacity(foot: Vec3) -> f32 {
    // In metres from the eye.
    const GONE: f32 = 2.0;
    const WHOLE: f32 = 4.5;
    smoothstep(foot.xz().length(), GONE, WHOLE)
}

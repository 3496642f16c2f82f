//! The table of poses that all others are blended from.

use super::Pose;
use glam::{Vec3, vec3};

/// A rider looks nearly along the board.
const GAZE_AHEAD: f32 = 1.25;

pub(super) const CRUISE: Pose = Pose {
    hips: vec3(-0.1, 0.8, 0.0),
    spine: vec3(0.26, 1.0, 0.1),
    twist: 0.5,
    gaze: GAZE_AHEAD,
    hands: [vec3(-0.16, 0.92, 0.58), vec3(0.44, 0.86, -0.36)],
};
pub(super) const TUCK: Pose = Pose {
    hips: vec3(-0.2, 0.58, -0.06),
    spine: vec3(0.7, 0.62, 0.55),
    twist: 0.75,
    gaze: GAZE_AHEAD,
    hands: [vec3(-0.24, 0.76, -0.02), vec3(0.26, 0.6, -0.42)],
};
pub(super) const TOE_TURN: Pose = Pose {
    hips: vec3(-0.06, 0.64, 0.0),
    spine: vec3(0.1, 1.0, 0.22),
    twist: 0.25,
    gaze: GAZE_AHEAD,
    hands: [vec3(-0.05, 1.05, 0.66), vec3(0.6, 0.62, -0.2)],
};
pub(super) const HEEL_TURN: Pose = Pose {
    hips: vec3(-0.24, 0.6, 0.0),
    spine: vec3(0.72, 1.0, 0.2),
    twist: 0.8,
    gaze: GAZE_AHEAD,
    hands: [vec3(-0.42, 0.7, 0.5), vec3(0.68, 0.98, 0.02)],
};
/// Loading a jump, or absorbing a landing.
pub(super) const CROUCHED: Pose = Pose {
    hips: vec3(-0.22, 0.5, -0.05),
    spine: vec3(0.65, 0.8, 0.1),
    twist: 0.15,
    gaze: GAZE_AHEAD,
    hands: [vec3(0.3, 0.5, 0.3), vec3(-0.05, 0.62, -0.56)],
};
pub(super) const AIRBORNE: Pose = Pose {
    hips: vec3(-0.13, 0.64, 0.0),
    spine: vec3(0.3, 1.0, 0.05),
    twist: 0.4,
    gaze: GAZE_AHEAD,
    hands: [vec3(-0.2, 1.15, 0.66), vec3(0.3, 1.2, -0.64)],
};
/// With the arms out, on a rail or under braking.
pub(super) const BALANCING: Pose = Pose {
    hips: vec3(-0.12, 0.68, 0.0),
    spine: vec3(0.28, 1.0, 0.0),
    twist: 1.0,
    gaze: GAZE_AHEAD,
    hands: [vec3(-0.55, 1.15, 0.4), vec3(0.66, 1.15, -0.3)],
};
pub(super) const IN_GATE: Pose = Pose {
    hips: vec3(-0.1, 0.72, 0.0),
    spine: vec3(0.3, 0.9, 0.45),
    twist: 1.1,
    gaze: GAZE_AHEAD,
    hands: [vec3(-0.4, 0.9, 0.55), vec3(0.5, 0.9, 0.45)],
};
pub(super) const STANDING: Pose = Pose {
    hips: vec3(-0.04, 0.9, 0.0),
    spine: vec3(0.06, 1.0, 0.0),
    twist: 0.1,
    gaze: GAZE_AHEAD,
    hands: [vec3(0.04, 0.86, 0.31), vec3(0.04, 0.86, -0.31)],
};

// The grabs. One hand holds the board, and the other is thrown up.
const FREE_FRONT_HAND: Vec3 = vec3(-0.3, 1.1, 0.6);
const FREE_BACK_HAND: Vec3 = vec3(-0.1, 1.15, -0.65);
pub(super) const INDY: Pose = Pose {
    hips: vec3(-0.2, 0.36, 0.0),
    spine: vec3(1.0, 0.5, -0.15),
    twist: 0.0,
    gaze: GAZE_AHEAD,
    hands: [FREE_FRONT_HAND, vec3(0.17, 0.05, -0.05)],
};
pub(super) const WEDDLE: Pose = Pose {
    hips: vec3(-0.2, 0.36, 0.0),
    spine: vec3(1.0, 0.5, 0.2),
    twist: -0.1,
    gaze: GAZE_AHEAD,
    hands: [vec3(0.17, 0.05, 0.05), FREE_BACK_HAND],
};
pub(super) const MELON: Pose = Pose {
    hips: vec3(0.0, 0.34, -0.08),
    spine: vec3(0.1, 0.6, 0.8),
    twist: 0.7,
    gaze: GAZE_AHEAD,
    hands: [vec3(-0.17, 0.06, 0.12), vec3(0.45, 1.1, -0.3)],
};
pub(super) const NOSE_GRAB: Pose = Pose {
    hips: vec3(-0.1, 0.42, 0.12),
    spine: vec3(0.35, 0.45, 1.0),
    twist: 0.4,
    gaze: GAZE_AHEAD,
    hands: [vec3(0.0, 0.1, 0.76), FREE_BACK_HAND],
};
pub(super) const TAIL_GRAB: Pose = Pose {
    hips: vec3(-0.1, 0.42, -0.12),
    spine: vec3(0.35, 0.5, -1.0),
    twist: 0.0,
    gaze: GAZE_AHEAD,
    hands: [FREE_FRONT_HAND, vec3(0.0, 0.1, -0.76)],
};

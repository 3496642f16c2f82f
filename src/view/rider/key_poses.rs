//! The table of poses that riding is blended from.

use super::Pose;
use glam::{Vec3, vec3};

pub(super) const CRUISE: Pose = Pose {
    hips: vec3(-0.1, 0.8, 0.02),
    spine: vec3(0.34, 1.0, 0.28),
    hip_twist: 0.22,
    twist: 0.6,
    // Nearly along the board.
    gaze: 1.3,
    nod: 0.0,
    hands: [vec3(-0.26, 0.86, 0.62), vec3(0.48, 0.78, -0.2)],
    grips: [0.0; 2],
    touches: [0.0; 2],
    tweak: Vec3::ZERO,
    hop: 0.0,
};
/// Low and pointed, with the chest over the front knee, the front hand over the nose and the back elbow up.
pub(super) const TUCK: Pose = Pose {
    hips: vec3(-0.15, 0.68, 0.04),
    spine: vec3(0.52, 0.62, 0.66),
    hip_twist: 0.3,
    twist: 0.8,
    nod: -0.25,
    hands: [vec3(-0.26, 0.56, 0.8), vec3(0.56, 0.6, 0.0)],
    ..CRUISE
};
/// The same, surfing: back on the tail, with the front arm pointing the way and the back hand low.
pub(super) const LOOSE_TUCK: Pose = Pose {
    hips: vec3(-0.14, 0.66, -0.08),
    spine: vec3(0.5, 0.78, 0.45),
    hip_twist: 0.25,
    twist: 0.7,
    hands: [vec3(-0.38, 0.82, 0.58), vec3(0.5, 0.48, -0.3)],
    ..TUCK
};
/// Leaning into the push, with both arms swept back.
pub(super) const BOOSTING: Pose = Pose {
    hips: vec3(-0.12, 0.68, 0.04),
    spine: vec3(0.35, 0.55, 0.85),
    hip_twist: 0.35,
    twist: 1.1,
    nod: -0.3,
    hands: [vec3(-0.4, 0.78, 0.05), vec3(0.52, 0.74, -0.22)],
    ..CRUISE
};
/// The knees drive at the snow and the back arches away from it, with the back hand down and the front one high.
pub(super) const TOE_TURN: Pose = Pose {
    hips: vec3(0.04, 0.7, 0.02),
    spine: vec3(-0.1, 1.0, 0.25),
    hip_twist: 0.1,
    twist: 0.3,
    hands: [vec3(-0.3, 1.1, 0.72), vec3(0.6, 0.8, -0.3)],
    ..CRUISE
};
/// Sitting out over the snow and folded at the waist, with the front hand down and the back one reaching across.
pub(super) const HEEL_TURN: Pose = Pose {
    hips: vec3(-0.23, 0.66, 0.0),
    spine: vec3(0.72, 1.0, 0.22),
    hip_twist: 0.4,
    twist: 0.9,
    hands: [vec3(-0.62, 0.72, 0.45), vec3(0.66, 0.98, 0.1)],
    ..CRUISE
};
/// Leaning back against a board that is across the way.
pub(super) const HEEL_STOP: Pose = Pose {
    hips: vec3(-0.22, 0.68, 0.0),
    spine: vec3(0.55, 1.0, 0.0),
    hip_twist: 0.0,
    twist: 0.1,
    hands: [vec3(0.32, 0.86, 0.56), vec3(0.32, 0.86, -0.56)],
    ..CRUISE
};
/// Coiled for a jump, with the arms swung back.
pub(super) const LOADED: Pose = Pose {
    hips: vec3(-0.22, 0.52, -0.08),
    spine: vec3(0.85, 0.8, 0.2),
    hip_twist: 0.1,
    twist: 0.15,
    nod: -0.1,
    hands: [vec3(0.36, 0.42, 0.3), vec3(-0.25, 0.6, -0.66)],
    ..CRUISE
};
/// At full stretch off the tail, with the arms thrown up.
pub(super) const POP: Pose = Pose {
    hips: vec3(-0.05, 0.96, 0.08),
    spine: vec3(0.1, 1.0, 0.4),
    hands: [vec3(-0.1, 1.6, 0.75), vec3(0.35, 1.45, -0.45)],
    tweak: vec3(-0.5, 0.0, 0.0),
    ..CRUISE
};
/// With the knees drawn right up, and the tail kicked out so that the base shows.
pub(super) const AIRBORNE: Pose = Pose {
    hips: vec3(-0.18, 0.5, -0.08),
    spine: vec3(0.6, 1.0, -0.1),
    twist: 0.4,
    hands: [vec3(0.0, 0.62, 0.62), vec3(0.3, 1.2, -0.6)],
    tweak: vec3(0.34, -0.3, 0.22),
    ..CRUISE
};
/// Reaching for the snow with the legs, and looking at where they will meet it.
pub(super) const SPOTTING: Pose = Pose {
    hips: vec3(-0.13, 0.78, 0.0),
    spine: vec3(0.4, 1.0, 0.25),
    nod: 0.5,
    hands: [vec3(-0.25, 1.0, 0.7), vec3(0.45, 1.25, -0.5)],
    ..CRUISE
};
/// Square over the board and right down, with the arms driven out.
pub(super) const STOMP: Pose = Pose {
    hips: vec3(-0.2, 0.48, 0.0),
    spine: vec3(0.75, 0.85, 0.12),
    hip_twist: 0.1,
    twist: 0.3,
    hands: [vec3(0.05, 0.5, 0.76), vec3(0.42, 0.46, -0.58)],
    ..CRUISE
};
/// Thrown back over the tail, with the nose off the snow.
pub(super) const OFF_BALANCE: Pose = Pose {
    hips: vec3(-0.18, 0.68, -0.22),
    spine: vec3(0.05, 1.0, -0.55),
    twist: 0.85,
    nod: 0.3,
    hands: [vec3(-0.42, 1.32, 0.05), vec3(0.35, 1.15, -0.8)],
    tweak: vec3(-0.26, 0.0, 0.0),
    ..CRUISE
};
/// With the arms out, on a rail.
pub(super) const BALANCING: Pose = Pose {
    hips: vec3(-0.12, 0.68, 0.0),
    spine: vec3(0.3, 1.0, 0.0),
    twist: 0.7,
    nod: 0.25,
    hands: [vec3(-0.42, 1.05, 0.6), vec3(0.58, 1.05, -0.52)],
    ..CRUISE
};
pub(super) const IN_GATE: Pose = Pose {
    hips: vec3(-0.1, 0.74, 0.0),
    spine: vec3(0.3, 0.9, 0.45),
    hip_twist: 0.5,
    twist: 1.1,
    hands: [vec3(-0.4, 0.86, 0.58), vec3(0.5, 0.86, 0.45)],
    ..CRUISE
};
pub(super) const STANDING: Pose = Pose {
    hips: vec3(-0.05, 0.93, 0.0),
    spine: vec3(0.05, 1.0, 0.0),
    hip_twist: 0.0,
    twist: 0.05,
    gaze: 0.0,
    hands: [vec3(0.07, 0.76, 0.37), vec3(0.07, 0.76, -0.37)],
    ..CRUISE
};

// The grabs. One hand holds the board, and the other is thrown up. The legs push the board out of true, for style.
pub(super) const INDY: Pose = Pose {
    hips: vec3(-0.22, 0.44, -0.1),
    spine: vec3(1.0, 0.62, -0.2),
    hip_twist: 0.0,
    twist: -0.1,
    hands: [vec3(-0.2, 1.2, 0.45), vec3(0.17, 0.03, -0.02)],
    grips: [0.0, 1.0],
    tweak: vec3(0.2, 0.0, 0.4),
    ..CRUISE
};
pub(super) const WEDDLE: Pose = Pose {
    hips: vec3(-0.22, 0.44, 0.04),
    spine: vec3(1.0, 0.62, 0.25),
    hip_twist: 0.0,
    twist: -0.15,
    hands: [vec3(0.17, 0.03, 0.05), vec3(-0.2, 1.15, -0.5)],
    grips: [1.0, 0.0],
    tweak: vec3(-0.2, 0.0, 0.4),
    ..CRUISE
};
pub(super) const MELON: Pose = Pose {
    hips: vec3(0.04, 0.42, -0.14),
    spine: vec3(-0.05, 0.75, 0.7),
    hip_twist: 0.3,
    twist: 0.75,
    hands: [vec3(-0.175, 0.03, 0.08), vec3(0.42, 1.3, -0.3)],
    grips: [1.0, 0.0],
    tweak: vec3(0.1, 0.0, -0.5),
    ..CRUISE
};
pub(super) const NOSE_GRAB: Pose = Pose {
    hips: vec3(-0.1, 0.52, 0.2),
    spine: vec3(0.3, 0.55, 1.0),
    twist: 0.45,
    hands: [vec3(0.0, 0.11, 0.8), vec3(0.15, 1.3, -0.2)],
    grips: [1.0, 0.0],
    tweak: vec3(-0.45, 0.0, 0.0),
    ..CRUISE
};
pub(super) const TAIL_GRAB: Pose = Pose {
    hips: vec3(-0.1, 0.52, -0.2),
    spine: vec3(0.3, 0.55, -1.0),
    hip_twist: 0.0,
    twist: 0.0,
    gaze: 0.8,
    hands: [vec3(0.0, 1.3, 0.25), vec3(0.0, 0.11, -0.8)],
    grips: [0.0, 1.0],
    tweak: vec3(0.45, 0.0, 0.0),
    ..CRUISE
};

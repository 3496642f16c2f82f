//! A tumble, from end to end: they catch the toe edge, go over their head, slide on their back and push themself up.
//!
//! Its moments are shares of the whole.

use super::Pose;
use super::board_angles::BoardAngles;
use super::key_poses::{CRUISE, LOADED};
use super::pose::{BACK, FRONT, Keyframe, Sway, keyframe};
use crate::math::Ramp;
use glam::vec3;
use powderline_sim::tuning::TUMBLE_TICKS;
use std::f32::consts::TAU;

/// Flung out at full length, with the head thrown back.
const THROWN: Pose = Pose {
    hips: vec3(0.1, 0.88, 0.0),
    spine: vec3(-0.3, 1.0, 0.1),
    twist: -0.3,
    gaze: 0.0,
    nod: -0.5,
    hands: [vec3(0.25, 1.6, 0.65), vec3(0.1, 1.5, -0.7)],
    ..CRUISE
};
const ROLLED_UP: Pose = Pose {
    hips: vec3(-0.2, 0.58, 0.08),
    spine: vec3(0.9, 0.8, -0.25),
    twist: 0.5,
    gaze: -0.3,
    nod: 0.6,
    hands: [vec3(0.2, 1.05, 0.6), vec3(0.3, 0.8, -0.7)],
    ..CRUISE
};
const ON_BACK: Pose = Pose {
    hips: vec3(-0.12, 0.84, -0.05),
    spine: vec3(-0.05, 1.0, -0.15),
    hip_twist: 0.0,
    twist: -0.1,
    gaze: 0.3,
    hands: [vec3(-0.1, 1.55, 0.65), vec3(0.15, 1.3, -0.85)],
    ..CRUISE
};
const PUSHING_UP: Pose = Pose {
    hips: vec3(-0.26, 0.52, 0.0),
    spine: vec3(0.7, 0.9, 0.0),
    gaze: 0.2,
    nod: 0.3,
    hands: [vec3(0.5, 0.7, 0.35), vec3(-0.4, 0.5, -0.4)],
    touches: [0.0, 1.0],
    ..ON_BACK
};
const MOVEMENT: [Keyframe; 7] = [
    keyframe(0.1, THROWN),
    keyframe(0.28, ROLLED_UP),
    keyframe(0.42, ON_BACK),
    keyframe(0.58, ON_BACK),
    keyframe(0.72, PUSHING_UP),
    keyframe(0.86, LOADED),
    keyframe(1.0, CRUISE),
];

/// After so many `ticks` of it.
pub(super) fn pose(ticks: f32, seconds: f32) -> Pose {
    const FLAILING: Ramp = Ramp { zero_at: 0.6, one_at: 0.35 };
    const FLAIL: Sway = Sway { size: 0.28, radians_per_second: 14.0 };

    let moment = moment(ticks);
    let mut pose = Pose::during(&MOVEMENT, moment);
    let flail = vec3(FLAIL.at(seconds), FLAIL.leading(seconds), 0.0) * FLAILING.at(moment);
    pose.hands[FRONT] += flail;
    pose.hands[BACK] -= flail;
    pose
}

pub(super) fn board_angles(ticks: f32) -> BoardAngles {
    const SOMERSAULT_ENDS: f32 = 0.56;
    const EASE_OUT_POWER: f32 = 1.5;
    const SWINGING_ACROSS: Ramp = Ramp { zero_at: -0.05, one_at: 0.25 };
    const SWINGING_BACK: Ramp = Ramp { zero_at: 1.0, one_at: 0.76 };
    const LYING_DOWN: Ramp = Ramp { zero_at: 0.22, one_at: 0.58 };
    const GETTING_UP: Ramp = Ramp { zero_at: 0.95, one_at: 0.64 };
    // In radians.
    const ACROSS: f32 = -1.15;
    const LAID_BACK: f32 = -1.45;

    let moment = moment(ticks);
    let somersault = 1.0 - (1.0 - (moment / SOMERSAULT_ENDS).min(1.0)).powf(EASE_OUT_POWER);
    BoardAngles {
        yaw: ACROSS * SWINGING_ACROSS.at(moment) * SWINGING_BACK.at(moment),
        flip: TAU * somersault,
        roll: LAID_BACK * LYING_DOWN.at(moment) * GETTING_UP.at(moment),
    }
}

fn moment(ticks: f32) -> f32 {
    ticks / TUMBLE_TICKS as f32
}

//! Where a person's joints are, in the figure's own axes. Knees and elbows are found by inverse kinematics.

use super::Pose;
use crate::math::SIDES;
use glam::{Affine3A, Mat3, Quat, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};

// In metres. Both bones of a limb are of one length.
const LEG_BONE: f32 = 0.39;
const ARM_BONE: f32 = 0.29;
const SPINE: f32 = 0.46;
const NECK: f32 = 0.12;
const HEAD_RADIUS: f32 = 0.11;

/// The feet in a board's bindings: the front one, and then the back one.
const BINDINGS: [Foot; 2] = [
    Foot { sole: Vec3::new(-0.02, 0.03, 0.27), yaw: FRAC_PI_2 - 0.3 },
    Foot { sole: Vec3::new(-0.02, 0.03, -0.27), yaw: FRAC_PI_2 + 0.15 },
];

pub(super) struct Skeleton {
    pub hips: Vec3,
    /// Its `y` is the spine and its `z` the way that the chest faces.
    pub chest: Mat3,
    pub head: Quat,
    /// Left and right.
    pub feet: [Foot; 2],
    pub hands: [Vec3; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Foot {
    pub sole: Vec3,
    /// The way that the toes point.
    pub yaw: f32,
}

/// An arm or a leg.
pub(super) struct Limb {
    /// The shoulder or the hip.
    pub root: Vec3,
    /// The elbow or the knee.
    pub joint: Vec3,
    /// The wrist or the ankle.
    pub end: Vec3,
}

impl Skeleton {
    pub fn on_board(pose: &Pose) -> Self {
        /// The head leans with the spine, but is drawn upright this many times as strongly.
        const HEAD_RIGHTING: f32 = 2.0;
        Self {
            hips: pose.hips,
            chest: Mat3::from_quat(lean_and_turn(pose.spine, FRAC_PI_2 - pose.twist)),
            head: lean_and_turn(pose.spine.normalize() + Vec3::Y * HEAD_RIGHTING, FRAC_PI_2 - pose.gaze),
            feet: BINDINGS,
            hands: pose.hands,
        }
    }

    /// Walking along `z` on snow that rises by `rise` per metre, at some `phase` of the stride unless resting.
    pub fn walking(phase: Option<f32>, rise: f32) -> Self {
        // In metres.
        const HIP_HEIGHT: f32 = 0.88;
        const FEET_ASIDE: f32 = 0.12;
        const STEP: f32 = 0.28;
        const FOOT_LIFT: f32 = 0.12;
        const RIGHT_HAND: Vec3 = Vec3::new(0.3, 1.05, 0.28);
        const ARM_SWING: f32 = 0.18;
        // Forward, for each metre of the spine.
        const STOOP: f32 = 0.12;
        const STOOP_PER_RISE: f32 = 0.5;

        // The right foot is half a stride behind the left.
        let side_phase = |side: f32| phase.map(|phase| phase + side.max(0.0) * PI);
        let forward = |side: f32| side_phase(side).map_or(0.0, f32::sin);
        let lifted = |side: f32| side_phase(side).map_or(0.0, f32::cos).max(0.0);
        let foot = |side: f32| {
            let step = forward(side) * STEP;
            Foot { sole: Vec3::new(side * FEET_ASIDE, step * rise + lifted(side) * FOOT_LIFT, step), yaw: 0.0 }
        };
        let hand = |side: f32| Vec3::new(side * RIGHT_HAND.x, RIGHT_HAND.y, RIGHT_HAND.z - forward(side) * ARM_SWING);
        let spine = Vec3::new(0.0, 1.0, STOOP + rise.max(0.0) * STOOP_PER_RISE);
        Self {
            hips: Vec3::Y * HIP_HEIGHT,
            chest: Mat3::from_quat(lean_and_turn(spine, 0.0)),
            head: Quat::IDENTITY,
            feet: SIDES.map(foot),
            hands: SIDES.map(hand),
        }
    }

    /// The unit vector up the spine.
    pub fn spine(&self) -> Vec3 {
        self.chest.y_axis
    }

    pub fn neck(&self) -> Vec3 {
        self.hips + self.spine() * SPINE
    }

    pub fn head_centre(&self) -> Vec3 {
        self.hips + self.spine() * (SPINE + NECK) + self.head * Vec3::Y * HEAD_RADIUS
    }

    /// From the torso's axes, whose origin is at the hips.
    pub fn torso_transform(&self) -> Affine3A {
        Affine3A::from_mat3_translation(self.chest, self.hips)
    }

    /// From the head's axes, whose origin is at its middle.
    pub fn head_transform(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.head, self.head_centre())
    }

    /// The knee bends the way that the toes point.
    pub fn leg(&self, side: f32, foot: Foot) -> Limb {
        const HIP_ASIDE: f32 = 0.1;
        const ANKLE_HEIGHT: f32 = 0.19;
        /// The hip is drawn by this share of the level way towards its foot.
        const TOWARDS_FOOT: Vec3 = Vec3::new(0.1, 0.0, 0.1);
        let hip = self.hips + (self.chest.x_axis * side * HIP_ASIDE + (foot.sole - self.hips) * TOWARDS_FOOT);
        Limb::reach(hip, foot.sole + Vec3::Y * ANKLE_HEIGHT, LEG_BONE, Quat::from_rotation_y(foot.yaw) * Vec3::Z)
    }

    /// The elbow bends back, out and down.
    pub fn arm(&self, side: f32, hand: Vec3) -> Limb {
        const SHOULDER_ASIDE: f32 = 0.19;
        const SHOULDER_UNDER_NECK: f32 = 0.02;
        const ELBOW_OUT: f32 = 0.6;
        const ELBOW_DOWN: f32 = 0.5;
        let outward = self.chest.x_axis * side;
        let shoulder = self.neck() + outward * SHOULDER_ASIDE - self.spine() * SHOULDER_UNDER_NECK;
        Limb::reach(shoulder, hand, ARM_BONE, outward * ELBOW_OUT - self.chest.z_axis - Vec3::Y * ELBOW_DOWN)
    }
}

impl Limb {
    /// Two-bone inverse kinematics: it reaches as near to `target` as it can, bending towards `pole`.
    fn reach(root: Vec3, target: Vec3, bone: f32, pole: Vec3) -> Self {
        /// In bones. A limb is never quite straight.
        const LONGEST: f32 = 1.99;
        let span = (target - root).clamp_length_max(bone * LONGEST);
        let bend = (bone * bone - span.length_squared() / 4.0).sqrt();
        Self { root, joint: root + span / 2.0 + pole.reject_from(span).normalize_or_zero() * bend, end: root + span }
    }
}

/// Turns by `yaw` about `y`, and then tips `y` over to `up`.
fn lean_and_turn(up: Vec3, yaw: f32) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, up.normalize()) * Quat::from_rotation_y(yaw)
}

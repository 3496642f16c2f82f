//! Where a person's joints are, in the figure's own axes. Knees and elbows are found by inverse kinematics, and the
//! hips give way so that the feet stay in their bindings and a hand that grabs meets the board.

use super::Pose;
use crate::math::{Ramp, SIDES};
use glam::{Affine3A, Mat3, Quat, Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Mul;

// In metres. A limb has an upper bone and a lower one, and an arm's ends at the palm.
pub(super) const LEG_BONES: [f32; 2] = [0.38, 0.38];
pub(super) const ARM_BONES: [f32; 2] = [0.28, 0.37];
pub(super) const ANKLE_HEIGHT: f32 = 0.16;
/// In the axes of the pelvis. Those of a pair are on the right.
pub(super) const HIP: Vec3 = vec3(0.105, -0.06, 0.0);
pub(super) const WAIST: Vec3 = vec3(0.0, 0.2, 0.0);
/// In the axes of the chest, whose origin is at the waist.
pub(super) const SHOULDER: Vec3 = vec3(0.2, 0.2, 0.0);
pub(super) const NECK: Vec3 = vec3(0.0, 0.31, 0.0);
/// In the axes of the head, from the neck to its middle.
const HEAD_OVER_NECK: Vec3 = vec3(0.0, 0.19, 0.02);
/// All that is on the head is drawn this much larger than its table says, which makes a face that reads from afar.
pub(super) const HEAD_SCALE: f32 = 1.12;
/// A limb reaches only this share of its length, since a joint that is nearly straight moves too fast.
const LONGEST_REACH: f32 = 0.985;

/// The front foot and the back one. The left leads.
pub(super) const BINDINGS: [Foot; 2] = [
    Foot { sole: vec3(-0.04, 0.03, 0.28), yaw: FRAC_PI_2 - 0.3 },
    Foot { sole: vec3(-0.04, 0.03, -0.28), yaw: FRAC_PI_2 + 0.15 },
];

#[derive(Clone, Default)]
pub(super) struct Skeleton {
    /// The `y` of each is up the spine, and its `z` the way that it faces.
    pub pelvis: Joint,
    pub chest: Joint,
    pub head: Joint,
    /// Where the left and the right are wanted. [`Self::arm`] and [`Self::foot`] say where they get to.
    pub hands: [Vec3; 2],
    feet: [Foot; 2],
}

/// A place and a turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Joint {
    pub rotation: Quat,
    pub position: Vec3,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Foot {
    pub sole: Vec3,
    /// The way that the toes point.
    pub yaw: f32,
}

/// An arm or a leg.
pub(super) struct Limb {
    /// At the shoulder or the hip.
    pub upper: Joint,
    /// At the elbow or the knee.
    pub lower: Joint,
    /// The palm or the ankle.
    pub end: Vec3,
}

/// How a limb bends, wherever it points.
struct Bend {
    /// A direction in the middle of its range, and the way that its joint sticks out when it points there.
    direction: Vec3,
    pole: Vec3,
    /// 1 if the joint is on the limb's front, as a knee is, and -1 if on its back.
    front: f32,
}

impl Skeleton {
    /// `level` is the direction that the head tries to keep upwards.
    pub fn on_board(pose: &Pose, level: Vec3) -> Self {
        /// The pelvis and the head lean with the spine, but are drawn upright this many times as strongly.
        const PELVIS_RIGHTING: f32 = 0.8;
        const HEAD_RIGHTING: f32 = 1.7;

        let spine = pose.spine.normalize();
        let pelvis = lean_and_turn(spine + Vec3::Y * PELVIS_RIGHTING, FRAC_PI_2 - pose.hip_twist);
        let chest = lean_and_turn(spine, FRAC_PI_2 - pose.twist);
        let head =
            lean_and_turn(spine + level * HEAD_RIGHTING, FRAC_PI_2 - pose.gaze) * Quat::from_rotation_x(pose.nod);
        let mut skeleton = Self::stacked(pose.hips, [pelvis, chest, head], pose.hands, BINDINGS);
        for (side, grip) in pose.grips.into_iter().enumerate() {
            skeleton.sink_towards_hand(side, grip.clamp(0.0, 1.0), f32::INFINITY);
        }
        skeleton
    }

    /// Walking along `z` on snow that rises by `rise` per metre, at some `phase` of the stride unless resting.
    pub fn walking(phase: Option<f32>, rise: f32) -> Self {
        // In metres.
        const HIP_HEIGHT: f32 = 0.9;
        const FEET_ASIDE: f32 = 0.13;
        const STEP: f32 = 0.28;
        const FOOT_LIFT: f32 = 0.12;
        const RIGHT_HAND: Vec3 = Vec3::new(0.32, 1.05, 0.36);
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
        let chest = lean_and_turn(Vec3::new(0.0, 1.0, STOOP + rise.max(0.0) * STOOP_PER_RISE), 0.0);
        Self::stacked(Vec3::Y * HIP_HEIGHT, [Quat::IDENTITY, chest, Quat::IDENTITY], SIDES.map(hand), SIDES.map(foot))
    }

    /// Moves the trunk by some `share` of what a hand falls short, up to `most` metres, and as far as the legs allow.
    pub fn sink_towards_hand(&mut self, side: usize, share: f32, most: f32) {
        let short_by = shortfall(self.shoulder(side), self.hands[side], ARM_BONES);
        self.shift_trunk(short_by.clamp_length_max(most) * share);
        for leg in 0..SIDES.len() {
            self.shift_trunk(shortfall(self.hip(leg), self.ankle(leg), LEG_BONES));
        }
    }

    pub fn neck(&self) -> Vec3 {
        self.chest.moved(NECK).position
    }

    pub fn shoulder(&self, side: usize) -> Vec3 {
        self.chest.moved(SHOULDER.with_x(SHOULDER.x * SIDES[side])).position
    }

    /// The elbow bends back and down.
    pub fn arm(&self, side: usize) -> Limb {
        let outward = SIDES[side];
        let bend = Bend {
            direction: self.chest.rotation * vec3(outward, -0.35, 0.5),
            pole: self.chest.rotation * vec3(outward * 0.4, -0.45, -1.0),
            front: -1.0,
        };
        Limb::reach(self.shoulder(side), self.hands[side], ARM_BONES, bend)
    }

    /// The knee bends the way that the toes point. In a deep crouch it splays, to make room for the chest.
    pub fn leg(&self, side: usize) -> Limb {
        // For each metre forwards.
        const KNEE_OUT: f32 = 0.12;
        const SPLAY: f32 = 0.55;
        /// By metres from the hip to the ankle.
        const CROUCHED: Ramp = Ramp { zero_at: 0.5, one_at: 0.25 };

        let [hip, ankle] = [self.hip(side), self.ankle(side)];
        let outward = KNEE_OUT + SPLAY * CROUCHED.at(hip.distance(ankle));
        let pole = self.feet[side].joint().rotation * vec3(SIDES[side] * outward, 0.0, 1.0);
        Limb::reach(hip, ankle, LEG_BONES, Bend { direction: Vec3::NEG_Y, pole, front: 1.0 })
    }

    /// The sole, at the end of its leg.
    pub fn foot(&self, side: usize) -> Joint {
        Joint { position: self.leg(side).end - Vec3::Y * ANKLE_HEIGHT, ..self.feet[side].joint() }
    }

    fn stacked(hips: Vec3, [pelvis, chest, head]: [Quat; 3], hands: [Vec3; 2], feet: [Foot; 2]) -> Self {
        let pelvis = Joint { rotation: pelvis, position: hips };
        let chest = Joint { rotation: chest, ..pelvis.moved(WAIST) };
        let head = Joint { rotation: head, ..chest.moved(NECK) }.moved(HEAD_OVER_NECK);
        Self { pelvis, chest, head, hands, feet }
    }

    fn hip(&self, side: usize) -> Vec3 {
        self.pelvis.moved(HIP.with_x(HIP.x * SIDES[side])).position
    }

    fn ankle(&self, side: usize) -> Vec3 {
        self.feet[side].sole + Vec3::Y * ANKLE_HEIGHT
    }

    fn shift_trunk(&mut self, shift: Vec3) {
        for joint in [&mut self.pelvis, &mut self.chest, &mut self.head] {
            joint.position += shift;
        }
    }
}

impl Limb {
    /// Two-bone inverse kinematics: it reaches as near to `target` as it can.
    fn reach(root: Vec3, target: Vec3, [upper, lower]: [f32; 2], bend: Bend) -> Self {
        /// In metres. Flesh stops a limb from folding flat.
        const SHORTEST: f32 = 0.16;

        let middle = bend.direction.normalize();
        let direction = (target - root).normalize_or(middle);
        let length = root.distance(target).clamp(SHORTEST, (upper + lower) * LONGEST_REACH);
        // The pole swings with the limb, so it never lines up with it, which would flip the joint.
        let pole = Quat::from_rotation_arc(middle, direction) * bend.pole.reject_from(middle).normalize();
        let along = (length * length + upper * upper - lower * lower) / (2.0 * length);
        let joint = root + direction * along + pole * (upper * upper - along * along).max(0.0).sqrt();
        let end = root + direction * length;

        let hinge = pole.cross(direction) * bend.front;
        let bone = |from: Vec3, to: Vec3| {
            let up = (from - to).normalize();
            Joint { rotation: Quat::from_mat3(&Mat3::from_cols(hinge, up, hinge.cross(up))), position: from }
        };
        Self { upper: bone(root, joint), lower: bone(joint, end), end }
    }
}

impl Foot {
    pub fn joint(self) -> Joint {
        Joint { rotation: Quat::from_rotation_y(self.yaw), position: self.sole }
    }
}

impl Joint {
    pub const IDENTITY: Self = Self { rotation: Quat::IDENTITY, position: Vec3::ZERO };

    /// Moved along its own axes.
    pub fn moved(self, offset: Vec3) -> Self {
        Self { position: self.position + self.rotation * offset, ..self }
    }

    /// Turned about its own axes.
    pub fn turned(self, turn: Quat) -> Self {
        Self { rotation: self.rotation * turn, ..self }
    }

    pub fn inverse(self) -> Self {
        Self::IDENTITY.turned(self.rotation.inverse()).moved(-self.position)
    }

    pub fn transform(self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.position)
    }
}

/// Takes a joint that is given in this one's axes out of them.
impl Mul for Joint {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        self.moved(inner.position).turned(inner.rotation)
    }
}

/// How far a limb's root must move for its end to reach `target`.
fn shortfall(root: Vec3, target: Vec3, [upper, lower]: [f32; 2]) -> Vec3 {
    let span = target - root;
    span - span.clamp_length_max((upper + lower) * LONGEST_REACH)
}

/// Turns by `yaw` about `y`, and then tips `y` over to `up`.
fn lean_and_turn(up: Vec3, yaw: f32) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, up.normalize()) * Quat::from_rotation_y(yaw)
}

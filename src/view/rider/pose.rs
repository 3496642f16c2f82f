//! How a rider holds their body, in the board's own axes: the nose is `+z`, and the toes point to `+x`.

use super::key_poses as key;
use crate::math::real;
use glam::{FloatExt, Vec3, vec3};
use powderline_sim::rider::{Flag, Grab, RiderMode};
use powderline_sim::{Button, Rider};

const FRONT: usize = 0;
const BACK: usize = 1;

/// A pose, which can be blended with any other. Lengths are in metres.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pose {
    pub hips: Vec3,
    /// The way that the spine points.
    pub spine: Vec3,
    /// How far the shoulders are turned from the toes towards the nose, in radians.
    pub twist: f32,
    /// The same for the head.
    pub gaze: f32,
    /// The front hand and the back hand.
    pub hands: [Vec3; 2],
}

impl Pose {
    /// What a racer's body is doing. `reach` is how far their legs are pushed down, and `squash` how
    /// much of a landing they are absorbing.
    pub fn riding(rider: &Rider, reach: f32, squash: f32, seconds: f32) -> Self {
        let pose = match rider.mode() {
            RiderMode::Gate => Self::in_gate(real(rider.load)),
            RiderMode::Carve | RiderMode::Hop => Self::carving(rider, reach, squash, seconds),
            RiderMode::Air => Self::airborne(rider),
            RiderMode::Grind => Self::grinding(rider),
            RiderMode::Tumble => Self::tumbling(seconds),
        };
        if rider.is(Flag::Switch) { pose.mirrored() } else { pose }
    }

    /// Upright and open, so that all that they wear can be seen.
    pub fn showing_off() -> Self {
        Self { hips: vec3(-0.07, 0.86, 0.0), spine: vec3(0.1, 1.0, 0.05), gaze: 0.8, ..key::CRUISE }
    }

    /// Somebody who has stopped to look at the view, and now and then waves.
    pub fn waiting(seconds: f32) -> Self {
        const LOOKING_ROUND: Sway = Sway { size: 0.9, radians_per_second: 0.4 };
        /// The hand goes up while this is over the threshold.
        const URGE_TO_WAVE: Sway = Sway { size: 4.0, radians_per_second: 0.5 };
        const THRESHOLD: f32 = 2.5;
        const RAISED_HAND: Vec3 = vec3(0.05, 1.9, 0.45);
        const WAVE: Sway = Sway { size: 0.15, radians_per_second: 8.0 };

        let mut pose = Self { gaze: LOOKING_ROUND.at(seconds), ..key::STANDING };
        let raised = (URGE_TO_WAVE.at(seconds) - THRESHOLD).clamp(0.0, 1.0);
        pose.hands[FRONT] = pose.hands[FRONT].lerp(RAISED_HAND + Vec3::Z * WAVE.at(seconds), raised);
        pose
    }

    pub fn blend_towards(&mut self, other: &Self, share: f32) {
        self.hips = self.hips.lerp(other.hips, share);
        self.spine = self.spine.lerp(other.spine, share);
        self.twist = self.twist.lerp(other.twist, share);
        self.gaze = self.gaze.lerp(other.gaze, share);
        for (hand, &target) in self.hands.iter_mut().zip(&other.hands) {
            *hand = hand.lerp(target, share);
        }
    }

    /// As they `load` the start, they sit back and their hands stay on the gate.
    fn in_gate(load: f32) -> Self {
        const SITTING_BACK: Vec3 = vec3(-0.05, -0.18, -0.12);
        const HANDS_FORWARD: Vec3 = vec3(0.0, 0.0, 0.25);
        let hands = key::IN_GATE.hands.map(|hand| hand + HANDS_FORWARD * load);
        Self { hips: key::IN_GATE.hips + SITTING_BACK * load, hands, ..key::IN_GATE }
    }

    fn carving(rider: &Rider, reach: f32, squash: f32, seconds: f32) -> Self {
        const TUCK_LOST_TO_TURNING: f32 = 0.35;
        const BALANCING_WHILE_BRAKING: f32 = 0.7;
        /// Under this many m/s they begin to stand up.
        const WALKING_PACE: f32 = 2.5;
        /// The hips ride nearly level while the board drops into a trough.
        const HIPS_PER_REACH: f32 = 0.8;
        const HIPS_LOWERED: f32 = 0.04;
        const HAND_DRIFT: Sway = Sway { size: 0.03, radians_per_second: 2.3 };

        let towards_toes = if rider.is(Flag::Switch) { -real(rider.edge) } else { real(rider.edge) };
        let turning = towards_toes.abs();
        let mut pose = key::CRUISE;
        pose.blend_towards(if towards_toes > 0.0 { &key::TOE_TURN } else { &key::HEEL_TURN }, turning);
        if rider.held.holds(Button::Brake) {
            pose.blend_towards(&key::BALANCING, BALANCING_WHILE_BRAKING);
        } else if rider.held.holds(Button::Tuck) {
            pose.blend_towards(&key::TUCK, 1.0 - TUCK_LOST_TO_TURNING * turning);
        }
        pose.blend_towards(&key::STANDING, (1.0 - real(rider.speed()) / WALKING_PACE).max(0.0));
        pose.blend_towards(&key::CROUCHED, real(rider.load).max(squash));
        pose.hips.y += reach * HIPS_PER_REACH - HIPS_LOWERED;
        pose.hands[BACK].y += HAND_DRIFT.at(seconds);
        pose
    }

    fn airborne(rider: &Rider) -> Self {
        match rider.flight.grab().filter(|_| rider.held.holds(Button::Grab)) {
            None => key::AIRBORNE,
            Some(Grab::Indy) => key::INDY,
            Some(Grab::Weddle) => key::WEDDLE,
            Some(Grab::Melon) => key::MELON,
            Some(Grab::Nose) => key::NOSE_GRAB,
            Some(Grab::Tail) => key::TAIL_GRAB,
        }
    }

    /// The arms see-saw against the lean.
    fn grinding(rider: &Rider) -> Self {
        const CROUCH_PER_LOAD: f32 = 0.6;
        const HANDS_PER_LEAN: f32 = 0.4;
        let mut pose = key::BALANCING;
        pose.blend_towards(&key::CROUCHED, real(rider.load) * CROUCH_PER_LOAD);
        let see_saw = real(rider.grind.lean) * HANDS_PER_LEAN;
        pose.hands[FRONT].y += see_saw;
        pose.hands[BACK].y -= see_saw;
        pose
    }

    fn tumbling(seconds: f32) -> Self {
        const FLAIL: f32 = 0.45;
        // In radians.
        const ACROSS_PER_SECOND: f32 = 17.0;
        const UP_PER_SECOND: f32 = 13.0;
        const HAND_PHASES: [f32; 2] = [0.0, 2.0];
        const KICKING: Sway = Sway { size: 0.15, radians_per_second: 11.0 };

        let mut pose = key::AIRBORNE;
        for (hand, phase) in pose.hands.iter_mut().zip(HAND_PHASES) {
            let across = (seconds * ACROSS_PER_SECOND + phase).sin();
            let up = (seconds * UP_PER_SECOND + phase).cos();
            *hand += vec3(across, up, 0.0) * FLAIL;
        }
        pose.hips.y += KICKING.at(seconds);
        pose
    }

    /// The same pose, leading with the tail.
    fn mirrored(self) -> Self {
        let mirror = |point: Vec3| point.with_z(-point.z);
        Self {
            hips: mirror(self.hips),
            spine: mirror(self.spine),
            twist: -self.twist,
            gaze: -self.gaze,
            hands: [mirror(self.hands[BACK]), mirror(self.hands[FRONT])],
        }
    }
}

/// A sine wave in time.
struct Sway {
    size: f32,
    radians_per_second: f32,
}

impl Sway {
    fn at(&self, seconds: f32) -> f32 {
        (seconds * self.radians_per_second).sin() * self.size
    }
}

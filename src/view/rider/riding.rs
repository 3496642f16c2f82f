//! The pose that a racer wants, from what they are doing. Each is worked out with the nose leading, and then mirrored
//! for a rider who is switch.

use super::key_poses as key;
use super::pose::{BACK, FRONT, Sway};
use super::{Mood, Pose, tumble};
use crate::math::{Ramp, radians, real, vector, wrap_angle};
use glam::{Vec3, vec3};
use powderline_sim::rider::{Flag, Grab, RiderMode};
use powderline_sim::tuning::{GRAVITY, TICK_RATE};
use powderline_sim::{Button, Rider};
use std::f32::consts::FRAC_PI_2;

/// By m/s: how far a rider has come to a stand.
const AT_REST: Ramp = Ramp { zero_at: 3.5, one_at: 0.3 };

/// All that chooses a racer's pose.
pub(super) struct Riding<'a> {
    pub rider: &'a Rider,
    /// Ticks since the rider's mode changed.
    pub mode_ticks: f32,
    /// The board's angle to the right of its travel.
    pub board_yaw: f32,
    /// Radians a second to the right, in the air.
    pub spin_rate: f32,
    /// Which way the board has swung to brake, times how far, from -1 to 1.
    pub braking: f32,
    /// How much of the last landing has still to be absorbed, from 0 to 1.
    pub squash: f32,
    /// How far they are from having their balance back, from 0 to 1.
    pub wobble: f32,
    /// Once their run has ended.
    pub mood: Option<Mood>,
    pub seconds_in_mood: f32,
    pub seconds: f32,
}

impl Riding<'_> {
    pub fn pose(&self) -> Pose {
        let pose = match self.rider.mode() {
            RiderMode::Gate => self.in_gate(),
            RiderMode::Carve | RiderMode::Hop => self.on_snow(),
            RiderMode::Air => self.airborne(),
            RiderMode::Grind => self.grinding(),
            RiderMode::Tumble => tumble::pose(self.mode_ticks, self.seconds),
        };
        if self.rider.is(Flag::Switch) { pose.mirrored() } else { pose }
    }

    /// Makes something that is to the right into something that is towards the toes.
    fn toewards(&self, rightwards: f32) -> f32 {
        if self.rider.is(Flag::Switch) { -rightwards } else { rightwards }
    }

    /// As they load the start, they sit back and their hands stay on the gate.
    fn in_gate(&self) -> Pose {
        const SITTING_BACK: Vec3 = vec3(-0.05, -0.18, -0.12);
        const HANDS_FORWARD: Vec3 = vec3(0.0, 0.0, 0.25);
        const BOUNCE: Sway = Sway { size: 0.02, radians_per_second: 5.0 };
        let load = real(self.rider.load);
        let hands = key::IN_GATE.hands.map(|hand| hand + HANDS_FORWARD * load);
        let hips = key::IN_GATE.hips + SITTING_BACK * load + Vec3::Y * BOUNCE.at(self.seconds);
        Pose { hips, hands, ..key::IN_GATE }
    }

    fn on_snow(&self) -> Pose {
        /// The share of a celebration that begins while they are still sliding.
        const MOOD_WHILE_SLIDING: f32 = 0.92;
        /// In m/s.
        const FREE_TO_LEAP: Ramp = Ramp { zero_at: 12.0, one_at: 5.0 };

        let at_rest = AT_REST.at(real(self.rider.speed()));
        let mut pose = self.carving();
        pose.blend_towards(&key::STANDING, at_rest);
        pose.blend_towards(&key::LOADED, real(self.rider.load));
        pose.blend_towards(&key::STOMP, self.squash);
        self.look_through_turn(&mut pose);
        if let Some(mood) = self.mood {
            pose.blend_towards(&mood.pose(self.seconds_in_mood), at_rest.max(MOOD_WHILE_SLIDING));
            pose.hop *= FREE_TO_LEAP.at(real(self.rider.speed()));
        }
        pose.blend_towards(&self.saving(), self.wobble);
        pose
    }

    fn carving(&self) -> Pose {
        const TUCK_LOST_TO_TURNING: f32 = 0.85;
        const TURN_BY_EDGE: Ramp = Ramp { zero_at: 0.05, one_at: 0.85 };
        const TOUCH_BY_EDGE: Ramp = Ramp { zero_at: 0.55, one_at: 0.9 };
        /// In m/s. Slower than this, nobody leans far enough to reach.
        const TOUCH_BY_SPEED: Ramp = Ramp { zero_at: 10.0, one_at: 16.0 };
        /// Of the chest towards the snow, for each metre of the spine.
        const LEAN_TO_TOUCH: f32 = 0.27;
        /// Nobody holds one tuck for long.
        const CHANGE_OF_STYLE: Sway = Sway { size: 1.0, radians_per_second: 0.9 };
        const LOOSENING: Ramp = Ramp { zero_at: -0.6, one_at: 0.6 };
        const HAND_DRIFT: Sway = Sway { size: 0.035, radians_per_second: 2.3 };
        const BREATHING: Sway = Sway { size: 0.015, radians_per_second: 3.1 };

        let edge = self.toewards(real(self.rider.edge));
        let turning = TURN_BY_EDGE.at(edge.abs());
        let (turn, inside_hand) = if edge > 0.0 { (&key::TOE_TURN, BACK) } else { (&key::HEEL_TURN, FRONT) };
        let mut pose = key::CRUISE;
        pose.blend_towards(turn, turning);
        if self.rider.is(Flag::Boosting) {
            pose.blend_towards(&key::BOOSTING, 1.0 - TUCK_LOST_TO_TURNING * turning);
        } else if self.rider.held.holds(Button::Tuck) {
            let mut tuck = key::TUCK;
            tuck.blend_towards(&key::LOOSE_TUCK, LOOSENING.at(CHANGE_OF_STYLE.at(self.seconds)));
            pose.blend_towards(&tuck, 1.0 - TUCK_LOST_TO_TURNING * turning);
        }
        let touch = TOUCH_BY_EDGE.at(edge.abs()) * TOUCH_BY_SPEED.at(real(self.rider.speed()));
        pose.touches[inside_hand] = touch;
        pose.spine.x += edge.signum() * touch * LEAN_TO_TOUCH;

        let braking = self.toewards(self.braking);
        pose.blend_towards(if braking > 0.0 { &key::BALANCING } else { &key::HEEL_STOP }, braking.abs());
        self.weave(&mut pose, (1.0 - turning) * (1.0 - braking.abs()));
        pose.hips.y += BREATHING.at(self.seconds);
        pose.hands[FRONT].y -= HAND_DRIFT.leading(self.seconds);
        pose.hands[BACK].y += HAND_DRIFT.at(self.seconds);
        pose
    }

    /// A board is never run dead flat and straight: it rocks from edge to edge under a quiet body, which also shows its
    /// length to a camera behind. `share` is from 0 to 1.
    fn weave(&self, pose: &mut Pose, share: f32) {
        // In radians.
        const MEAN_YAW: f32 = -0.12;
        const YAW: Sway = Sway { size: 0.13, radians_per_second: 2.6 };
        const ROLL: Sway = Sway { size: 0.1, ..YAW };

        let yaw = (MEAN_YAW + YAW.at(self.seconds)) * share;
        let roll = -ROLL.leading(self.seconds) * share;
        pose.tweak += vec3(0.0, yaw, roll);
        pose.twist += yaw;
        pose.spine.x += roll;
    }

    /// The steering comes before the edge that it sets, so the head and the shoulders are round before the board is.
    fn look_through_turn(&self, pose: &mut Pose) {
        // In radians.
        const GAZE_BY_STEERING: f32 = 0.4;
        const TWIST_BY_STEERING: f32 = 0.15;
        let steering = self.toewards(real(self.rider.held.steer()));
        pose.gaze = gaze_along_travel(FRAC_PI_2 + self.toewards(self.board_yaw)) - steering * GAZE_BY_STEERING;
        pose.twist -= steering * TWIST_BY_STEERING;
    }

    /// The arms windmill, and the board fishtails.
    fn saving(&self) -> Pose {
        const WINDMILL: Sway = Sway { size: 0.4, radians_per_second: 13.0 };
        const FISHTAIL: Sway = Sway { size: 0.42, radians_per_second: 10.0 };
        const ROLL_PER_FISHTAIL: f32 = 0.6;

        let circle = vec3(0.6, 0.0, 0.8) * WINDMILL.leading(self.seconds) + Vec3::Y * WINDMILL.at(self.seconds);
        let fishtail = FISHTAIL.at(self.seconds);
        let mut pose = key::OFF_BALANCE;
        pose.hands[FRONT] += circle;
        pose.hands[BACK] -= circle;
        pose.tweak += vec3(0.0, fishtail, FISHTAIL.leading(self.seconds) * ROLL_PER_FISHTAIL);
        pose.twist += fishtail;
        pose
    }

    fn airborne(&self) -> Pose {
        /// By seconds since the pop.
        const STRETCHED: Ramp = Ramp { zero_at: 0.24, one_at: 0.11 };
        /// By seconds until the landing.
        const SPOTTING: Ramp = Ramp { zero_at: 0.32, one_at: 0.15 };

        let rider = self.rider;
        if let Some(grab) = rider.flight.grab().filter(|_| rider.held.holds(Button::Grab)) {
            return match grab {
                Grab::Indy => key::INDY,
                Grab::Weddle => key::WEDDLE,
                Grab::Melon => key::MELON,
                Grab::Nose => key::NOSE_GRAB,
                Grab::Tail => key::TAIL_GRAB,
            };
        }
        let spotting = SPOTTING.at(self.seconds_to_landing());
        let mut pose = key::AIRBORNE;
        pose.blend_towards(&key::SPOTTING, spotting);
        if rider.flight.popped() {
            pose.blend_towards(&key::POP, STRETCHED.at(self.mode_ticks / TICK_RATE as f32));
        }
        self.lead_spin(&mut pose, spotting);
        pose
    }

    /// The head and the shoulders wind into a spin, until the eyes go to the landing.
    fn lead_spin(&self, pose: &mut Pose, spotting: f32) {
        /// In radians a second.
        const SPINNING: Ramp = Ramp { zero_at: 1.5, one_at: 6.0 };
        // In radians, to the side of the spin.
        const GAZE_INTO_SPIN: f32 = 1.3;
        const TWIST_PER_GAZE: f32 = 0.42;

        let spin_rate = self.toewards(self.spin_rate);
        let winding = SPINNING.at(spin_rate.abs()) * (1.0 - spotting);
        let landing = gaze_along_travel(wrap_angle(FRAC_PI_2 + self.toewards(radians(self.rider.flight.spin))));
        pose.gaze = landing * (1.0 - winding) - spin_rate.signum() * GAZE_INTO_SPIN * winding;
        pose.twist = pose.gaze * TWIST_PER_GAZE;
    }

    /// If the snow below goes on as it lies.
    fn seconds_to_landing(&self) -> f32 {
        let gravity = real(GRAVITY);
        let normal = vector(self.rider.footing.normal());
        let rising = vector(self.rider.velocity).dot(normal) / normal.y;
        (rising + (rising * rising + 2.0 * gravity * real(self.rider.clearance()).max(0.0)).sqrt()) / gravity
    }

    /// The arms see-saw against the lean.
    fn grinding(&self) -> Pose {
        const CROUCH_PER_LOAD: f32 = 0.6;
        const HANDS_PER_LEAN: f32 = 0.4;
        let mut pose = key::BALANCING;
        pose.blend_towards(&key::LOADED, real(self.rider.load) * CROUCH_PER_LOAD);
        let see_saw = real(self.rider.grind.lean) * HANDS_PER_LEAN;
        pose.hands[FRONT].y += see_saw;
        pose.hands[BACK].y -= see_saw;
        pose.gaze = gaze_along_travel(wrap_angle(FRAC_PI_2 + self.toewards(self.board_yaw)));
        pose
    }
}

/// As far as the head turns towards the way of travel, which is at some angle from the toes towards the nose.
fn gaze_along_travel(travel: f32) -> f32 {
    /// The eyes do the rest.
    const SHARE: f32 = 0.83;
    const FURTHEST: f32 = 1.6;
    (travel * SHARE).clamp(-FURTHEST, FURTHEST)
}

//! The body's weight: each part follows the wanted pose on a spring of its own.
//!
//! The head's is the quickest, then the shoulders' and then the hips', so a turn runs down the body. The arms swing
//! past their mark. Whatever the wanted pose does, as when a rollback changes it, no part jumps.

use super::Pose;
use crate::math::Smoothing;
use glam::{FloatExt, Vec3};

/// Each spring's natural frequency, in radians a second.
const FREQUENCIES: Pose = Pose {
    hips: Vec3::splat(19.0),
    spine: Vec3::splat(13.0),
    hip_twist: 7.5,
    twist: 11.5,
    gaze: 17.0,
    nod: 13.0,
    hands: [Vec3::splat(14.0); 2],
    grips: [24.0; 2],
    touches: [13.0; 2],
    tweak: Vec3::splat(17.0),
    hop: 30.0,
};
/// Under 1, a spring overshoots.
const DAMPING_RATIOS: Pose = Pose {
    hips: Vec3::splat(0.6),
    spine: Vec3::splat(0.7),
    hip_twist: 0.9,
    twist: 0.8,
    gaze: 1.0,
    nod: 0.6,
    hands: [Vec3::splat(0.6); 2],
    grips: [1.0; 2],
    touches: [1.0; 2],
    tweak: Vec3::splat(0.75),
    hop: 1.0,
};
/// A hand that goes for the board is quick and sure.
const GRIPPING_FREQUENCY: f32 = 21.0;
const GRIPPING_DAMPING_RATIO: f32 = 0.85;
/// In seconds. A frame is cut into steps no longer than this, which keeps the stiffest spring stable.
const LONGEST_STEP: f32 = 1.0 / 110.0;
/// After this many seconds every spring has settled.
const LONGEST_FRAME: f32 = 0.5;

#[derive(Clone, Default)]
pub(super) struct SprungPose {
    pub pose: Pose,
    /// Of each channel, per second.
    velocity: Pose,
}

impl SprungPose {
    pub fn follow(&mut self, wanted: &Pose, smoothing: Smoothing) {
        if smoothing.snap || smoothing.seconds > LONGEST_FRAME {
            *self = Self { pose: *wanted, velocity: Pose::default() };
            return;
        }
        let mut frequencies = FREQUENCIES;
        let mut ratios = DAMPING_RATIOS;
        for (hand, grip) in wanted.grips.into_iter().enumerate() {
            frequencies.hands[hand] = Vec3::splat(FREQUENCIES.hands[hand].x.lerp(GRIPPING_FREQUENCY, grip));
            ratios.hands[hand] = Vec3::splat(DAMPING_RATIOS.hands[hand].x.lerp(GRIPPING_DAMPING_RATIO, grip));
        }

        let steps = (smoothing.seconds / LONGEST_STEP).ceil();
        let step = smoothing.seconds / steps;
        let moving = self.pose.channels_mut().iter_mut().zip(self.velocity.channels_mut());
        for (channel, (value, velocity)) in moving.enumerate() {
            let frequency = frequencies.channels()[channel];
            let damping = 2.0 * ratios.channels()[channel] * frequency;
            for _ in 0..steps as u32 {
                *velocity +=
                    ((wanted.channels()[channel] - *value) * frequency * frequency - *velocity * damping) * step;
                *value += *velocity * step;
            }
        }
    }

    /// The board has stopped falling, and the body has yet to: `speed` is in m/s.
    pub fn jolt(&mut self, speed: f32) {
        /// Radians a second of the head, for each m/s.
        const NOD: f32 = 1.6;
        self.velocity.hips.y -= speed;
        self.velocity.nod += speed * NOD;
        for hand in &mut self.velocity.hands {
            hand.y -= speed;
        }
    }
}

//! What somebody does who has stopped riding: each mood is a movement that goes round and round.
//!
//! They face the way that their toes point. Moments are in seconds.

use super::Pose;
use super::key_poses::{CRUISE, STANDING};
use super::pose::{FRONT, Keyframe, Sway, keyframe};
use glam::{Vec3, vec3};
use powderline_sim::{Ending, Race};

/// How somebody who has stopped riding feels about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    /// They look round.
    Idle,
    /// They pump a fist and clap.
    Pleased,
    /// They leap, with both arms up.
    Triumphant,
    /// They clutch their helmet, and hang their head.
    Dejected,
}

/// Both hands, alike to either side.
const fn both(front: Vec3) -> [Vec3; 2] {
    [front, vec3(front.x, front.y, -front.z)]
}

const ARMS_ALOFT: Pose = Pose {
    hips: vec3(0.02, 0.94, 0.0),
    spine: vec3(-0.16, 1.0, 0.0),
    nod: -0.35,
    hands: both(vec3(0.0, 1.9, 0.62)),
    ..STANDING
};
const FISTS_IN: Pose = Pose {
    hips: vec3(-0.12, 0.78, 0.0),
    spine: vec3(0.15, 1.0, 0.0),
    nod: -0.15,
    hands: both(vec3(0.2, 1.3, 0.42)),
    ..STANDING
};
const WOUND_UP: Pose =
    Pose { hips: vec3(-0.22, 0.58, 0.0), spine: vec3(0.65, 1.0, 0.0), hands: both(vec3(-0.1, 0.5, 0.46)), ..STANDING };
const LEAPING: Pose = Pose { hips: vec3(0.06, 0.7, 0.0), hands: both(vec3(0.0, 1.62, 0.6)), hop: 0.68, ..ARMS_ALOFT };
const FIST_UP: Pose = Pose {
    hips: vec3(-0.02, 0.93, 0.05),
    spine: vec3(-0.05, 1.0, -0.16),
    twist: -0.15,
    gaze: 0.25,
    nod: -0.3,
    hands: [vec3(0.14, 1.95, 0.34), vec3(0.06, 0.9, -0.36)],
    ..STANDING
};
const FIST_DOWN: Pose = Pose {
    hips: vec3(-0.13, 0.8, 0.0),
    spine: vec3(0.3, 1.0, 0.08),
    twist: 0.2,
    hands: [vec3(0.36, 1.16, 0.3), vec3(0.04, 0.8, -0.4)],
    ..STANDING
};
const CLAP_OPEN: Pose = Pose { gaze: -0.4, hands: both(vec3(0.4, 1.2, 0.26)), ..STANDING };
const CLAP_SHUT: Pose = Pose { hips: vec3(-0.06, 0.91, 0.0), hands: both(vec3(0.44, 1.2, 0.055)), ..CLAP_OPEN };
const CLUTCHING: Pose = Pose { nod: -0.25, hands: both(vec3(0.04, 1.68, 0.25)), ..STANDING };
const SLUMPED: Pose = Pose {
    hips: vec3(-0.16, 0.86, 0.0),
    spine: vec3(0.75, 1.0, 0.0),
    nod: 0.6,
    hands: both(vec3(0.22, 0.58, 0.3)),
    ..STANDING
};

const TRIUMPH: [Keyframe; 12] = [
    keyframe(0.0, ARMS_ALOFT),
    keyframe(0.7, ARMS_ALOFT),
    keyframe(0.95, FISTS_IN),
    keyframe(1.15, ARMS_ALOFT),
    keyframe(1.4, FISTS_IN),
    keyframe(1.6, ARMS_ALOFT),
    keyframe(2.05, WOUND_UP),
    keyframe(2.2, Pose { hop: 0.3, ..ARMS_ALOFT }),
    keyframe(2.45, LEAPING),
    keyframe(2.72, ARMS_ALOFT),
    keyframe(2.9, FISTS_IN),
    keyframe(3.25, ARMS_ALOFT),
];
const PLEASURE: [Keyframe; 15] = [
    keyframe(0.0, FIST_UP),
    keyframe(0.6, FIST_UP),
    keyframe(0.9, FIST_DOWN),
    keyframe(1.15, FIST_UP),
    keyframe(1.7, FIST_UP),
    keyframe(2.2, CLAP_OPEN),
    keyframe(2.38, CLAP_SHUT),
    keyframe(2.58, CLAP_OPEN),
    keyframe(2.76, CLAP_SHUT),
    keyframe(2.96, CLAP_OPEN),
    keyframe(3.15, CLAP_SHUT),
    keyframe(3.7, STANDING),
    keyframe(4.6, Pose { gaze: 0.6, ..STANDING }),
    keyframe(5.0, FIST_DOWN),
    keyframe(5.3, FIST_UP),
];
const DEJECTION: [Keyframe; 7] = [
    keyframe(0.0, CLUTCHING),
    keyframe(1.6, CLUTCHING),
    keyframe(2.3, SLUMPED),
    keyframe(2.8, Pose { gaze: 0.4, ..SLUMPED }),
    keyframe(3.3, Pose { gaze: -0.4, ..SLUMPED }),
    keyframe(5.0, SLUMPED),
    keyframe(6.0, CLUTCHING),
];

impl Mood {
    /// Of the rider in `seat`, once their run has ended.
    pub fn after_run(race: &Race, seat: usize) -> Option<Self> {
        let (ending, _time) = race.runs()[seat].ending()?;
        if !matches!(ending, Ending::Finished | Ending::Survived) {
            return Some(Self::Dejected);
        }
        Some(if race.standings()[0] == seat { Self::Triumphant } else { Self::Pleased })
    }

    pub(super) fn pose(self, seconds: f32) -> Pose {
        const LOOKING_ROUND: Sway = Sway { size: 0.7, radians_per_second: 0.5 };
        const SHIFTING_WEIGHT: Sway = Sway { size: 0.035, radians_per_second: 1.1 };
        /// The chest leans against the hips.
        const LEAN_PER_SHIFT: f32 = -2.0;

        let looped = |movement: &[Keyframe]| Pose::during(movement, seconds % movement[movement.len() - 1].at);
        let mut pose = match self {
            Self::Idle => Pose { gaze: LOOKING_ROUND.at(seconds), ..STANDING },
            Self::Pleased => looped(&PLEASURE),
            Self::Triumphant => looped(&TRIUMPH),
            Self::Dejected => looped(&DEJECTION),
        };
        pose.hips.z += SHIFTING_WEIGHT.at(seconds);
        pose.spine.z += SHIFTING_WEIGHT.at(seconds) * LEAN_PER_SHIFT;
        pose
    }
}

impl Pose {
    /// Upright and open, so that all that they wear can be seen.
    pub(super) fn showing_off() -> Self {
        let hands = [vec3(-0.05, 0.92, 0.56), vec3(0.22, 0.88, -0.5)];
        Self { hips: vec3(-0.07, 0.89, 0.0), spine: vec3(0.1, 1.0, 0.05), twist: 0.3, gaze: 0.7, hands, ..CRUISE }
    }

    /// Somebody who has stopped to look at the view, and now and then waves.
    pub fn waiting(seconds: f32) -> Self {
        /// The hand goes up while this is over the threshold.
        const URGE_TO_WAVE: Sway = Sway { size: 4.0, radians_per_second: 0.5 };
        const THRESHOLD: f32 = 2.5;
        const RAISED_HAND: Vec3 = vec3(0.12, 1.85, 0.5);
        /// On its way up, it swings out by this many metres to clear the shoulder.
        const SWING: f32 = 0.3;
        const WAVE: Sway = Sway { size: 0.15, radians_per_second: 8.0 };

        let mut pose = Mood::Idle.pose(seconds);
        let raised = (URGE_TO_WAVE.at(seconds) - THRESHOLD).clamp(0.0, 1.0);
        pose.hands[FRONT] = pose.hands[FRONT].lerp(RAISED_HAND + Vec3::Z * WAVE.at(seconds), raised);
        pose.hands[FRONT].x += SWING * 4.0 * raised * (1.0 - raised);
        pose
    }
}

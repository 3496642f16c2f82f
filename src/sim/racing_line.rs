//! What any ground says about the quick way down it.

use crate::tuning::UNLIMITED_SPEED;
use crate::{Fx, Interval, LaneSample, fx};

/// Which way to take where the run forks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForkWay {
    /// The way that needs only steering. It is the run's middle.
    Safe,
    /// The quicker way, which costs more to get wrong.
    Bold,
}

/// The quick line at one progress, and what lies ahead on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RacingLine {
    /// Where it lies, as a [`TrackPosition`](crate::TrackPosition) gives it.
    pub offset: Fx,
    /// The angle in which it runs.
    pub forward: Fx,
    /// The progress made in a metre along it, and the metres square to it that one of offset makes. It is under 1
    /// where progress is the distance down and the line slants.
    pub foreshortening: Fx,
    /// Metres from it to the way's left edge, which are negative, and to its right edge.
    pub room: Interval,
    /// One over the radius; positive turns right.
    pub curvature: Fx,
    /// The highest speed from which the brake still makes every corner ahead, in m/s.
    pub safe_speed: Fx,
    /// The progress at which it next curves; far ahead if it never does.
    pub next_bend: Fx,
    /// The same for the next lip that it runs off.
    pub next_lip: Fx,
    /// Whether what follows that lip must be jumped.
    pub lip_is_gap: bool,
}

impl RacingLine {
    /// The middle of a run that has no bends and no lips.
    pub fn straight(progress: Fx, forward: Fx, half_width: Fx) -> Self {
        let never = progress + fx!(1000);
        let lane = LaneSample {
            half_width,
            fence: half_width,
            curvature: Fx::ZERO,
            safe_speed: UNLIMITED_SPEED,
            next_bend: never,
            next_lip: never,
        };
        Self::down_lane(lane, forward)
    }

    /// The middle of a lane.
    pub fn down_lane(lane: LaneSample, forward: Fx) -> Self {
        Self {
            offset: Fx::ZERO,
            forward,
            foreshortening: Fx::ONE,
            room: Interval { from: -lane.half_width, to: lane.half_width },
            curvature: lane.curvature,
            safe_speed: lane.safe_speed,
            next_bend: lane.next_bend,
            next_lip: lane.next_lip,
            lip_is_gap: false,
        }
    }

    /// How many metres to the right of the line a track's `offset` lies.
    #[inline]
    pub fn aside(&self, offset: Fx) -> Fx {
        (offset - self.offset) * self.foreshortening
    }

    /// The track's offsets of the way's left and right edges.
    pub fn edges(&self) -> Interval {
        let offset = |metres: Fx| self.offset + metres / self.foreshortening;
        Interval { from: offset(self.room.from), to: offset(self.room.to) }
    }
}

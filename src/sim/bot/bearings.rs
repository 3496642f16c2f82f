//! Where a bot is, against the racing line of the way that it is taking.

use crate::{ForkWay, Fx, Ground, RacingLine, Rider, TrackPosition, Vec2, fx};

/// A slower rider than this, in m/s, plans as if at this pace.
const LEAST_PACE: Fx = fx!(4);

/// A rider's place and motion in the racing line's own terms, which are the same on every ground.
#[derive(Clone, Copy)]
pub(super) struct Bearings<'a> {
    pub ground: &'a dyn Ground,
    pub way: ForkWay,
    pub progress: Fx,
    /// The racing line there.
    pub line: RacingLine,
    /// Metres to the right of it.
    pub aside: Fx,
    /// Metres a second along it.
    pub pace: Fx,
    /// Metres a second to its right.
    pub drifting: Fx,
}

impl<'a> Bearings<'a> {
    pub fn new(rider: &Rider, ground: &'a dyn Ground, here: TrackPosition, way: ForkWay) -> Self {
        let line = ground.racing_line(here.progress, way);
        let forward = line.forward.direction();
        Self {
            ground,
            way,
            progress: here.progress,
            line,
            aside: line.aside(here.offset),
            pace: rider.velocity.level().dot(forward).max(LEAST_PACE),
            drifting: rider.velocity.level().dot(forward.right()),
        }
    }

    /// The progress that will have been reached in `seconds`.
    pub fn progress_in(&self, seconds: Fx) -> Fx {
        self.progress + self.pace * self.line.foreshortening * seconds
    }

    pub fn seconds_to(&self, progress: Fx) -> Fx {
        (progress - self.progress) / (self.pace * self.line.foreshortening)
    }

    pub fn line_in(&self, seconds: Fx) -> RacingLine {
        self.ground.racing_line(self.progress_in(seconds), self.way)
    }

    /// The point that is `aside` of the line, `seconds` ahead.
    pub fn point_in(&self, seconds: Fx, aside: Fx) -> Vec2 {
        let line = self.line_in(seconds);
        self.ground.point(self.progress_in(seconds), line.offset + aside / line.foreshortening)
    }

    /// How many seconds ahead a point lies, and how many metres to the right of the line.
    pub fn locate(&self, at: Vec2) -> (Fx, Fx) {
        let track = self.ground.track(at);
        (self.seconds_to(track.progress), self.ground.racing_line(track.progress, self.way).aside(track.offset))
    }

    /// Metres by which the rider is outside their way; negative inside it.
    pub fn off_way(&self) -> Fx {
        (self.line.room.from - self.aside).max(self.aside - self.line.room.to)
    }
}

//! What can be seen of a rider, in terms that outlast any change of physics.

use super::{Flag, Rider, RiderMode};
use crate::ground::MAX_METRES;
use crate::tuning::{TICK_RATE, TUMBLE_TICKS};
use crate::{Button, Fx, Ground, Input, SnowSample, Vec3};
use bytemuck::{Contiguous, Zeroable};

/// A rider as they are drawn. Replays store these numbers, so their meanings and their scales are fixed.
///
/// The place is in the run's own coordinates and above its snow, so that a pose stays on ground that has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pose {
    pub progress: i32,
    pub offset: i32,
    pub clearance: i16,
    /// The board's angle from the course.
    pub turn: i16,
    pub flip: i16,
    pub edge: i8,
    /// How much of a tumble is done.
    pub tumbled: i16,
    /// 0 in the gate, then carving, hopping, in the air, on a rail and tumbling.
    pub mode: u8,
    /// 0, or a [`Grab`](super::Grab).
    pub grab: u8,
    pub flags: u8,
}

/// How one kind of measure is made a whole number.
struct Scale {
    steps_per_unit: i32,
    /// The most units to either side of zero.
    limit: i32,
}

/// Metres a second that no rider can reach.
const MAX_SPEED: i32 = 150;

const PLACE: Scale = Scale { steps_per_unit: 32, limit: MAX_METRES };
const CLEARANCE: Scale = Scale { steps_per_unit: 32, limit: 1000 };
const ANGLE: Scale = Scale { steps_per_unit: 128, limit: 100 };
const EDGE: Scale = Scale { steps_per_unit: 8, limit: 1 };
const TUMBLE: Scale = Scale { steps_per_unit: 64, limit: 2 };

const TUCK_FLAG: u8 = 1;
const BRAKE_FLAG: u8 = 2;
const SWITCH_FLAG: u8 = 4;
const BOOST_FLAG: u8 = 8;

impl Pose {
    /// How far down the run it is.
    pub fn metres(&self) -> Fx {
        Fx::ratio(self.progress, PLACE.steps_per_unit)
    }

    /// Whether a stored pose is safe to show.
    pub fn is_sound(&self) -> bool {
        PLACE.holds(self.progress)
            && PLACE.holds(self.offset)
            && CLEARANCE.holds(self.clearance)
            && ANGLE.holds(self.turn)
            && ANGLE.holds(self.flip)
            && EDGE.holds(self.edge)
            && TUMBLE.holds(self.tumbled)
    }
}

impl Scale {
    fn steps(&self, value: Fx) -> i32 {
        (value.within(Fx::int(self.limit)) * self.steps_per_unit).round()
    }

    fn holds(&self, steps: impl Into<i32>) -> bool {
        steps.into().unsigned_abs() <= (self.limit * self.steps_per_unit).unsigned_abs()
    }

    /// The measure that is `share` of the way between two counts of steps.
    fn mix<Steps: Into<i32>>(&self, share: Fx, from: Steps, to: Steps) -> Fx {
        share.mix(Fx::ratio(from.into(), self.steps_per_unit), Fx::ratio(to.into(), self.steps_per_unit))
    }
}

impl Rider {
    pub(crate) fn pose(&self, ground: &dyn Ground) -> Pose {
        let track = ground.track(self.position.level());
        let in_air = self.mode() == RiderMode::Air;
        let turn = match self.mode() {
            RiderMode::Air => self.flight.spin,
            RiderMode::Grind => self.grind.yaw,
            RiderMode::Tumble => Fx::ZERO,
            RiderMode::Gate | RiderMode::Carve | RiderMode::Hop => self.skid,
        };
        let flip = if in_air { self.flight.flip } else { Fx::ZERO };
        let tumble_ticks = if self.mode() == RiderMode::Tumble { self.mode_ticks } else { 0 };
        let grab = self.flight.grab().filter(|_| in_air && self.held.holds(Button::Grab));
        let flag = |bit: u8, is_set: bool| if is_set { bit } else { 0 };
        Pose {
            progress: PLACE.steps(track.progress),
            offset: PLACE.steps(track.offset),
            clearance: CLEARANCE.steps(self.clearance()) as i16,
            turn: ANGLE.steps(turn) as i16,
            flip: ANGLE.steps(flip) as i16,
            edge: EDGE.steps(self.edge) as i8,
            tumbled: TUMBLE.steps(Fx::ratio(tumble_ticks as i32, TUMBLE_TICKS as i32)) as i16,
            mode: self.mode,
            grab: grab.map_or(0, Contiguous::into_integer),
            flags: flag(TUCK_FLAG, self.held.holds(Button::Tuck))
                | flag(BRAKE_FLAG, self.held.holds(Button::Brake))
                | flag(SWITCH_FLAG, self.is(Flag::Switch))
                | flag(BOOST_FLAG, self.is(Flag::Boosting)),
        }
    }

    /// A rider to draw, never to step: `share` of the way between two poses that are `ticks` apart.
    /// Their progress comes with them.
    pub(crate) fn posed(ground: &dyn Ground, from: &Pose, to: &Pose, share: Fx, ticks: u32) -> (Self, Fx) {
        let [start, end] = [Fx::ZERO, Fx::ONE].map(|share| place_between(ground, from, to, share).0);
        let velocity = (end - start) * (TICK_RATE / ticks as i32);
        let limit = Fx::int(MAX_SPEED);
        let (mut position, footing) = place_between(ground, from, to, share);
        // A flight does not follow the cliffs and bumps that pass beneath it.
        if [from.mode, to.mode].contains(&RiderMode::Air.into_integer()) {
            position.y = share.mix(start.y, end.y).max(footing.height);
        }
        let mut rider = Self {
            position,
            footing,
            velocity: Vec3::new(velocity.x.within(limit), velocity.y.within(limit), velocity.z.within(limit)),
            ..Self::zeroed()
        };
        rider.course = if rider.speed() > Fx::ONE {
            rider.velocity.level().angle()
        } else {
            ground.track(position.level()).forward
        };
        rider.take_posture(from, to, share);
        (rider, PLACE.mix(share, from.progress, to.progress))
    }

    fn take_posture(&mut self, from: &Pose, to: &Pose, share: Fx) {
        // Angles start again from zero with each mode, so they are not mixed across a change of it.
        let share_in_mode = if from.mode == to.mode { share } else { Fx::ZERO };
        let turn = ANGLE.mix(share_in_mode, from.turn, to.turn);
        self.skid = turn.wrapped();
        self.flight.spin = turn;
        self.grind.yaw = turn;
        self.flight.flip = ANGLE.mix(share_in_mode, from.flip, to.flip);
        self.edge = EDGE.mix(share, from.edge, to.edge);
        let tumbled = TUMBLE.mix(share_in_mode, from.tumbled, to.tumbled).unit();
        self.mode_ticks = (tumbled * TUMBLE_TICKS as i32).round() as u32;
        self.mode = from.mode;
        self.flight.grab = from.grab;
        self.held = Input::NONE
            .with(Button::Tuck, from.flags & TUCK_FLAG != 0)
            .with(Button::Brake, from.flags & BRAKE_FLAG != 0)
            .with(Button::Grab, self.flight.grab().is_some());
        self.set(Flag::Switch, from.flags & SWITCH_FLAG != 0);
        self.set(Flag::Boosting, from.flags & BOOST_FLAG != 0);
    }
}

/// The position that is `share` of the way between two poses, and the snow below it.
fn place_between(ground: &dyn Ground, from: &Pose, to: &Pose, share: Fx) -> (Vec3, SnowSample) {
    let at = ground.point(PLACE.mix(share, from.progress, to.progress), PLACE.mix(share, from.offset, to.offset));
    let footing = ground.patch(at);
    let clearance = CLEARANCE.mix(share, from.clearance, to.clearance).max(Fx::ZERO);
    (at.at_height(footing.height + clearance), footing)
}

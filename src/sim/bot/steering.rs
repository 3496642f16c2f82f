//! The controls with which a bot follows the line that it has picked.

use super::{Bearings, Habits, Line};
use crate::tuning::*;
use crate::{Button, Fx, Ground, Input, Rider, fx};

/// Per second, the share of the way to its place that it means to cover.
const EAGERNESS: Fx = fx!(2.2);
/// Per second, the share of the sideways speed that it lacks that it asks of the edge.
const RESPONSE: i32 = 5;
/// The most sideways speed that it uses, in m/s: less than a fence forgives.
const SIDESTEP: Fx = fx!(7.5);
/// The edge answers a moment late, so the line is read this many seconds ahead.
const EDGE_LAG: Fx = fx!(0.1);
/// It boosts only while it is this many m/s under the speed that the next corner allows.
const ROOM_TO_BOOST: Fx = fx!(6);

/// The sideways acceleration that takes a rider who is `drifting` to the right towards a place `away`.
pub(super) fn sidestep(away: Fx, drifting: Fx, pace: Fx) -> Fx {
    ((away * EAGERNESS).within(SIDESTEP.min(pace / 2)) - drifting) * RESPONSE
}

/// The steering, tuck and brake that make for `line`: the curve's own turn, less what the hill gives,
/// and then the move across.
pub(super) fn follow(rider: &Rider, bearings: &Bearings, line: &Line, habits: &Habits) -> Input {
    let &Bearings { pace, aside, drifting, .. } = bearings;
    let ahead = bearings.line_in(EDGE_LAG);
    let speed = rider.speed().max(fx!(3));
    let curve = pace.squared() * ahead.curvature / (Fx::ONE - ahead.curvature * aside).max(Fx::HALF);
    let hill = -rider.footing.lie.dot(rider.course.direction().right()) * GRAVITY * rider.footing.gravity;
    let snow = rider.snow();
    let across = sidestep(line.aim - aside, drifting, pace).within(snow.grip * fx!(0.7));
    let wanted = (curve - hill + across).within(snow.grip);

    let upright = speed * (TURN_RATE * Fx::TAU).min(speed / TURN_RADIUS) * snow.steering;
    let limit = ahead.safe_speed * habits.daring * rider.catch_up_grip().sqrt();
    // Once on, the brake stays on for a moment: a flutter would hush a crowd for nothing.
    let brake_above = if rider.held.holds(Button::Brake) { limit - Fx::ONE } else { limit };
    let braking = speed > brake_above || line.blocked();
    let tucked = !braking && wanted.abs() < upright * TUCK_STEERING && speed < limit - Fx::ONE;
    let full_edge = if tucked { upright * TUCK_STEERING } else { upright };
    let boosting = speed < limit - ROOM_TO_BOOST && !line.blocked() && rider.tricks.boost > Fx::ZERO;
    Input::NONE
        .steering((wanted / full_edge * Input::STEER_STEPS).round())
        .with(Button::Tuck, tucked)
        .with(Button::Brake, braking)
        .with(Button::Boost, boosting)
}

/// Seconds of air left. The ground changes under a jump, so the flight is played out over it.
pub(super) fn time_to_land(rider: &Rider, ground: &dyn Ground) -> Fx {
    const STEPS_A_SECOND: i32 = 10;
    const LONGEST: i32 = 5 * STEPS_A_SECOND;
    let airborne = |seconds: Fx| {
        let at = rider.position + rider.velocity * seconds;
        at.y - GRAVITY * seconds.squared() / 2 > ground.patch(at.level()).height
    };
    let times = (1..LONGEST).map(|step| Fx::ratio(step, STEPS_A_SECOND));
    times.take_while(|&seconds| airborne(seconds)).last().unwrap_or_default()
}

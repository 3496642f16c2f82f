//! Catching a rail, balancing along it and leaving it.

use super::{LandingGrade, Rider, RiderMode, Trick, air, collision, trick};
use crate::event::EventWriter;
use crate::tuning::*;
use crate::{Area, EventKind, Feature, Fx, Ground, Vec3, degrees, fx};
use bytemuck::{Pod, Zeroable};

/// A board that comes down further round than this slides the rail sideways.
const BOARDSLIDE_ANGLE: Fx = degrees!(35);
/// What a boardslide pays, against a straight grind.
const BOARDSLIDE_BONUS: Fx = fx!(1.3);
/// Nobody lands dead centre: this much lean is always there to be minded.
const LEAST_LEAN: Fx = fx!(0.16);
/// A rider who leaves the rail with less lean than this has done it perfectly.
const PERFECT_LEAN: Fx = fx!(0.3);
/// A grind is paid for no longer than this.
const PAID_TICKS: u32 = ticks(2000);

/// One ride along a rail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Grind {
    /// The rail's lower end.
    end: Vec3,
    /// The unit vector down the rail.
    along: Vec3,
    /// The lean to the right. At -1 or 1 the rider falls; steering the other way corrects it.
    pub lean: Fx,
    /// The board's angle to the rail: none, or a quarter turn either way.
    pub yaw: Fx,
}

impl Grind {}

/// Puts a board that has just met a rail on it.
pub(super) fn catch(rider: &mut Rider, from: Vec3, ground: &dyn Ground, events: &mut EventWriter) {
    if matches!(rider.mode(), RiderMode::Grind | RiderMode::Tumble) {
        return;
    }
    let mut met = None;
    ground.features(Area::spanning(from.level(), rider.position.level()), &mut |feature| {
        if feature.kind.is_rail() && met.is_none() {
            met = meets(rider, from, feature).map(|offset| (*feature, offset));
        }
    });
    let Some((rail, offset)) = met else { return };
    let along = (rail.end - rail.start).normalized().unwrap_or_default();
    if (rider.course - along.level().angle()).wrapped().abs() > RAIL_ANGLE {
        return collision::trip(rider, events);
    }
    let mut yaw = Fx::ZERO;
    if rider.mode() == RiderMode::Air {
        let spin = (rider.flight.spin * 2).wrapped() / 2;
        if air::touch_down(rider, true, events) == LandingGrade::Wipeout {
            return;
        }
        yaw = if spin.abs() > BOARDSLIDE_ANGLE { fx!(0.25) * spin.sign() } else { Fx::ZERO };
    }
    let side = if offset < Fx::ZERO { -1 } else { 1 };
    rider.grind = Grind { end: rail.end, along, lean: (LEAST_LEAN + offset.abs() / 5) * side, yaw };
    rider.velocity = along * rider.velocity.dot(along).max(SKATE_SPEED);
    rider.position.y = top(&rider.grind, rider.position).y;
    rider.skid = Fx::ZERO;
    rider.enter(RiderMode::Grind);
    events.emit(EventKind::Rail);
}

/// How far to the right of the rail the board is, if this tick brought it onto the rail.
fn meets(rider: &Rider, from: Vec3, rail: &Feature) -> Option<Fx> {
    let reach = if rider.mode() == RiderMode::Air { RAIL_CATCH } else { RAIL_RIDE_ON };
    if !Area::spanning(rail.start.level(), rail.end.level()).grown(reach).holds(rider.position.level()) {
        return None;
    }
    let span = rail.end - rail.start;
    let length = span.level().length();
    let direction = span.level().normalized()?;
    let inside = |board: Vec3| {
        let relative = (board - rail.start).level();
        let along = relative.dot(direction);
        let offset = relative.dot(direction.right());
        let above = board.y - (rail.start.y + span.y * along / length);
        (along >= Fx::ZERO && along < length - fx!(2) && offset.abs() <= reach && above <= fx!(0.05)).then_some(offset)
    };
    // Only entering counts, or a rider who has just fallen off would be caught again.
    inside(rider.position).filter(|_| inside(from).is_none())
}

/// One tick on the rail.
pub(super) fn grind(rider: &mut Rider, events: &mut EventWriter) {
    let Grind { end, along, lean, .. } = rider.grind;
    let speed = rider.velocity.dot(along);
    let pull = -along.y * GRAVITY * rider.footing.gravity - rider.air_resistance(speed, true);
    rider.velocity = along * (speed + pull / TICK_RATE).max(SKATE_SPEED);
    rider.position += (top(&rider.grind, rider.position) - rider.position) / 3;
    rider.grind.lean += (lean * RAIL_TOPPLE + rider.edge * RAIL_CORRECTION) / TICK_RATE;

    if rider.grind.lean.abs() >= Fx::ONE {
        let aside = along.level().right() * (2 * lean.sign());
        rider.velocity = rider.velocity * RAIL_FALL_KEEP + aside.at_height(Fx::ZERO);
        rider.position.y = top(&rider.grind, rider.position).y;
        rider.enter(RiderMode::Hop);
        events.emit(EventKind::Slip);
    } else if (end - rider.position).dot(along) <= Fx::ZERO {
        leave(rider, events);
    }
}

/// Leaves the rail in good order, at its end or by a jump, and is paid for the time on it.
pub(super) fn leave(rider: &mut Rider, events: &mut EventWriter) {
    let sideways = rider.grind.yaw != Fx::ZERO;
    let seconds = Fx::ratio(rider.mode_ticks.min(PAID_TICKS) as i32, TICK_RATE);
    let points = seconds * GRIND_POINTS as i32 * if sideways { BOARDSLIDE_BONUS } else { Fx::ONE };
    let grade = if rider.grind.lean.abs() < PERFECT_LEAN { LandingGrade::Perfect } else { LandingGrade::Clean };
    trick::pay(rider, Trick::grind(sideways), points, grade, events);
    air::take_off(rider, true);
}

/// The point on top of the rail that is level with `position` along it.
fn top(grind: &Grind, position: Vec3) -> Vec3 {
    let level = grind.along.level();
    grind.end - grind.along * ((grind.end - position).level().dot(level) / level.dot(level))
}

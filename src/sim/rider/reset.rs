//! Putting a rider back on the run.

use super::{Flag, Rider, RiderMode};
use crate::event::EventWriter;
use crate::tuning::*;
use crate::{Area, Button, EventKind, ForkWay, Fx, Ground, Surface, TrackPosition, Vec3, fx};

/// Metres between the spots that are tried, across the run and then back up it.
const SEARCH_STEP: Fx = fx!(3);
/// Clear snow needed ahead of a spot, in metres.
const CLEAR_AHEAD: Fx = fx!(12);
/// The spots in each row across the run.
const SEARCH_COLUMNS: i32 = 9;
const SEARCH_ROWS: i32 = 10;
/// Metres that a spot keeps from the edge of the run, and from a kicker or a rail.
const MARGIN: Fx = fx!(4);

/// A place to which a rider might be reset, in the run's own coordinates.
#[derive(Clone, Copy)]
struct Spot {
    progress: Fx,
    offset: Fx,
}

/// Resets the rider, unless that would cut a tumble or a stun short, or follows another too soon.
pub(super) fn try_reset(rider: &mut Rider, ground: &dyn Ground, events: &mut EventWriter) -> bool {
    if matches!(rider.mode(), RiderMode::Gate | RiderMode::Tumble) || rider.stun > 0 || rider.reset_wait > 0 {
        return false;
    }
    let track = ground.track(rider.position.level());
    let spot = find_spot(ground, track, events.tick);
    let at = ground.point(spot.progress, spot.offset);
    let making_good = rider.velocity.level().dot(track.forward.direction());
    rider.put(ground, at, ground.track(at).forward, making_good.clamp(RESET_SPEED.from, RESET_SPEED.to));
    rider.set(Flag::Switch, false);
    rider.grace = GRACE_TICKS;
    rider.reset_wait = GRACE_TICKS;
    rider.pinned_ticks = 0;
    events.emit(EventKind::Reset);
    true
}

/// Resets a rider whom a wall has held for too long, as the corner between two faces can. They began the tick at `from`.
pub(super) fn free_if_pinned(
    rider: &mut Rider,
    from: Vec3,
    is_against_wall: bool,
    ground: &dyn Ground,
    events: &mut EventWriter,
) -> bool {
    let moved = rider.position - from;
    if moved.dot(moved) >= (STALL_SPEED / TICK_RATE).squared() && rider.speed() >= STALL_SPEED {
        rider.pinned_ticks = 0;
    } else if is_against_wall && !rider.held.holds(Button::Brake) {
        rider.pinned_ticks = rider.pinned_ticks.saturating_add(1);
    }
    rider.pinned_ticks >= u64::from(PINNED_TICKS) && try_reset(rider, ground, events)
}

/// The nearest open spot on packed snow, or else the nearest open one, or else the nearest.
fn find_spot(ground: &dyn Ground, from: TrackPosition, tick: u32) -> Spot {
    let nth_spot = |index: i32| {
        let row = index / SEARCH_COLUMNS;
        let column = index % SEARCH_COLUMNS;
        let side = if column % 2 == 0 { 1 } else { -1 };
        let aside = SEARCH_STEP * ((column + 1) / 2 * side);
        let progress = (from.progress - RESET_SETBACK - SEARCH_STEP * row).max(ground.top().min(from.progress));
        let limit = (ground.racing_line(progress, ForkWay::Safe).edges().to - MARGIN).max(Fx::ZERO);
        Spot { progress, offset: (from.offset.within(limit) + aside).within(limit) }
    };
    let spots = || (0..SEARCH_ROWS * SEARCH_COLUMNS).map(nth_spot);
    let is_packed = |spot: &Spot| ground.surface(ground.point(spot.progress, spot.offset)) == Surface::Snow;
    let is_open = |spot: &Spot| is_open(ground, *spot, tick);
    spots().filter(is_packed).find(is_open).or_else(|| spots().find(is_open)).unwrap_or(nth_spot(0))
}

fn is_open(ground: &dyn Ground, Spot { progress, offset }: Spot, tick: u32) -> bool {
    let ahead = Area::spanning(ground.point(progress, offset), ground.point(progress + CLEAR_AHEAD, offset));
    let area = ahead.grown(Fx::ONE);
    let mut open = true;
    ground.obstacles(area, tick, &mut |obstacle| {
        open &= !area.grown(obstacle.base_radius()).holds(obstacle.foot.level());
    });
    ground.features(area, &mut |feature| {
        open &= !area.grown(MARGIN).overlaps(&Area::spanning(feature.start.level(), feature.end.level()));
    });
    open
}

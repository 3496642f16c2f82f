//! Ground that is too steep to ride: sheer faces, crevasses and the top of a halfpipe.

use super::{Rider, RiderMode, air, collision, tumble};
use crate::event::EventWriter;
use crate::tuning::*;
use crate::{Area, EventKind, Fx, Ground, SnowFlag, SnowSample, Vec2, Vec3, fx};

/// A wall's direction is measured between points this many metres to either side.
const PROBE: Fx = fx!(0.5);
/// A rider is left at least this many metres further from a wall than they began the tick.
const STAND_OFF: Fx = fx!(0.06);
/// Beside a corner, a path is tested in this many parts.
const CORNER_SAMPLES: i32 = 4;
/// A rescue looks for sound snow at this spacing, in metres.
const RESCUE_STEP: Fx = fx!(2);
/// It takes at most this many steps, which cross any crevasse.
const RESCUE_STEPS: i32 = 20;

/// Stops a rider who has come from `from` into a face, so that it never lifts them. Returns whether there was one.
pub(super) fn meet(rider: &mut Rider, from: Vec3, ground: &dyn Ground, events: &mut EventWriter) -> bool {
    if rider.footing.is(SnowFlag::Chasm) && rider.footing.height >= rider.position.y {
        start_fall(rider, from, ground, events);
        return false;
    }
    let Some(at) = blocked_at(rider, from.level(), ground) else { return false };
    let fall = |step: Vec2| ground.patch(at - step).height - ground.patch(at + step).height;
    let falls = Vec2::new(fall(Vec2::new(PROBE, Fx::ZERO)), fall(Vec2::new(Fx::ZERO, PROBE)));
    // The slope that the wall stands on has no part in which way it faces.
    let facing = falls + rider.footing.lie * (PROBE * 2);
    let Some(normal) = facing.normalized().filter(|_| facing.length() > HIGHEST_STEP / 2) else { return false };

    let path = rider.position.level() - from.level();
    let along_wall = path - normal * path.dot(normal).min(Fx::ZERO);
    let spots = [1, 3, 6].map(|times| from.level() + along_wall + normal * (STAND_OFF * times));
    let at_start = Rider { position: from, ..*rider };
    let is_clear = |&spot: &Vec2| {
        let slid = Rider { position: spot.at_height(rider.position.y), footing: ground.patch(spot), ..*rider };
        blocked_at(&slid, from.level(), ground).is_none()
            && collision::is_clear(&at_start, spot - from.level(), ground, events.tick)
    };
    let spot = spots.into_iter().find(is_clear).unwrap_or(from.level());
    move_to(rider, spot, ground);
    let closing = -rider.velocity.level().dot(normal);
    if closing > Fx::ZERO {
        collision::strike(rider, normal, ground, events);
        if closing > collision::GLANCE_SPEED && rider.mode() != RiderMode::Tumble {
            rider.velocity = rider.velocity * (Fx::ONE - (closing * WALL_SCRUB).min(Fx::HALF));
        }
    }
    true
}

/// Where the path from `from` meets ground that is too high, if it does. Beside a corner both of its ends can be clear.
fn blocked_at(rider: &Rider, from: Vec2, ground: &dyn Ground) -> Option<Vec2> {
    let to = rider.position.level();
    if !is_passable(rider.footing, rider.position.y) {
        return Some(to);
    }
    if !rider.footing.is(SnowFlag::ByCorner) {
        return None;
    }
    let mut between = (1..CORNER_SAMPLES).map(|sample| from + (to - from) * Fx::ratio(sample, CORNER_SAMPLES));
    between.find(|&point| !is_passable(ground.patch(point), rider.position.y))
}

/// Whether a board at `height` can be over this snow, or be lifted onto it.
fn is_passable(snow: SnowSample, height: Fx) -> bool {
    snow.height <= if snow.is(SnowFlag::Wall) { height } else { height + HIGHEST_STEP }
}

fn move_to(rider: &mut Rider, at: Vec2, ground: &dyn Ground) {
    rider.footing = ground.patch(at);
    rider.position = at.at_height(rider.position.y.max(rider.footing.height));
}

/// Nothing spares a rider who touches the inside of a crevasse.
fn start_fall(rider: &mut Rider, from: Vec3, ground: &dyn Ground, events: &mut EventWriter) {
    if ground.patch(from.level()).is(SnowFlag::Chasm) {
        move_to(rider, from.level(), ground);
    }
    if rider.mode() != RiderMode::Tumble {
        tumble::wipe_out(rider, rider.course.direction(), events);
    }
}

/// One tick of a tumble over a crevasse: the rider slides off its wall, drops, and at its end is stood on the snow below.
pub(super) fn fall(rider: &mut Rider, ground: &dyn Ground, events: &mut EventWriter) {
    if rider.footing.is(SnowFlag::Wall) {
        let spots = [-1, 1].map(|side| rider.position.level() + Vec2::new(Fx::ZERO, STAND_OFF * side));
        let lower = spots.into_iter().min_by_key(|&spot| ground.patch(spot).height);
        move_to(rider, lower.unwrap_or(rider.position.level()), ground);
    }
    let drop = (GRAVITY / TICK_RATE - rider.velocity.y.min(Fx::ZERO)) / TICK_RATE;
    let drop = drop.min(rider.position.y - rider.footing.height);
    rider.velocity = Vec2::ZERO.at_height(-drop * TICK_RATE);
    rider.position.y -= drop;
    if rider.mode_ticks < TUMBLE_TICKS {
        return;
    }
    let below = |step: i32| rider.position.level() + Vec2::new(Fx::ZERO, RESCUE_STEP * step);
    let is_past = |&step: &i32| !ground.patch(below(step)).is(SnowFlag::Chasm);
    let past = (1..RESCUE_STEPS).find(is_past).unwrap_or(RESCUE_STEPS) + 1;
    let is_free = |&spot: &Vec2| !ground.patch(spot).is(SnowFlag::Chasm) && is_unobstructed(ground, spot, events.tick);
    let spot = (past..past + RESCUE_STEPS).map(below).find(is_free).unwrap_or(below(past));
    rider.put(ground, spot, ground.track(spot).forward, RESCUE_SPEED);
    rider.grace = GRACE_TICKS;
    events.emit(EventKind::Reset);
}

fn is_unobstructed(ground: &dyn Ground, spot: Vec2, tick: u32) -> bool {
    let area = Area::spanning(spot, spot).grown(RIDER_RADIUS);
    let mut is_free = true;
    ground.obstacles(area, tick, &mut |obstacle| is_free &= !area.grown(obstacle.reach()).holds(obstacle.foot.level()));
    is_free
}

/// Turns the speed with which a rider climbs a halfpipe's wall straight up, and a little back into the pipe.
pub(super) fn send_up_pipe(rider: &mut Rider, ground: &dyn Ground) {
    if !rider.footing.is(SnowFlag::Vert) || matches!(rider.mode(), RiderMode::Tumble | RiderMode::Grind) {
        return;
    }
    let track = ground.track(rider.position.level());
    let forward = track.forward.direction();
    let outward = forward.right() * track.offset.sign();
    let climbing = rider.velocity.level().dot(outward);
    if climbing < PIPE_RETURN || rider.clearance() > HIGHEST_STEP * 2 {
        return;
    }
    let along = forward * rider.velocity.level().dot(forward);
    let descent = along.dot(rider.footing.lie);
    let up = Vec2::new(climbing, (rider.velocity.y - descent).max(Fx::ZERO)).length().min(PIPE_LAUNCH_LIMIT);
    rider.velocity = (along - outward * PIPE_RETURN).at_height(descent + up);
    if rider.mode() == RiderMode::Air {
        rider.flight.count_as_earned();
    } else {
        air::take_off(rider, true);
    }
}

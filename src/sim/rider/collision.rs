//! Moves a rider through one tick, and deals with whatever is in the way.

use super::hit_shape::{HitShape, ShapeHit};
use super::{Rider, RiderMode, tumble};
use crate::event::EventWriter;
use crate::tuning::*;
use crate::{Area, EventKind, Fx, Ground, Obstacle, ObstacleKind, Vec2, fx};

/// A rider is left this far off a solid, so that rounding cannot start the next tick inside it.
const SKIN: Fx = fx!(0.004);
/// How fast a rider who is inside a solid (come down on it, or walked into) is eased out, in m/s.
const EASE_OUT: Fx = fx!(5);
/// A touch that closes more slowly than this, in m/s, is too soft to be an event.
pub(super) const GLANCE_SPEED: Fx = fx!(2);

/// What one tick's path runs into.
#[derive(Default)]
struct PathHits {
    solid: Option<ShapeHit>,
    inside: Option<Vec2>,
    rock: bool,
    bush: bool,
    near_miss: bool,
}

/// Moves the rider by their velocity. The whole path is tested, so nothing is passed through at any speed.
pub(super) fn travel(rider: &mut Rider, ground: &dyn Ground, events: &mut EventWriter) {
    let lie = rider.footing.lie;
    let lift = rider.velocity.y - rider.velocity.level().dot(lie);
    // The legs work straight up and down, so rising and sinking on them carries nobody along the slope.
    let on_legs = matches!(rider.mode(), RiderMode::Carve | RiderMode::Hop);
    let drift = if on_legs { lie * (lift / (Fx::ONE + lie.dot(lie))) } else { Vec2::ZERO };
    let mut path = (rider.velocity.level() + drift) / TICK_RATE;
    let mut hits = PathHits::along(rider, path, ground, events.tick);
    if let Some(way_out) = hits.inside {
        // The way out of one solid may lead into the next, so it is part of the path that is tested.
        path += way_out * (EASE_OUT / TICK_RATE - path.dot(way_out)).max(Fx::ZERO);
        hits = PathHits::along(rider, path, ground, events.tick);
    }

    let mut moved = path;
    if let Some(ShapeHit { share, normal }) = hits.solid {
        moved = path * share + normal * SKIN;
    }
    rider.position += moved.at_height(moved.dot(lie) + lift / TICK_RATE);

    if let Some(entry) = hits.solid {
        strike(rider, entry.normal, ground, events);
    } else if hits.rock {
        trip(rider, events);
    } else if hits.bush {
        rider.velocity = rider.velocity * BUSH_KEEP;
        events.emit(EventKind::Brush);
    } else if hits.near_miss && earns_near_misses(rider) {
        rider.tricks.earn(NEAR_MISS_POINTS);
        events.emit(EventKind::NearMiss).amount = NEAR_MISS_POINTS;
    }
}

/// Whether a rider can be moved along `path` without entering a solid.
pub(super) fn is_clear(rider: &Rider, path: Vec2, ground: &dyn Ground, tick: u32) -> bool {
    PathHits::along(rider, path, ground, tick).solid.is_none()
}

impl PathHits {
    fn along(rider: &Rider, path: Vec2, ground: &dyn Ground, tick: u32) -> Self {
        let start = rider.position.level();
        let area = Area::spanning(start, start + path).grown(RIDER_RADIUS + NEAR_MISS_GAP);
        let mut hits = Self::default();
        ground.obstacles(area, tick, &mut |obstacle| hits.test(rider, path, obstacle));
        hits
    }

    fn test(&mut self, rider: &Rider, path: Vec2, obstacle: &Obstacle) {
        let start = rider.position.level() - obstacle.foot.level();
        let reach = obstacle.reach() + fx!(4);
        if start.x.abs() > reach || start.z.abs() > reach {
            return;
        }
        // A hop is not a jump: it never lifts a rider over anything, or into a canopy.
        let jumping = rider.mode() == RiderMode::Air;
        let over_foot = (rider.position.y - obstacle.foot.y).max(Fx::ZERO);
        let above = if jumping { rider.clearance().min(over_foot) } else { Fx::ZERO };
        let Some(shape) = HitShape::of(obstacle, above, jumping) else { return };
        let (gap, way_out) = shape.distance(start);
        let entry = if gap >= Fx::ZERO {
            shape.entry(start, path)
        } else {
            // A rider who has come down into a canopy can still meet its trunk.
            let trunk = HitShape::of(obstacle, above, false).filter(|trunk| trunk.distance(start).0 >= Fx::ZERO);
            trunk.and_then(|trunk| trunk.entry(start, path))
        };
        match (obstacle.kind, entry) {
            (ObstacleKind::Rock, _) => self.rock |= entry.is_some(),
            (ObstacleKind::Bush, _) => self.bush |= entry.is_some(),
            (_, Some(entry)) => {
                if self.solid.is_none_or(|nearest| entry.share < nearest.share) {
                    self.solid = Some(entry);
                }
            }
            (_, None) if gap < Fx::ZERO => self.inside = Some(way_out),
            (_, None) => {
                let passing = start.dot(path) < Fx::ZERO && (start + path).dot(path) >= Fx::ZERO;
                self.near_miss |= passing && gap > SKIN * 4 && gap < NEAR_MISS_GAP;
            }
        }
    }
}

/// Meets a solid whose face looks along `normal`.
pub(super) fn strike(rider: &mut Rider, normal: Vec2, ground: &dyn Ground, events: &mut EventWriter) {
    let level = rider.velocity.level();
    let speed = level.length();
    let closing = -level.dot(normal);
    let forward = ground.track(rider.position.level()).forward.direction();
    // Round the side that the rider was already making for, unless that leads back up the run. A slow rider goes the
    // way that they skate, or the two would cancel.
    let making_for = if speed > HARMLESS_SPEED { level.dot(normal.right()) } else { Fx::ZERO };
    let bias = making_for + forward.dot(normal.right()) * speed / 2;
    let round = if bias < Fx::ZERO { -normal.right() } else { normal.right() };
    let square = closing > speed * SQUARE_HIT;
    if square && can_be_hurt(rider) {
        return tumble::wipe_out(rider, round, events);
    }
    // Even a dead-on touch keeps half its speed, so that nothing can pin a rider. One who is skating keeps it all.
    let kept = if speed < SKATE_SPEED { speed } else { level.dot(round).max(speed / 2) };
    let lift = rider.velocity.y - level.dot(rider.footing.lie);
    rider.velocity = (round * kept).at_height((round * kept).dot(rider.footing.lie) + lift);
    if closing > GLANCE_SPEED && rider.mode() != RiderMode::Tumble {
        events.emit(EventKind::Glance);
    }
}

/// Runs over something low and hard.
pub(super) fn trip(rider: &mut Rider, events: &mut EventWriter) {
    if !can_be_hurt(rider) {
        return;
    }
    if rider.stun > 0 {
        return tumble::wipe_out(rider, rider.velocity.level(), events);
    }
    rider.velocity = rider.velocity * ROCK_KEEP;
    rider.stun = STUN_TICKS;
    events.emit(EventKind::Stun);
}

fn earns_near_misses(rider: &Rider) -> bool {
    rider.grace == 0 && rider.mode() != RiderMode::Tumble && rider.speed() > NEAR_MISS_SPEED
}

pub(super) fn can_be_hurt(rider: &Rider) -> bool {
    rider.grace == 0 && rider.mode() != RiderMode::Tumble && rider.speed() > HARMLESS_SPEED
}

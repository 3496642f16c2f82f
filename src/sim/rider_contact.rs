//! What riders do to each other: shoulder bumps and drafts.

use crate::rider::{Flag, RiderMode};
use crate::tuning::*;
use crate::{EventKind, Fx, Ground, MAX_RIDERS, Race, Rider, Vec2, fx};

/// Riders whose boards are further apart in height than this, in metres, neither touch nor tow each other.
const VERTICAL_REACH: Fx = fx!(1.3);

/// Pushes touching riders apart and marks those in a draft. Every pair is judged on the state before
/// any push, so no rider's index matters. Only velocities change, and only across the run: the swept
/// move that follows keeps riders out of solids, and nobody is pushed over a line.
pub(crate) fn jostle(race: &mut Race, ground: &dyn Ground) {
    let count = race.riders().len();
    let racing: [bool; MAX_RIDERS] = core::array::from_fn(|index| {
        index < count && race.runs[index].finish().is_none() && race.riders[index].mode() != RiderMode::Tumble
    });
    let mut pushes = [Vec2::ZERO; MAX_RIDERS];
    let mut touching = [false; MAX_RIDERS];
    let mut drafting = [false; MAX_RIDERS];

    for first in (0..count).filter(|&index| racing[index]) {
        for second in (first + 1..count).filter(|&index| racing[index]) {
            let a = &race.riders[first];
            let b = &race.riders[second];
            let between = (b.position - a.position).level();
            let is_far = between.x.abs().max(between.z.abs()) > DRAFT_RANGE.to + Fx::ONE;
            if is_far || (a.clearance() - b.clearance()).abs() > VERTICAL_REACH {
                continue;
            }
            drafting[first] |= in_wake(-between, b);
            drafting[second] |= in_wake(between, a);
            if between.dot(between) < SHOULDER_REACH.squared() {
                let push = shoulder_push(a, b, between, ground);
                pushes[first] -= push;
                pushes[second] += push;
                touching[first] = true;
                touching[second] = true;
            }
        }
    }

    for (index, rider) in race.riders[..count].iter_mut().enumerate() {
        if touching[index] && !rider.is(Flag::Touching) {
            race.events.writer(race.tick, index).emit(EventKind::Bump);
        }
        rider.set(Flag::Touching, touching[index]);
        rider.set(Flag::Drafting, drafting[index]);
        rider.velocity += pushes[index].at_height(pushes[index].dot(rider.footing.lie));
    }
}

/// The velocity that `a` gives in one tick to `b`, who is `between` from them and touching.
fn shoulder_push(a: &Rider, b: &Rider, between: Vec2, ground: &dyn Ground) -> Vec2 {
    let right = ground.track(a.position.level() + between / 2).forward.direction().right();
    let side = if between.dot(right) < Fx::ZERO { -right } else { right };
    let closing = (a.velocity - b.velocity).level().dot(side).max(Fx::ZERO);
    let overlap = Fx::ONE - between.length() / SHOULDER_REACH;
    side * ((overlap * SHOULDER_PUSH + closing * SHOULDER_DAMPING) / TICK_RATE)
}

/// Whether a point `relative` to the leader is in their draft.
fn in_wake(relative: Vec2, leader: &Rider) -> bool {
    let ahead = leader.course.direction();
    DRAFT_RANGE.contains(-relative.dot(ahead)) && relative.dot(ahead.right()).abs() <= DRAFT_WIDTH
}

//! Putting a rider back in the corridor.

use super::{Flag, Rider, RiderMode};
use crate::event::Log;
use crate::tuning::*;
use crate::{Area, EventKind, Fx, Ground, Surface, fx};

/// Metres between the spots that are tried, across the run and then back up it.
const SEARCH_STEP: Fx = fx!(3);
/// Clear snow needed ahead of a spot, in metres.
const CLEAR_AHEAD: Fx = fx!(12);

/// Resets the rider, unless that would cut a tumble or a stun short, or follows another too soon.
pub(super) fn try_reset(rider: &mut Rider, ground: &dyn Ground, log: &mut Log) -> bool {
    if matches!(rider.mode(), RiderMode::Gate | RiderMode::Tumble) || rider.stun > 0 || rider.reset_wait > 0 {
        return false;
    }
    let track = ground.track(rider.position.level());
    let limit = ground.half_width() - fx!(4);
    let spot = |index: i32| {
        let (row, column) = (index / 9, index % 9);
        let aside = SEARCH_STEP * ((column + 1) / 2 * if column % 2 == 0 { 1 } else { -1 });
        let progress = (track.progress - RESET_SETBACK - SEARCH_STEP * row).max(ground.top().min(track.progress));
        (progress, (track.offset.within(limit) + aside).within(limit))
    };
    let open = |&(progress, offset): &(Fx, Fx)| {
        let area =
            Area::spanning(ground.point(progress, offset), ground.point(progress + CLEAR_AHEAD, offset)).grown(Fx::ONE);
        let mut open = true;
        ground.obstacles(area, log.tick, &mut |obstacle| {
            open &= !area.grown(obstacle.base_radius()).holds(obstacle.foot.level())
        });
        ground.features(area, &mut |feature| {
            open &= !area.grown(fx!(4)).overlaps(&Area::spanning(feature.start.level(), feature.end.level()))
        });
        open
    };
    let snowy = |&(progress, offset): &(Fx, Fx)| ground.surface(ground.point(progress, offset)) == Surface::Snow;
    let spots = || (0..90).map(spot);
    let (progress, offset) = spots().filter(snowy).find(open).or_else(|| spots().find(open)).unwrap_or(spot(0));

    let at = ground.point(progress, offset);
    let making_good = rider.velocity.level().dot(track.forward.direction());
    rider.put(ground, at, ground.track(at).forward, making_good.clamp(RESET_SPEED.0, RESET_SPEED.1));
    rider.set(Flag::Switch, false);
    (rider.grace, rider.reset_wait) = (GRACE_TICKS, GRACE_TICKS);
    log.tell(EventKind::Reset);
    true
}

//! The fence that holds a rider in a lane.

use super::{Rider, RiderMode, collision, tumble};
use crate::event::EventWriter;
use crate::tuning::*;
use crate::{EventKind, Fx, Ground};

/// Puts a rider who has reached the fence back inside it. It is judged by where they are across the
/// track, at any height, so no speed and no jump gets past it.
pub(super) fn hold_in(rider: &mut Rider, ground: &dyn Ground, events: &mut EventWriter) {
    let track = ground.track(rider.position.level());
    let Some(lane) = ground.lane(track.progress) else { return };
    let through = track.offset.abs() - (lane.fence - RIDER_RADIUS);
    if through <= Fx::ZERO {
        return;
    }
    let lie = rider.footing.lie;
    let forward = track.forward.direction();
    let outward = forward.right() * track.offset.sign();
    rider.position -= (outward * through).at_height(outward.dot(lie) * through);

    let closing = rider.velocity.level().dot(outward);
    let along = rider.velocity.level().dot(forward);
    if closing <= Fx::ZERO {
        return;
    }
    if closing > FENCE_WIPEOUT && collision::can_be_hurt(rider) {
        return tumble::wipe_out(rider, forward, events);
    }
    let lost = outward * closing + forward * along.within(closing * FENCE_SCRUB);
    rider.velocity -= lost.at_height(lost.dot(lie));
    if closing > collision::GLANCE_SPEED && rider.mode() != RiderMode::Tumble {
        events.emit(EventKind::Glance);
    }
}

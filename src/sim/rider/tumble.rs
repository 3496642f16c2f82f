//! Wiping out, and riding on.

use super::{Flag, Rider, RiderMode};
use crate::event::EventWriter;
use crate::tuning::*;
use crate::{EventKind, Fx, Ground, Vec2, degrees, fx};

/// The upward kick that starts a tumble, in m/s.
const BOUNCE: Fx = fx!(2.6);
/// Per second, how fast a tumble bends back down the run.
const FALL_LINE_PULL: Fx = degrees!(170);

/// Starts a tumble towards `direction`.
pub(super) fn wipe_out(rider: &mut Rider, direction: Vec2, events: &mut EventWriter) {
    let normal = rider.footing.normal();
    rider.crash_speed = (rider.velocity - normal * rider.velocity.dot(normal)).length();
    rider.course = direction.angle();
    rider.velocity = rider.along_snow(rider.course.direction()) * (rider.crash_speed * TUMBLE_START_KEEP);
    rider.velocity.y += BOUNCE;
    rider.skid = Fx::ZERO;
    rider.load = Fx::ZERO;
    rider.stun = 0;
    rider.set(Flag::Switch, false);
    rider.tricks.spill();
    rider.crates_spilled = rider.crates.min(CRATES_SPILLED);
    rider.crates -= rider.crates_spilled;
    rider.enter(RiderMode::Tumble);
    events.emit(EventKind::Wipeout);
}

/// One tick of a tumble. Its speed is a share of the speed before the crash, whatever the hill does,
/// so that every crash costs alike.
pub(super) fn tumble(rider: &mut Rider, ground: &dyn Ground) {
    let done = Fx::ratio(rider.mode_ticks as i32, TUMBLE_TICKS as i32);
    let speed = (rider.crash_speed * done.mix(TUMBLE_START_KEEP, TUMBLE_END_KEEP)).max(SKATE_SPEED);
    let astray = (rider.course - ground.track(rider.position.level()).forward).wrapped();
    let course = rider.course - (astray * 6).within(FALL_LINE_PULL) / TICK_RATE;
    let lift = rider.velocity.y - rider.velocity.level().dot(rider.footing.lie) - GRAVITY / TICK_RATE;
    rider.velocity = rider.along_snow(course.direction()) * speed;
    if rider.position.y > rider.footing.height || lift > Fx::ZERO {
        // Sinking is left to the height alone: through the velocity, the snow would take its share of the speed.
        rider.velocity.y += lift;
    }
    if rider.mode_ticks >= TUMBLE_TICKS {
        rider.grace = GRACE_TICKS;
        rider.enter(RiderMode::Carve);
    }
}

//! Riding on the snow: gravity, the edge's grip, friction and the brake.

use super::{Rider, RiderMode};
use crate::tuning::*;
use crate::{Button, Fx, Ground, Vec3};

/// Changes the velocity for one tick on the snow, or in a hop just above it.
pub(super) fn carve(rider: &mut Rider, ground: &dyn Ground) {
    let normal = rider.footing.normal();
    let weight = GRAVITY * normal.y;
    let downhill = (normal * weight - Vec3::new(Fx::ZERO, GRAVITY, Fx::ZERO)) * rider.footing.gravity;
    let press = match rider.mode() {
        _ if rider.footing.launches() => weight,
        RiderMode::Hop => weight * (Fx::ONE + HOP_PRESS * Fx::ratio(rider.mode_ticks as i32, HOP_TICKS as i32).unit()),
        _ => weight * (Fx::ONE + LEG_PRESS),
    };
    rider.velocity += (downhill - normal * press) / TICK_RATE;

    let sliding = rider.velocity - normal * rider.velocity.dot(normal);
    let speed = sliding.length();
    let ahead = if speed > Fx::ratio(1, 32) { sliding / speed } else { rider.along_snow(rider.course.direction()) };
    let forward = ground.track(rider.position.level()).forward;
    let astray = (rider.course - forward).wrapped();
    let snow = rider.snow();
    let control = if rider.mode() == RiderMode::Hop { HOP_CONTROL } else { Fx::ONE };
    let braking = rider.held.holds(Button::Brake);
    let tucked = rider.held.holds(Button::Tuck) && !braking;

    let turn = steer(rider, speed, astray, Snow { grip: snow.grip * control, ..snow }, tucked);
    let mut slowing = rider.air_resistance(speed, tucked);
    if rider.mode() == RiderMode::Carve {
        slowing += snow.friction * rider.footing.friction * weight + snow.scrub * rider.skid.sin().abs();
    }
    if rider.footing.deep > Fx::ZERO {
        // Skipping from bump to bump is no way through deep snow, so a hop ploughs too.
        slowing += ploughing(rider, speed);
    }
    if braking {
        slowing = slowing.max((BRAKE + downhill.dot(ahead)) * control);
    }
    // Adding the change, rather than rebuilding the velocity, keeps rounding from bleeding speed.
    let sideways = speed * turn * Fx::TAU / TICK_RATE;
    let lost = (slowing / TICK_RATE + sideways * turn * Fx::TAU / (2 * TICK_RATE)).min(speed);
    rider.velocity += normal.cross(ahead) * sideways - ahead * lost;

    if !braking && speed * astray.cos() < SKATE_SPEED {
        // Skating makes up for any climb too, so that no hollow behind a berm can hold a rider.
        let way_on = rider.along_snow(forward.direction());
        let climb = (-downhill.dot(way_on)).max(Fx::ZERO);
        rider.velocity += way_on * ((SKATE_PUSH + climb) / TICK_RATE);
    }
}

/// The deceleration from deep snow at `speed`.
pub(super) fn ploughing(rider: &Rider, speed: Fx) -> Fx {
    let unpacked = rider.track_glide.mix(Fx::ONE, TRACK_DRAG);
    rider.footing.deep * unpacked * DEEP_SNOW_DRAG * (speed - DEEP_SNOW_FLOAT).max(Fx::ZERO)
}

/// The turn that the snow gives, per second. What the rider asks for beyond its grip becomes skid.
fn steer(rider: &mut Rider, speed: Fx, astray: Fx, snow: Snow, tucked: bool) -> Fx {
    let mut asked = rider.edge * TURN_RATE.min(speed / (TURN_RADIUS * Fx::TAU)) * snow.steering;
    if tucked {
        asked *= TUCK_STEERING;
    }
    if rider.stun > 0 {
        asked *= STUN_STEERING;
    }
    if asked.sign() == astray.sign() {
        asked *= Fx::ONE - STEERING_FADE.ramp(astray.abs());
    }
    let ceiling = snow.grip / (speed.max(Fx::ONE) * Fx::TAU);
    let turn = (asked + rider.skid * SKID_BITE).within(ceiling);
    let recovery = if rider.held.holds(Button::Brake) { SKID_RECOVERY * 2 } else { SKID_RECOVERY };
    let skid = rider.skid + (asked - turn - rider.skid * recovery) / TICK_RATE;
    // The last hair of a skid is below what one tick's share of the recovery can express.
    rider.skid = skid.towards(Fx::ZERO, Fx::from_bits(1)).within(SKID_LIMIT);
    turn
}

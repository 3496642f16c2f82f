//! What emits particles: the steady spray and sparks from a board, and the bursts that go with events.
//!
//! Speeds are in m/s, radii in metres and lifetimes in seconds.

use super::contact::BoardContact;
use super::particles::{Particle, ParticleKind, ParticleSystem};
use crate::math::{CosmeticRng, Ramp};
use crate::palette::{DYE, GOLD, GOOD, PAPER, SIGNAL};
use crate::rider::RiderAnimator;
use glam::{DVec3, Vec3};
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::{Button, EventKind, Rider};
use std::ops::Range;

/// What leaves a board keeps this share of its velocity. The air soon stops it, so it falls behind and never hides the
/// line.
const INHERITED_VELOCITY: f32 = 0.95;

/// The spray and the sparks of one rider.
#[derive(Default)]
pub(super) struct SprayEmitter {
    /// The fraction of a particle that is left over from the last frame.
    owed: f32,
}

impl SprayEmitter {
    pub fn emit(
        &mut self,
        particles: &mut ParticleSystem,
        contact: &BoardContact,
        rider: &Rider,
        density: f32,
        seconds: f32,
    ) {
        const SPARKS_PER_SECOND: f32 = 140.0;
        /// A longer frame than this emits no more.
        const LONGEST_FRAME: f32 = 0.05;

        let seconds = seconds.min(LONGEST_FRAME);
        let effort = effort(contact, rider);
        let snow_rate = snow_per_second(contact, effort);
        let grinding = rider.mode() == RiderMode::Grind;
        let sparking = grinding || rider.is(Flag::Boosting);
        let spark_rate = if sparking { SPARKS_PER_SECOND } else { 0.0 };
        self.owed += (snow_rate + spark_rate) * density * seconds;

        while self.owed >= 1.0 {
            self.owed -= 1.0;
            let rng = &mut particles.rng;
            let position = point_on_path(rng, contact, seconds);
            let particle = if sparking && rng.chance(spark_rate / (spark_rate + snow_rate)) {
                spark(rng, contact, position, grinding)
            } else {
                spray(rng, contact, position, effort)
            };
            particles.add(particle);
        }
    }
}

/// How hard the board is working the snow, from 0 to 1.
fn effort(contact: &BoardContact, rider: &Rider) -> f32 {
    const WHILE_TUMBLING: f32 = 0.3;
    const WHILE_PLOUGHING: f32 = 0.6;
    let braking = f32::from(rider.held.holds(Button::Brake));
    let effort = contact.edge.powi(2).max(contact.sideways).max(braking).max(contact.deep * WHILE_PLOUGHING);
    if rider.mode() == RiderMode::Tumble { WHILE_TUMBLING * effort } else { effort }
}

fn snow_per_second(contact: &BoardContact, effort: f32) -> f32 {
    const GLIDING: f32 = 30.0;
    const ADDED_BY_EFFORT: f32 = 460.0;
    const BY_SPEED: Ramp = Ramp { zero_at: 2.0, one_at: 20.0 };
    if !contact.on_snow {
        return 0.0;
    }
    (GLIDING + ADDED_BY_EFFORT * effort) * BY_SPEED.at(contact.velocity.length()) * contact.surface.looseness.sqrt()
}

/// Somewhere that the board has been in the last `seconds`, so that each frame's particles do not come in a clump.
fn point_on_path(rng: &mut CosmeticRng, contact: &BoardContact, seconds: f32) -> DVec3 {
    const SCATTER: f32 = 0.14;
    const OVERLAP_SECONDS: f32 = 0.02;
    const OVER_SNOW: f32 = 0.1;
    let scatter = rng.jitter_vector(SCATTER);
    let back = contact.velocity * rng.within(0.0..seconds + OVERLAP_SECONDS);
    contact.position + (scatter - back + contact.normal * OVER_SNOW).as_dvec3()
}

/// Gold from a rail, and blue from a boost.
fn spark(rng: &mut CosmeticRng, contact: &BoardContact, position: DVec3, grinding: bool) -> Particle {
    const COOLING: Range<f32> = 0.0..0.6;
    const BRIGHTNESS: f32 = 1.25;
    const SCATTER_SPEED: f32 = 2.4;

    let [hot, cool] = if grinding { [GOLD, SIGNAL] } else { [DYE, PAPER] };
    let colour = hot.lerp(cool, rng.within(COOLING)) * BRIGHTNESS;
    Particle {
        position,
        velocity: contact.velocity * INHERITED_VELOCITY + rng.jitter_vector(SCATTER_SPEED) + contact.normal,
        radius: rng.within(0.015..0.04),
        age: 0.0,
        lifetime: rng.within(0.2..0.45),
        kind: ParticleKind::Spark { colour },
    }
}

/// A grain or a cloud of snow, thrown to the outside of the turn.
fn spray(rng: &mut CosmeticRng, contact: &BoardContact, position: DVec3, effort: f32) -> Particle {
    const OUTWARD_SPEED: Range<f32> = 4.0..15.0;
    const UPWARD_SPEED: Range<f32> = 2.0..8.0;
    const SCATTER_SPEED: f32 = 0.7;
    const THROW_WITHOUT_EFFORT: f32 = 0.2;
    const GRAIN_CHANCE: f32 = 0.6;
    const GRAIN_RADIUS: f32 = 0.024;
    const CLOUD_RADIUS: Range<f32> = 0.09..0.24;
    const CLOUD_WITHOUT_EFFORT: f32 = 0.55;
    const CLOUD_ADDED_BY_EFFORT: f32 = 1.05;

    // Looser snow flies a little further, and makes larger clouds.
    let looseness = contact.surface.looseness;
    let throw_scale = 0.75 + 0.25 * looseness;
    let cloud_scale = 0.6 + 0.4 * looseness;

    // A board that ploughs throws a bow wave to both sides.
    let is_bow_wave = contact.deep > 0.0 && rng.chance(contact.deep / 2.0);
    let outward = contact.right * contact.skid.signum() * if is_bow_wave { 1.0 } else { -1.0 };
    let throw = outward * rng.within(OUTWARD_SPEED) + contact.normal * rng.within(UPWARD_SPEED);
    let throw = throw * (THROW_WITHOUT_EFFORT + effort) * throw_scale;
    let radius = if rng.chance(GRAIN_CHANCE) {
        GRAIN_RADIUS
    } else {
        rng.within(CLOUD_RADIUS) * (CLOUD_WITHOUT_EFFORT + effort * CLOUD_ADDED_BY_EFFORT) * cloud_scale
    };
    Particle {
        position,
        velocity: contact.velocity * INHERITED_VELOCITY + throw + rng.jitter_vector(SCATTER_SPEED),
        radius,
        age: 0.0,
        lifetime: rng.within(0.35..0.7),
        kind: ParticleKind::Snow,
    }
}

/// Snow that flies from a knock or a landing.
struct SnowBurst {
    particles: f32,
    speed: f32,
}

/// Adds the burst that goes with an event, if any does.
pub(super) fn burst(particles: &mut ParticleSystem, event: EventKind, rider: &RiderAnimator, density: f32) {
    let burst = match event {
        EventKind::Coin => return sparkle(particles, rider, GOLD),
        EventKind::Crate => return sparkle(particles, rider, GOOD),
        EventKind::Wipeout => SnowBurst { particles: 45.0, speed: 7.0 },
        EventKind::Landing | EventKind::Stun => SnowBurst { particles: 30.0, speed: 4.5 },
        EventKind::Glance | EventKind::Brush | EventKind::Launch => SnowBurst { particles: 18.0, speed: 3.5 },
        EventKind::Jump | EventKind::Bump => SnowBurst { particles: 8.0, speed: 2.0 },
        _ => return,
    };
    for _ in 0..(burst.particles * density) as u32 {
        let particle = burst.particle(&mut particles.rng, rider);
        particles.add(particle);
    }
}

impl SnowBurst {
    fn particle(&self, rng: &mut CosmeticRng, rider: &RiderAnimator) -> Particle {
        const SCATTER: f32 = 0.3;
        const INHERITED_VELOCITY: f32 = 0.8;
        const UPWARD_SHARE: f32 = 0.8;
        const LEAST_RADIUS: f32 = 0.03;
        const GREATEST_RADIUS_PER_SPEED: f32 = 0.035;

        let direction = rng.jitter_vector(1.0);
        let thrown = direction.with_y(direction.y.abs() * UPWARD_SHARE) * self.speed;
        Particle {
            position: rider.board + (direction * SCATTER).as_dvec3(),
            velocity: rider.subject.velocity * INHERITED_VELOCITY + thrown,
            radius: rng.within(LEAST_RADIUS..GREATEST_RADIUS_PER_SPEED * self.speed),
            age: 0.0,
            lifetime: rng.within(0.4..0.9),
            kind: ParticleKind::Snow,
        }
    }
}

/// Sparks that keep up with a rider who has picked something up.
fn sparkle(particles: &mut ParticleSystem, rider: &RiderAnimator, colour: Vec3) {
    const SPARKS: usize = 22;
    const OVER_BOARD: f64 = 0.9;
    const INHERITED_VELOCITY: f32 = 1.25;
    const SCATTER_SPEED: f32 = 3.5;
    const UPWARD_SPEED: f32 = 4.5;
    const WHITENING: Range<f32> = -0.2..0.3;
    const BRIGHTNESS: f32 = 1.1;

    let carried = rider.subject.velocity * INHERITED_VELOCITY;
    for _ in 0..SPARKS {
        let rng = &mut particles.rng;
        let spark = Particle {
            position: rider.board + DVec3::Y * OVER_BOARD,
            velocity: carried + rng.jitter_vector(SCATTER_SPEED) + Vec3::Y * UPWARD_SPEED,
            radius: rng.within(0.035..0.08),
            age: 0.0,
            lifetime: rng.within(0.3..0.55),
            kind: ParticleKind::Spark { colour: colour.lerp(PAPER, rng.within(WHITENING)) * BRIGHTNESS },
        };
        particles.add(spark);
    }
}

//! The bursts of snow and sparks that go with events. Speeds are in m/s, radii in metres and lifetimes in seconds.

use super::contact::BoardContact;
use super::emitters::ThrownSnow;
use super::particles::{Particle, ParticleKind, ParticleSystem};
use crate::math::{CosmeticRng, Ramp};
use crate::palette::{GOLD, GOOD, PAPER};
use crate::rider::impact_speed;
use glam::{DVec3, FloatExt, Quat, Vec3};
use powderline_sim::{Event, EventKind};
use std::f32::consts::TAU;
use std::ops::Range;

/// Adds the burst that goes with an event, if any does.
pub(super) fn burst(particles: &mut ParticleSystem, event: &Event, contact: &BoardContact, density: f32) {
    const BY_IMPACT: Ramp = Ramp { zero_at: -4.0, one_at: 10.0 };
    let strength = match event.kind() {
        EventKind::Coin => return sparkle(particles, contact, GOLD),
        EventKind::Crate => return sparkle(particles, contact, GOOD),
        EventKind::Wipeout => 1.0,
        EventKind::Landing => BY_IMPACT.at(impact_speed(event)),
        EventKind::Stun => 0.6,
        EventKind::Glance | EventKind::Brush | EventKind::Launch => 0.4,
        EventKind::Jump | EventKind::Bump => 0.2,
        _ => return,
    };
    snow_burst(particles, contact, strength, density);
}

/// A ring of snow from under the board. `strength` is from 0 to 1.
fn snow_burst(particles: &mut ParticleSystem, contact: &BoardContact, strength: f32, density: f32) {
    const PUFFS: f32 = 44.0;
    const GRAINS_PER_PUFF: usize = 2;
    const SIZE: Range<f32> = 0.7..1.35;
    const ADDED_BY_DEPTH: f32 = 0.4;

    let size = SIZE.start.lerp(SIZE.end, strength) + ADDED_BY_DEPTH * contact.deep;
    for _ in 0..(PUFFS * strength * density) as u32 {
        let puff = thrown_outwards(&mut particles.rng, contact, strength).puff(&mut particles.rng, size);
        particles.add(puff);
        for _ in 0..GRAINS_PER_PUFF {
            let grain = thrown_outwards(&mut particles.rng, contact, strength).grain(&mut particles.rng);
            particles.add(grain);
        }
    }
}

fn thrown_outwards(rng: &mut CosmeticRng, contact: &BoardContact, strength: f32) -> ThrownSnow {
    const CARRIED: f32 = 0.92;
    const HALF_BOARD: f32 = 0.6;
    const SPEED: Range<f32> = 4.0..9.5;
    const SPEED_WITHOUT_STRENGTH: f32 = 0.35;
    /// For each metre outwards.
    const RISE: Range<f32> = 0.15..0.75;
    /// Little is thrown along the board, so the burst opens like wings and leaves the rider in sight.
    const SHARE_ALONG: f32 = 0.35;

    let around = Quat::from_axis_angle(contact.normal, rng.within(0.0..TAU)) * contact.right;
    let outward = around - contact.along * around.dot(contact.along) * (1.0 - SHARE_ALONG);
    let speed = rng.within(SPEED) * SPEED_WITHOUT_STRENGTH.lerp(1.0, strength);
    ThrownSnow {
        position: contact.position + (contact.along * rng.jitter(HALF_BOARD)).as_dvec3(),
        carried: contact.velocity.reject_from_normalized(contact.normal) * CARRIED,
        throw: (outward + contact.normal * rng.within(RISE) * outward.length()) * speed,
    }
}

/// Sparks that keep up with a rider who has picked something up.
fn sparkle(particles: &mut ParticleSystem, contact: &BoardContact, colour: Vec3) {
    const SPARKS: usize = 22;
    const OVER_BOARD: f64 = 0.9;
    const INHERITED_VELOCITY: f32 = 1.25;
    const SCATTER_SPEED: f32 = 3.5;
    const UPWARD_SPEED: f32 = 4.5;
    const WHITENING: Range<f32> = -0.2..0.3;
    const BRIGHTNESS: f32 = 1.1;

    let carried = contact.velocity * INHERITED_VELOCITY;
    for _ in 0..SPARKS {
        let rng = &mut particles.rng;
        let spark = Particle {
            position: contact.position + DVec3::Y * OVER_BOARD,
            velocity: carried + rng.jitter_vector(SCATTER_SPEED) + Vec3::Y * UPWARD_SPEED,
            radius: rng.within(0.035..0.08),
            age: 0.0,
            lifetime: rng.within(0.3..0.55),
            kind: ParticleKind::Spark { colour: colour.lerp(PAPER, rng.within(WHITENING)) * BRIGHTNESS },
        };
        particles.add(spark);
    }
}

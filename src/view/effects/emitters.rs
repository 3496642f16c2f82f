//! The steady spray and sparks from a board.
//!
//! Speeds are in m/s, radii in metres and lifetimes in seconds.

use super::contact::BoardContact;
use super::particles::{Particle, ParticleKind, ParticleSystem};
use super::puffs::PuffTraits;
use crate::batches::PUFF_SHAPES;
use crate::math::{CosmeticRng, Ramp, real};
use crate::palette::{DYE, GOLD, PAPER, SIGNAL, SPECTRE};
use glam::{DVec3, FloatExt, Vec3};
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::{Button, Rider};
use std::ops::Range;

/// How hard a board bites, by how far it is on edge.
const BY_EDGE: Ramp = Ramp { zero_at: 0.05, one_at: 0.8 };

/// The spray and the sparks of one rider. Each field is the fraction of a particle left over from the last frame.
#[derive(Default)]
pub(super) struct SprayEmitter {
    puffs: f32,
    grains: f32,
    sparks: f32,
}

/// Snow that leaves a board.
pub(super) struct ThrownSnow {
    pub position: DVec3,
    /// The velocity that it has from the board, and what it is given besides.
    pub carried: Vec3,
    pub throw: Vec3,
}

/// What a board is throwing in one frame.
struct Spray<'a> {
    contact: &'a BoardContact,
    /// How hard it is working the snow, from 0 to 1.
    effort: f32,
    seconds: f32,
}

/// A stream of sparks.
struct Sparks {
    per_second: f32,
    hot: Vec3,
    cool: Vec3,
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
        // Each second, at speed on packed snow.
        const PUFFS_GLIDING: f32 = 36.0;
        const PUFFS_BY_EFFORT: f32 = 130.0;
        const GRAINS_GLIDING: f32 = 30.0;
        const GRAINS_BY_EFFORT: f32 = 260.0;
        /// A longer frame than this emits no more.
        const LONGEST_FRAME: f32 = 0.05;

        let spray = Spray { contact, effort: effort(contact, rider), seconds: seconds.min(LONGEST_FRAME) };
        let softness = contact.surface.looseness.min(1.0);
        let share = density * spray.seconds;
        let snow_share = if contact.on_snow { share * spray.vigour() * softness } else { 0.0 };
        for _ in 0..due(&mut self.puffs, (PUFFS_GLIDING * softness + PUFFS_BY_EFFORT * spray.effort) * snow_share) {
            let puff = spray.puff(&mut particles.rng);
            particles.add(puff);
        }
        for _ in 0..due(&mut self.grains, (GRAINS_GLIDING + GRAINS_BY_EFFORT * spray.effort) * snow_share) {
            let grain = spray.thrown(&mut particles.rng).grain(&mut particles.rng);
            particles.add(grain);
        }
        let sparks = Sparks::of(rider);
        for _ in 0..due(&mut self.sparks, sparks.per_second * share) {
            let spark = spray.spark(&mut particles.rng, &sparks);
            particles.add(spark);
        }
    }
}

/// Adds to what is `owed`, and takes the whole particles out of it.
fn due(owed: &mut f32, added: f32) -> u32 {
    let total = *owed + added;
    *owed = total.fract();
    total as u32
}

/// How hard the board is working the snow, from 0 to 1.
fn effort(contact: &BoardContact, rider: &Rider) -> f32 {
    const WHILE_TUMBLING: f32 = 0.25;
    const WHILE_PLOUGHING: f32 = 0.6;
    if rider.mode() == RiderMode::Tumble {
        return WHILE_TUMBLING;
    }
    let braking = f32::from(rider.held.holds(Button::Brake));
    BY_EDGE.at(contact.edge).max(contact.sideways).max(braking).max(contact.deep * WHILE_PLOUGHING)
}

impl Sparks {
    /// Gold from a rail, blue from a boost, and the glitter of ice from another rider's track.
    fn of(rider: &Rider) -> Self {
        const PER_SECOND: f32 = 140.0;
        if rider.mode() == RiderMode::Grind {
            Self { per_second: PER_SECOND, hot: GOLD, cool: SIGNAL }
        } else if rider.is(Flag::Boosting) {
            Self { per_second: PER_SECOND, hot: DYE, cool: PAPER }
        } else {
            Self { per_second: PER_SECOND * real(rider.track_glide), hot: SPECTRE, cool: PAPER }
        }
    }
}

impl Spray<'_> {
    /// From 0 at a standstill to 1 at speed.
    fn vigour(&self) -> f32 {
        const BY_SPEED: Ramp = Ramp { zero_at: 0.0, one_at: 17.0 };
        BY_SPEED.at(self.contact.velocity.length())
    }

    /// Somewhere along the board, where it has been during the frame, so that a frame's particles are not a clump.
    fn source(&self, rng: &mut CosmeticRng) -> DVec3 {
        const TAIL: f32 = -0.8;
        /// The length of the board that throws: only the tail while it glides.
        const GLIDING: f32 = 0.15;
        const WORKING: f32 = 1.3;
        const OVER_SNOW: f32 = 0.05;
        let contact = self.contact;
        let back = contact.velocity * rng.within(0.0..self.seconds);
        let along = TAIL + rng.unit() * GLIDING.lerp(WORKING, self.effort);
        contact.position + (contact.along * along - back + contact.normal * OVER_SNOW).as_dvec3()
    }

    /// A fan to the outside of the turn. A board that is flat, or across its travel, throws a bow wave to both sides.
    fn thrown(&self, rng: &mut CosmeticRng) -> ThrownSnow {
        const SPEED: Range<f32> = 5.0..14.0;
        /// In radians from the snow.
        const ELEVATION: Range<f32> = 0.25..0.95;
        const SCATTER_SPEED: f32 = 0.5;
        const THROW_WITHOUT_EFFORT: f32 = 0.2;
        /// A board that is across its travel throws this share of the way forwards.
        const FORWARD_WHEN_SIDEWAYS: f32 = 0.25;

        let contact = self.contact;
        let evenness = (1.0 - BY_EDGE.at(contact.edge)).powi(2).max(contact.sideways.powi(2));
        let is_bow_wave = rng.chance(evenness / 2.0);
        let aside = contact.outside * if is_bow_wave { -1.0 } else { 1.0 };
        let outward = aside.lerp(contact.velocity.normalize_or_zero(), contact.sideways * FORWARD_WHEN_SIDEWAYS);
        let (rise, run) = rng.within(ELEVATION).sin_cos();
        let speed = rng.within(SPEED) * THROW_WITHOUT_EFFORT.lerp(1.0, self.effort * self.vigour());
        let throw = (outward * run + contact.normal * rise) * speed + rng.jitter_vector(SCATTER_SPEED);
        ThrownSnow { position: self.source(rng), carried: contact.velocity, throw }
    }

    /// Looser snow makes larger clouds, and deep snow the largest.
    fn puff(&self, rng: &mut CosmeticRng) -> Particle {
        const SIZE_WITHOUT_EFFORT: f32 = 0.36;
        const ADDED_BY_LOOSENESS: f32 = 0.22;
        const ADDED_BY_DEPTH: f32 = 0.45;
        let contact = self.contact;
        let size = 1.0 + ADDED_BY_LOOSENESS * (contact.surface.looseness - 1.0) + ADDED_BY_DEPTH * contact.deep;
        self.thrown(rng).puff(rng, size * SIZE_WITHOUT_EFFORT.lerp(1.0, self.effort * self.vigour()))
    }

    fn spark(&self, rng: &mut CosmeticRng, sparks: &Sparks) -> Particle {
        const COOLING: Range<f32> = 0.0..0.6;
        const BRIGHTNESS: f32 = 1.25;
        const SCATTER_SPEED: f32 = 2.4;
        let contact = self.contact;
        Particle {
            position: self.source(rng),
            velocity: contact.velocity + rng.jitter_vector(SCATTER_SPEED) + contact.normal,
            radius: rng.within(0.012..0.03),
            age: 0.0,
            lifetime: rng.within(0.2..0.45),
            kind: ParticleKind::Spark { colour: sparks.hot.lerp(sparks.cool, rng.within(COOLING)) * BRIGHTNESS },
        }
    }
}

impl ThrownSnow {
    /// `size` is 1 for the spray of a hard carve on packed snow.
    pub fn puff(&self, rng: &mut CosmeticRng, size: f32) -> Particle {
        const RADIUS: Range<f32> = 0.1..0.2;
        const LIFETIME: Range<f32> = 0.7..1.3;
        const HANDICAP: Range<f32> = 0.3..2.0;
        let shape = rng.within(0.0..PUFF_SHAPES as f32) as u32;
        Particle {
            position: self.position,
            velocity: self.carried + self.throw,
            radius: rng.within(RADIUS) * size,
            age: 0.0,
            lifetime: rng.within(LIFETIME) * size.sqrt(),
            kind: ParticleKind::Puff(PuffTraits { throw: self.throw, shape, handicap: rng.within(HANDICAP) }),
        }
    }

    pub fn grain(&self, rng: &mut CosmeticRng) -> Particle {
        const RADIUS: Range<f32> = 0.01..0.028;
        const LIFETIME: Range<f32> = 0.35..0.7;
        /// Crumbs outfly the cloud.
        const FASTER: f32 = 1.25;
        Particle {
            position: self.position,
            velocity: self.carried + self.throw * FASTER,
            radius: rng.within(RADIUS),
            age: 0.0,
            lifetime: rng.within(LIFETIME),
            kind: ParticleKind::Grain,
        }
    }
}

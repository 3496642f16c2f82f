//! The particle system: thrown snow and sparks, from when they are emitted until they fade.

use super::puffs::{self, PuffTraits};
use super::{Viewer, airborne_snow_colour};
use crate::batches::Billboard;
use crate::math::{CosmeticRng, Ramp};
use crate::scene::DrawList;
use glam::{DVec3, Vec3};

const MAX_PARTICLES: usize = 2400;
/// The air slows a particle at this rate, per second.
const DRAG: f32 = 1.6;
// In m/s². A puff is mostly air, and hangs.
const GRAVITY: f32 = 8.0;
const PUFF_GRAVITY: f32 = 2.6;
/// Grains and sparks fade within these many metres of the eye.
const NEAR_FADE: Ramp = Ramp { zero_at: 1.3, one_at: 2.6 };

pub(super) struct ParticleSystem {
    pub particles: Vec<Particle>,
    /// All emitters draw from it.
    pub rng: CosmeticRng,
}

pub(super) struct Particle {
    pub position: DVec3,
    pub velocity: Vec3,
    pub radius: f32,
    /// In seconds.
    pub age: f32,
    pub lifetime: f32,
    pub kind: ParticleKind,
}

#[derive(Clone, Copy)]
pub(super) enum ParticleKind {
    /// A hard crumb of snow.
    Grain,
    /// A cloud of snow, which billows.
    Puff(PuffTraits),
    /// It keeps its colour.
    Spark { colour: Vec3 },
}

impl Default for ParticleSystem {
    fn default() -> Self {
        Self { particles: Vec::new(), rng: CosmeticRng::new(1) }
    }
}

impl ParticleSystem {
    pub fn add(&mut self, particle: Particle) {
        if self.particles.len() < MAX_PARTICLES {
            self.particles.push(particle);
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        let speed_kept = (-seconds * DRAG).exp();
        self.particles.retain_mut(|particle| {
            let gravity = if matches!(particle.kind, ParticleKind::Puff(_)) { PUFF_GRAVITY } else { GRAVITY };
            particle.age += seconds;
            particle.velocity = particle.velocity * speed_kept - Vec3::Y * gravity * seconds;
            particle.position += (particle.velocity * seconds).as_dvec3();
            particle.age < particle.lifetime
        });
    }

    pub fn queue(&self, list: &mut DrawList, viewer: &Viewer) {
        // Each streaks by as far as it moves in this many seconds.
        const SPARK_STREAK: f32 = 0.02;
        const GRAIN_STREAK: f32 = 0.005;
        const HARDNESS: f32 = 2.2;
        // White on white would not show, so thrown snow has a shaded underside.
        const UNDERSIDE_LIGHT: f32 = 0.3;

        let top = airborne_snow_colour(list.daylight);
        let snow = [top, list.daylight.shade.lerp(top, UNDERSIDE_LIGHT)];
        for particle in &self.particles {
            let left = 1.0 - particle.life_spent();
            let ([top, bottom], opacity, streak_seconds) = match particle.kind {
                ParticleKind::Spark { colour } => ([colour; 2], left, SPARK_STREAK),
                ParticleKind::Grain => (snow, left.sqrt(), GRAIN_STREAK),
                ParticleKind::Puff(_) => continue,
            };
            let centre = list.camera.relative(particle.position);
            let opacity = opacity * NEAR_FADE.at(centre.length());
            if opacity > 0.0 && list.camera.sees_sphere(centre, particle.radius) {
                list.queue_billboard(Billboard {
                    centre,
                    radius: particle.radius,
                    streak: (particle.velocity - viewer.eye_velocity) * streak_seconds,
                    top_colour: top.extend(opacity),
                    bottom_colour: bottom.extend(opacity),
                    hardness: HARDNESS,
                });
            }
        }
        for puff in puffs::shown(&self.particles, list.camera, viewer, list.quality.detail().spray_cover) {
            puff.queue(list, snow);
        }
    }
}

impl Particle {
    /// From 0 to 1.
    pub fn life_spent(&self) -> f32 {
        self.age / self.lifetime
    }
}

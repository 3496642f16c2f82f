//! The particle system: thrown snow and sparks, from when they are emitted until they fade.

use super::airborne_snow_colour;
use crate::batches::Billboard;
use crate::math::{CosmeticRng, Ramp};
use crate::scene::DrawList;
use glam::{DVec3, Vec3};

const MAX_PARTICLES: usize = 900;
/// The air slows a particle at this rate, per second.
const DRAG: f32 = 2.2;
/// In m/s².
const GRAVITY: f32 = 7.0;
/// Particles fade within these many metres of the eye, where they would fill the picture.
const NEAR_FADE: Ramp = Ramp { zero_at: 2.8, one_at: 4.8 };
const CULLING_RADIUS: f32 = 1.0;
/// Snow of less than this radius is a hard grain. More is a cloud, which billows.
const LARGEST_GRAIN: f32 = 0.04;

pub(super) struct ParticleSystem {
    particles: Vec<Particle>,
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
    /// It takes the colour of the light.
    Snow,
    /// It keeps its colour, and its size.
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
            particle.age += seconds;
            particle.velocity = particle.velocity * speed_kept - Vec3::Y * GRAVITY * seconds;
            particle.position += (particle.velocity * seconds).as_dvec3();
            particle.age < particle.lifetime
        });
    }

    pub fn queue(&self, list: &mut DrawList, eye_velocity: Vec3) {
        // White on white would not show, so thrown snow has a shaded underside.
        const UNDERSIDE_LIGHT: f32 = 0.2;
        let top = airborne_snow_colour(list.daylight);
        let snow = SnowColours { top, underside: list.daylight.shade.lerp(top, UNDERSIDE_LIGHT) };
        for particle in &self.particles {
            let centre = list.camera.relative(particle.position);
            let opacity = (1.0 - particle.life_spent()) * NEAR_FADE.at(centre.length());
            if opacity != 0.0 && list.camera.sees_sphere(centre, CULLING_RADIUS) {
                list.queue_billboard(particle.billboard(centre, opacity, eye_velocity, &snow));
            }
        }
    }
}

struct SnowColours {
    top: Vec3,
    underside: Vec3,
}

impl Particle {
    /// From 0 to 1.
    fn life_spent(&self) -> f32 {
        self.age / self.lifetime
    }

    #[inline(always)]
    fn billboard(&self, centre: Vec3, opacity: f32, eye_velocity: Vec3, snow: &SnowColours) -> Billboard {
        // Each streaks by as far as it moves in this many seconds.
        const SPARK_STREAK: f32 = 0.02;
        const GRAIN_STREAK: f32 = 0.004;
        /// By the end of its life, a cloud's radius has grown by this many times itself.
        const BILLOWING: f32 = 2.2;
        const CLOUD_OPACITY: f32 = 0.9;
        /// By its age: a cloud thickens only once it is clear of the board.
        const THICKENING: Ramp = Ramp { zero_at: 0.0, one_at: 0.07 };

        let motion = self.velocity - eye_velocity;
        match self.kind {
            ParticleKind::Spark { colour } => Billboard {
                centre,
                radius: self.radius,
                streak: motion * SPARK_STREAK,
                top_colour: colour.extend(opacity),
                bottom_colour: colour.extend(opacity),
                hardness: 2.0,
            },
            ParticleKind::Snow if self.radius < LARGEST_GRAIN => Billboard {
                centre,
                radius: self.radius,
                streak: motion * GRAIN_STREAK,
                top_colour: snow.top.extend(opacity),
                bottom_colour: snow.underside.extend(opacity),
                hardness: 2.5,
            },
            ParticleKind::Snow => {
                let opacity = opacity * CLOUD_OPACITY * THICKENING.at(self.age);
                Billboard {
                    centre,
                    radius: self.radius * (1.0 + BILLOWING * self.life_spent()),
                    streak: Vec3::ZERO,
                    top_colour: snow.top.extend(opacity),
                    bottom_colour: snow.underside.extend(opacity),
                    hardness: 1.5,
                }
            }
        }
    }
}

//! The particle system: thrown snow and sparks, from when they are emitted until they fade.

use super::{Viewer, airborne_snow_colour};
use crate::batches::{Billboard, Puff};
use crate::math::{CosmeticRng, Ramp};
use crate::scene::DrawList;
use glam::{DVec3, FloatExt, Vec3};

const MAX_PARTICLES: usize = 2400;
/// The air slows a particle at this rate, per second.
const DRAG: f32 = 1.6;
// In m/s². A puff is mostly air, and hangs.
const GRAVITY: f32 = 8.0;
const PUFF_GRAVITY: f32 = 2.6;
/// Particles fade within these many metres of the eye.
const NEAR_FADE: Ramp = Ramp { zero_at: 1.3, one_at: 2.6 };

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
    /// A hard crumb of snow.
    Grain,
    /// A cloud of snow, which billows. It begins drawn out along the `throw` that it got, in m/s.
    Puff { throw: Vec3, shape: u32 },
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
            let gravity = if matches!(particle.kind, ParticleKind::Puff { .. }) { PUFF_GRAVITY } else { GRAVITY };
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
        // White on white would not show, so thrown snow has a shaded underside.
        const UNDERSIDE_LIGHT: f32 = 0.3;

        let top = airborne_snow_colour(list.daylight);
        let underside = list.daylight.shade.lerp(top, UNDERSIDE_LIGHT);
        for particle in &self.particles {
            let centre = list.camera.relative(particle.position);
            let nearness = NEAR_FADE.at(centre.length());
            let radius = particle.grown_radius();
            if nearness == 0.0 || !list.camera.sees_sphere(centre, 2.0 * radius) {
                continue;
            }
            let motion = particle.velocity - viewer.eye_velocity;
            let billboard = |[top, bottom]: [Vec3; 2], opacity: f32, streak: Vec3| Billboard {
                centre,
                radius,
                streak,
                top_colour: top.extend(opacity * nearness),
                bottom_colour: bottom.extend(opacity * nearness),
                hardness: 2.2,
            };
            let left = 1.0 - particle.life_spent();
            match particle.kind {
                ParticleKind::Spark { colour } => {
                    list.queue_billboard(billboard([colour; 2], left, motion * SPARK_STREAK));
                }
                ParticleKind::Grain => {
                    list.queue_billboard(billboard([top, underside], left.sqrt(), motion * GRAIN_STREAK));
                }
                ParticleKind::Puff { throw, shape } => {
                    let opacity = particle.puff_opacity(centre, viewer);
                    if opacity > 0.0 {
                        let glow = backlight(list, centre);
                        let colours = [top * glow, underside * glow];
                        let billboard = billboard(colours, opacity, particle.puff_streak(throw));
                        list.blended.queue_puff(list.camera, Puff { billboard, shape, wear: particle.puff_wear() });
                    }
                }
            }
        }
    }
}

/// Thin snow shines when it is between the eye and the sun.
fn backlight(list: &DrawList, centre: Vec3) -> f32 {
    const MOST_ADDED: f32 = 0.22;
    const BY_COSINE_TO_SUN: Ramp = Ramp { zero_at: 0.0, one_at: 0.9 };
    1.0 + MOST_ADDED * BY_COSINE_TO_SUN.at(centre.normalize().dot(list.daylight.sun))
}

impl Particle {
    /// From 0 to 1.
    fn life_spent(&self) -> f32 {
        self.age / self.lifetime
    }

    fn grown_radius(&self) -> f32 {
        /// By the end of its life, a puff's radius has grown by this many times itself: quickly at first.
        const BILLOWING: f32 = 2.9;
        match self.kind {
            ParticleKind::Puff { .. } => self.radius * (1.0 + BILLOWING * (1.0 - (1.0 - self.life_spent()).powi(3))),
            _ => self.radius,
        }
    }

    /// A puff never blankets the lens, and is thin wherever it would hide the followed rider or their way.
    fn puff_opacity(&self, centre: Vec3, viewer: &Viewer) -> f32 {
        const OPACITY: f32 = 0.82;
        /// By its radius over its distance.
        const SMALL_IN_PICTURE: Ramp = Ramp { zero_at: 0.3, one_at: 0.14 };
        const FRESH: Ramp = Ramp { zero_at: 1.0, one_at: 0.35 };
        /// By metres from the followed rider.
        const AHEAD: Ramp = Ramp { zero_at: 1.0, one_at: 3.5 };
        const ON_THEIR_LINE: Ramp = Ramp { zero_at: 6.0, one_at: 2.5 };
        /// It is small, since a rival's fan is many puffs deep.
        const LEFT_ON_THEIR_WAY: f32 = 0.1;

        let offset = (self.position - viewer.rider).as_vec3();
        let aside = offset.dot(Vec3::Y.cross(viewer.heading));
        let in_the_way = AHEAD.at(offset.dot(viewer.heading)) * ON_THEIR_LINE.at(aside.abs());
        let clear = 1.0.lerp(LEFT_ON_THEIR_WAY, in_the_way) * (1.0 - self.over_rider(centre, centre - offset));
        let size = self.grown_radius() / centre.length();
        OPACITY * SMALL_IN_PICTURE.at(size) * FRESH.at(self.life_spent()) * clear
    }

    /// How squarely it is between the eye and the body of the rider who is at `board`, from 0 to 1.
    fn over_rider(&self, centre: Vec3, board: Vec3) -> f32 {
        const CHEST_HEIGHT: f32 = 1.0;
        /// By metres from its rim to the line of sight, and by metres in front of the rider.
        const NEAR_SIGHT: Ramp = Ramp { zero_at: 0.5, one_at: -0.05 };
        const IN_FRONT: Ramp = Ramp { zero_at: -0.6, one_at: -0.1 };

        let chest = board + Vec3::Y * CHEST_HEIGHT;
        let sight = chest.normalize_or_zero();
        let from_sight = centre.reject_from_normalized(sight).length() - self.grown_radius();
        NEAR_SIGHT.at(from_sight) * IN_FRONT.at((chest - centre).dot(sight))
    }

    fn puff_streak(&self, throw: Vec3) -> Vec3 {
        const SECONDS_OF_THROW: f32 = 0.045;
        /// By its age. It lengthens as it leaves the board, so that none of it reaches back through the rider.
        const LENGTHENING: Ramp = Ramp { zero_at: -0.04, one_at: 0.07 };
        throw * SECONDS_OF_THROW * LENGTHENING.at(self.age) * (1.0 - self.life_spent())
    }

    fn puff_wear(&self) -> f32 {
        const WHEN_NEW: f32 = 0.06;
        const WHEN_GONE: f32 = 0.6;
        WHEN_NEW.lerp(WHEN_GONE, self.life_spent())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the chase camera sees it, behind a rider at the origin.
    fn opacity_of_puff(position: DVec3) -> f32 {
        let eye = DVec3::new(0.0, 2.2, -4.0);
        let kind = ParticleKind::Puff { throw: Vec3::ZERO, shape: 0 };
        let puff = Particle { position, velocity: Vec3::ZERO, radius: 0.15, age: 0.3, lifetime: 1.0, kind };
        let viewer = Viewer { rider: DVec3::ZERO, heading: Vec3::Z, eye_velocity: Vec3::ZERO };
        puff.puff_opacity((position - eye).as_vec3(), &viewer)
    }

    #[test]
    fn spray_is_thick_beside_the_rider_thin_over_them_and_their_way_and_gone_at_the_lens() {
        assert!(opacity_of_puff(DVec3::new(2.0, 0.5, 0.0)) > 0.7);
        assert!(opacity_of_puff(DVec3::new(0.0, 1.0, -0.7)) < 0.2);
        assert!(opacity_of_puff(DVec3::new(1.0, 0.5, 10.0)) < 0.2);
        assert_eq!(opacity_of_puff(DVec3::new(1.0, 2.0, -3.2)), 0.0);
    }
}

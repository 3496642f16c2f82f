//! Which puffs of thrown snow show in a frame, and how. They never hide the followed rider or their way, and never
//! cover more of the picture than the quality allows, which bounds their cost too.

use super::Viewer;
use super::particles::{Particle, ParticleKind};
use crate::batches::{Billboard, Puff};
use crate::camera::Camera;
use crate::math::Ramp;
use crate::scene::DrawList;
use glam::{FloatExt, Vec3};

/// What one puff keeps all its life.
#[derive(Clone, Copy)]
pub(super) struct PuffTraits {
    /// The m/s that it was given, along which it begins drawn out.
    pub throw: Vec3,
    pub shape: u32,
    /// Multiplies its cost, at random, so that a fan thins out raggedly and not along a line.
    pub handicap: f32,
}

/// A puff in one frame.
pub(super) struct ShownPuff {
    pub centre: Vec3,
    pub radius: f32,
    pub opacity: f32,
    /// The share of the picture that its quad covers.
    pub cover: f32,
    streak: Vec3,
    life_spent: f32,
    traits: PuffTraits,
}

/// Those that show, which cover no more than `most_cover` areas of the picture. The large and the faint go first, so
/// the heart of a fan is the last to thin.
pub(super) fn shown(particles: &[Particle], camera: &Camera, viewer: &Viewer, most_cover: f32) -> Vec<ShownPuff> {
    /// By a puff's cost over that of the first that there is no room for.
    const FADE: Ramp = Ramp { zero_at: 1.0, one_at: 0.72 };

    let mut puffs: Vec<ShownPuff> = particles.iter().filter_map(|puff| ShownPuff::new(puff, camera, viewer)).collect();
    puffs.sort_unstable_by(|a, b| a.cost().total_cmp(&b.cost()));
    let mut cover = 0.0;
    let first_left_out = puffs.iter().position(|puff| {
        cover += puff.cover;
        cover > most_cover
    });
    if let Some(index) = first_left_out {
        let limit = puffs[index].cost();
        puffs.truncate(index);
        for puff in &mut puffs {
            puff.opacity *= FADE.at(puff.cost() / limit);
        }
    }
    // The large ones are drawn first, so that they do not veil the small.
    puffs.reverse();
    puffs
}

impl ShownPuff {
    fn new(particle: &Particle, camera: &Camera, viewer: &Viewer) -> Option<Self> {
        /// By the end of its life, its radius has grown by this many times itself: quickly at first.
        const BILLOWING: f32 = 2.9;
        const SECONDS_OF_THROW: f32 = 0.045;
        /// By its age. It lengthens as it leaves the board, so that none of it reaches back through the rider.
        const LENGTHENING: Ramp = Ramp { zero_at: -0.04, one_at: 0.07 };
        /// By its radius over its distance.
        const SMALL_IN_PICTURE: Ramp = Ramp { zero_at: 0.21, one_at: 0.1 };
        const FRESH: Ramp = Ramp { zero_at: 1.0, one_at: 0.35 };
        const OPACITY: f32 = 0.9;
        const CHEST_HEIGHT: f32 = 1.0;
        /// One that is fainter than this is not worth its pixels.
        const FAINTEST: f32 = 0.06;

        let ParticleKind::Puff(traits) = particle.kind else { return None };
        let life_spent = particle.life_spent();
        let centre = camera.relative(particle.position);
        let radius = particle.radius * (1.0 + BILLOWING * (1.0 - (1.0 - life_spent).powi(3)));
        let streak = traits.throw * SECONDS_OF_THROW * LENGTHENING.at(particle.age) * (1.0 - life_spent);
        if !camera.sees_sphere(centre, radius + streak.length()) {
            return None;
        }
        let board = camera.relative(viewer.rider);
        let clear = clear_of_way(centre - board, viewer.heading)
            * clear_of_sight(centre, radius, board + Vec3::Y * CHEST_HEIGHT)
            * clear_of_sight(centre, radius, camera.relative(viewer.ahead));
        let opacity = OPACITY * SMALL_IN_PICTURE.at(radius / centre.length()) * FRESH.at(life_spent) * clear - FAINTEST;
        let [across, up] = [0, 1].map(|row| camera.view_projection.row(row).truncate().length());
        let cover = radius * (radius + streak.length()) * across * up / centre.length_squared();
        (opacity > 0.0).then_some(Self { centre, radius, opacity, cover, streak, life_spent, traits })
    }

    /// The pixels that it takes, for what it shows.
    fn cost(&self) -> f32 {
        self.cover / self.opacity * self.traits.handicap
    }

    /// `colours` are of its top and its underside. Thin snow shines when it is between the eye and the sun.
    pub fn queue(&self, list: &mut DrawList, colours: [Vec3; 2]) {
        const MOST_BACKLIGHT: f32 = 0.12;
        const BY_COSINE_TO_SUN: Ramp = Ramp { zero_at: 0.0, one_at: 0.9 };
        const WEAR_WHEN_NEW: f32 = 0.04;
        const WEAR_WHEN_GONE: f32 = 0.6;

        let &Self { centre, radius, streak, .. } = self;
        let sunward = BY_COSINE_TO_SUN.at(centre.normalize().dot(list.daylight.sun));
        let glow = 1.0 + MOST_BACKLIGHT * sunward * list.daylight.sun_strength;
        let [top_colour, bottom_colour] = colours.map(|colour| (colour * glow).extend(self.opacity));
        let billboard = Billboard { centre, radius, streak, top_colour, bottom_colour, hardness: 1.0 };
        let wear = WEAR_WHEN_NEW.lerp(WEAR_WHEN_GONE, self.life_spent);
        list.blended.queue_puff(list.camera, Puff { billboard, shape: self.traits.shape, wear });
    }
}

/// The share that shows of a puff at some `offset` from the followed rider. Little does on their way, since a rival's
/// fan is many puffs deep.
fn clear_of_way(offset: Vec3, heading: Vec3) -> f32 {
    /// In metres.
    const AHEAD: Ramp = Ramp { zero_at: 0.5, one_at: 2.5 };
    const ON_THEIR_LINE: Ramp = Ramp { zero_at: 6.0, one_at: 2.5 };
    const LEFT_ON_THEIR_WAY: f32 = 0.16;
    let aside = offset.dot(Vec3::Y.cross(heading));
    1.0.lerp(LEFT_ON_THEIR_WAY, AHEAD.at(offset.dot(heading)) * ON_THEIR_LINE.at(aside.abs()))
}

/// The same for one that may be between the eye and some `target`, where none does.
fn clear_of_sight(centre: Vec3, radius: f32, target: Vec3) -> f32 {
    /// By the angle from its rim to the line of sight, and by metres in front of the target.
    const NEAR_SIGHT: Ramp = Ramp { zero_at: 0.12, one_at: -0.01 };
    const IN_FRONT: Ramp = Ramp { zero_at: -0.6, one_at: -0.1 };

    let sight = target.normalize_or(Vec3::Z);
    let from_sight = (centre.reject_from_normalized(sight).length() - radius) / centre.length();
    1.0 - NEAR_SIGHT.at(from_sight) * IN_FRONT.at((target - centre).dot(sight))
}

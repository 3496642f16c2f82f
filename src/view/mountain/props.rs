//! What stands in one chunk, and the level of detail at which each of its trees, rocks and bushes is drawn.

use super::fixtures::{self, Fixture};
use super::{park, people};
use crate::batches::Pine;
use crate::camera::dissolve;
use crate::math::{CosmeticRng, Ramp, real, transform, world_position};
use crate::models::{self, Model, Tree};
use crate::palette::Scenery;
use crate::quality::QualityLimits;
use crate::scene::DrawList;
use crate::snow::CHUNK_SIZE;
use glam::{Affine3A, DVec3, Quat, Vec3, Vec3A};
use powderline_sim::mountain::{Character, Chunk, ChunkId, PlaceKind, Terrain};
use powderline_sim::{Mountain, Obstacle, ObstacleKind};
use std::f32::consts::TAU;

/// Only props within this many metres can come between the eye and the rider.
const FADE_DISTANCE: f32 = 20.0;

/// One chunk's still things, ready to draw.
pub(super) struct ChunkProps {
    chunk: Chunk,
    middle: DVec3,
    /// Of a sphere round that which holds its props and people.
    radius: f32,
    props: Vec<Prop>,
    fixtures: Vec<Fixture>,
}

/// A pine, a rock, a serac or a bush.
struct Prop {
    kind: ObstacleKind,
    /// Which kind of tree it is, if it is one.
    tree: Tree,
    /// Whether it is a boulder among pillows, and so wears one.
    is_capped: bool,
    /// From the middle of the chunk.
    foot: Vec3,
    /// From its model's axes to metres from its foot.
    shape: Affine3A,
    radius: f32,
    height: f32,
    tint: Vec3,
}

impl ChunkProps {
    pub fn new(mountain: &Mountain, id: ChunkId) -> Self {
        use ObstacleKind::{Boulder, Bush, Pine, Rock, Serac};
        let chunk = mountain.chunk(id).clone();
        let middle = (id.area().min + id.area().max) / 2;
        let middle = world_position(middle.at_height(mountain.terrain().height(middle)));
        let natural =
            chunk.obstacles.iter().filter(|obstacle| matches!(obstacle.kind, Pine | Rock | Boulder | Bush | Serac));
        let props: Vec<Prop> = natural.map(|obstacle| Prop::new(mountain, obstacle, middle)).collect();
        let radius = props.iter().map(|prop| prop.foot.length() + prop.height).fold(CHUNK_SIZE, f32::max);
        let fixtures = fixtures::in_chunk(mountain, &chunk);
        Self { chunk, middle, radius, props, fixtures }
    }

    /// Queues the chunk's park, props and people. Nothing may hide the `rider`.
    pub fn queue(&self, list: &mut DrawList, mountain: &Mountain, rider: DVec3, clock: f64) {
        for feature in &self.chunk.features {
            park::queue(list, mountain.terrain(), feature);
        }
        for fixture in &self.fixtures {
            let foot = list.camera.relative(fixture.foot);
            let grown = fixture.growth(foot.length(), list.quality.detail());
            if grown > 0.0 {
                let placed =
                    Affine3A::from_translation(foot) * fixture.shape * Affine3A::from_scale(Vec3::splat(grown));
                list.models.queue(fixture.model, placed, fixture.tint);
            }
        }
        let middle = list.camera.relative(self.middle);
        if !list.camera.sees_sphere(middle, self.radius) {
            return;
        }
        let rider = list.camera.relative(rider);
        let flat_pine_distance = list.quality.detail().flat_pine_distance;
        for prop in &self.props {
            let foot = middle + prop.foot;
            let distance = foot.length();
            if prop.kind == ObstacleKind::Pine && distance >= flat_pine_distance {
                prop.queue_distant_pine(list, foot);
            } else {
                prop.queue_model(list, foot, distance, rider);
            }
        }
        if middle.length() < people::DRAW_DISTANCE + CHUNK_SIZE {
            people::queue_in_chunk(list, mountain.terrain(), &self.chunk, clock);
        }
    }
}

/// The kind of tree that a pine is drawn as. More die where the ground is high and thin.
pub(super) fn tree_of(terrain: &Terrain, pine: &Obstacle) -> Tree {
    let dead = match terrain.character() {
        Some(Character::HighRock) => 0.14,
        Some(Character::Glacier) => 0.08,
        _ => 0.04,
    };
    Tree::random(&mut CosmeticRng::new(!u64::from(pine.look)), dead)
}

impl Prop {
    fn new(mountain: &Mountain, obstacle: &Obstacle, middle: DVec3) -> Self {
        /// In radians.
        const SERAC_LEAN: f32 = 0.14;
        const ODD_TREES: f32 = 0.2;

        let mut rng = CosmeticRng::new(obstacle.look.into());
        let radius = real(obstacle.radius);
        let height = real(obstacle.height);
        let turn = Quat::from_rotation_y(rng.within(0.0..TAU));
        let shape = if obstacle.kind == ObstacleKind::Pine {
            models::pine_transform(Vec3::ZERO, radius, height, models::random_lean(&mut rng) * turn)
        } else if obstacle.kind == ObstacleKind::Serac {
            transform(
                Vec3::new(radius, height, radius),
                Quat::from_rotation_z(rng.jitter(SERAC_LEAN)) * turn,
                Vec3::ZERO,
            )
        } else if obstacle.kind == ObstacleKind::Boulder {
            transform(Vec3::new(radius, height, radius), turn, Vec3::ZERO)
        } else {
            let level = transform(Vec3::new(radius, height, radius), turn, Vec3::ZERO);
            park::shear_to_slope(mountain.terrain(), obstacle.foot) * level
        };
        let scenery = Scenery::of(mountain.terrain().character());
        let tree = tree_of(mountain.terrain(), obstacle);
        let tint = match obstacle.kind {
            ObstacleKind::Pine if tree == Tree::Snag => Tree::SNAG_TINT,
            ObstacleKind::Pine => {
                models::random_tint(&mut rng) * scenery.needle_tints[usize::from(rng.chance(ODD_TREES))]
            }
            _ => scenery.rock_tint(),
        };
        let place = mountain.terrain().place_at(obstacle.foot.z);
        Self {
            is_capped: place.is_some_and(|place| place.kind == PlaceKind::Pillows),
            kind: obstacle.kind,
            tree,
            foot: (world_position(obstacle.foot) - middle).as_vec3(),
            shape,
            radius,
            height,
            tint,
        }
    }

    /// It grows out of the snow as it comes into the window, so that none pops in.
    #[inline(always)]
    fn queue_distant_pine(&self, list: &mut DrawList, foot: Vec3) {
        const GROWTH_BY_METRES_INSIDE: Ramp = Ramp { zero_at: 8.0, one_at: 60.0 };
        /// The far edge comes on faster than the sides do, so a metre from it counts for less.
        const FAR_EDGE_WEIGHT: f32 = 0.6;

        let reach = list.quality.detail().prop_reach;
        let from_side = reach.columns_aside as f32 * CHUNK_SIZE - foot.x.abs();
        let from_far_edge = reach.rows_ahead as f32 * CHUNK_SIZE - foot.z;
        let grown = GROWTH_BY_METRES_INSIDE.at(from_side.min(from_far_edge * FAR_EDGE_WEIGHT));
        if grown > 0.0 {
            list.queue_distant_pine(Pine {
                foot,
                radius: self.radius * grown * self.tree.fullness(),
                height: self.height * grown,
                tint: self.tint,
            });
        }
    }

    /// It grows out of the snow as it comes within its draw distance, for the same reason.
    #[inline(always)]
    fn queue_model(&self, list: &mut DrawList, foot: Vec3, distance: f32, rider: Vec3) {
        const GROWTH_BY_METRES_INSIDE: Ramp = Ramp { zero_at: 0.0, one_at: 40.0 };

        let detail = list.quality.detail();
        let grown = GROWTH_BY_METRES_INSIDE.at(self.draw_distance(detail) - distance);
        let half_height = self.height / 2.0;
        if grown == 0.0 || !list.camera.sees_sphere(foot + Vec3::Y * half_height, self.radius + half_height) {
            return;
        }
        let placed = Affine3A {
            matrix3: self.shape.matrix3 * grown,
            translation: self.shape.translation * grown + Vec3A::from(foot),
        };
        let opacity =
            if distance < FADE_DISTANCE { dissolve::opacity(foot, self.radius, self.height, rider) } else { 1.0 };
        list.models.queue_dithered(self.model(distance, detail), placed, self.tint, opacity);
    }

    #[inline(always)]
    fn draw_distance(&self, detail: &QualityLimits) -> f32 {
        // A rock's, as shares of the distance at which pines become flat.
        const LEAST_SHARE: f32 = 1.1;
        const SHARE_PER_METRE_HIGH: f32 = 0.3;
        match self.kind {
            ObstacleKind::Pine => f32::MAX,
            ObstacleKind::Bush => detail.flat_pine_distance,
            _ => detail.flat_pine_distance * (LEAST_SHARE + SHARE_PER_METRE_HIGH * self.height),
        }
    }

    fn model(&self, distance: f32, detail: &QualityLimits) -> Model {
        match self.kind {
            ObstacleKind::Pine => self.tree.model(distance < detail.simple_pine_distance),
            ObstacleKind::Serac => Model::Serac,
            ObstacleKind::Boulder if self.is_capped => Model::CappedBoulder,
            ObstacleKind::Boulder => Model::Boulder,
            ObstacleKind::Rock => Model::Rock,
            _ if distance < detail.fine_detail_distance => Model::Bush,
            _ => Model::SimpleBush,
        }
    }
}

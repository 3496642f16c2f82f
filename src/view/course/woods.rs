//! The pines and boulders on one tile of hillside. None of them can be ridden into.

use super::height_field::HeightField;
use super::hill_tile::{CELL_SIZE, CELLS, TileId, TileSamples, grid};
use super::horizon_drop::curve_away;
use crate::Quality;
use crate::batches::Pine;
use crate::math::{CosmeticRng, Ramp, smoothstep, transform, vector};
use crate::models::{self, Model, Tree};
use crate::scene::DrawList;
use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use powderline_sim::{Fx, fx};
use std::f32::consts::TAU;
use std::ops::Range;

/// Each cell of the tile is tried this many times, side by side.
const SITES_PER_CELL: u8 = 2;
/// The share of the trees that are dead.
const DEAD_TREES: f32 = 0.03;
/// Nothing stands nearer to a fence than this, in metres, which leaves the terrace to the crowd.
const CLEARING: f32 = 6.5;
/// Round the middle of the run-out, pines stand back by this many metres more, so that races end in the sun.
const ARENA_CLEARING: f32 = 26.0;
const ARENA_PAST_FINISH: Fx = fx!(50);
const ARENA_RADIUS: f32 = 125.0;
const ARENA_BY_DISTANCE: Ramp = Ramp { zero_at: ARENA_RADIUS * 1.3, one_at: ARENA_RADIUS };

/// Positions are from the corner of the tile's mesh.
pub(super) struct Woods {
    pines: Vec<Pine>,
    /// How many of them, from the first, stand at every quality.
    sparse_count: usize,
    /// In the order of the pines.
    growths: Vec<Growth>,
    boulders: Vec<Affine3A>,
}

/// What kind of tree a pine is, and how it is turned and leans.
struct Growth {
    tree: Tree,
    rotation: Quat,
}

/// A tile's woods in the making.
struct Planter<'a> {
    land: &'a HeightField,
    samples: &'a TileSamples,
    /// The tile's corner on the map, and the height that positions are measured from.
    corner: Vec2,
    base_height: f32,
    /// The middle of the run-out, on the map.
    arena: Vec2,
    rng: CosmeticRng,
    sparse_pines: Vec<Pine>,
    /// Those that low quality leaves out.
    extra_pines: Vec<Pine>,
    boulders: Vec<Affine3A>,
}

impl Woods {
    pub fn plant(land: &HeightField, id: TileId, samples: &TileSamples, base_height: f32) -> Self {
        let mut planter = Planter {
            land,
            samples,
            corner: id.corner(),
            base_height,
            arena: vector(land.course.station(land.course.length() + ARENA_PAST_FINISH).centre).xz(),
            rng: CosmeticRng::new(land.seed.0 ^ ((id.column as u64) << 32) ^ u64::from(id.row as u32)),
            sparse_pines: Vec::new(),
            extra_pines: Vec::new(),
            boulders: Vec::new(),
        };
        for cell in grid(0, CELLS - 1) {
            for site in 0..SITES_PER_CELL {
                planter.try_site(cell, site);
            }
        }

        let Planter { mut rng, sparse_pines, extra_pines, boulders, .. } = planter;
        let sparse_count = sparse_pines.len();
        let mut pines = [sparse_pines, extra_pines].concat();
        let grow = |pine: &mut Pine| {
            let tree = Tree::random(&mut rng, DEAD_TREES);
            pine.radius *= tree.fullness();
            if tree == Tree::Snag {
                pine.tint = Tree::SNAG_TINT;
            }
            Growth { tree, rotation: models::random_lean(&mut rng) * Quat::from_rotation_y(rng.within(0.0..TAU)) }
        };
        let growths = pines.iter_mut().map(grow).collect();
        Self { pines, sparse_count, growths, boulders }
    }

    /// The pines that stand at every quality. The rest are deep in the woods.
    pub fn sparse_pines(&self) -> &[Pine] {
        &self.pines[..self.sparse_count]
    }

    /// `corner` is that of the tile's mesh.
    pub fn queue(&self, list: &mut DrawList, corner: Vec3) {
        /// A boulder is full-grown by this share of the distance at which it first shows.
        const BOULDER_GROWN_BY: f32 = 0.75;

        let detail = list.quality.detail();
        let flat_distance = detail.course_flat_pine_distance;
        let low = list.quality == Quality::Low;
        let pines = if low { self.sparse_pines() } else { &self.pines };
        for (pine, &Growth { tree, rotation }) in pines.iter().zip(&self.growths) {
            let foot = corner + pine.foot;
            let distance = foot.length();
            if distance >= flat_distance {
                list.queue_distant_pine(Pine { foot: curve_away(foot), ..*pine });
                continue;
            }
            let placed = models::pine_transform(foot, pine.radius / tree.fullness(), pine.height, rotation);
            list.models.queue(tree.model(distance < detail.simple_pine_distance && !low), placed, pine.tint);
        }
        for &boulder in &self.boulders {
            let distance = (corner + Vec3::from(boulder.translation)).length();
            let grown = smoothstep(distance, flat_distance, flat_distance * BOULDER_GROWN_BY);
            if grown > 0.0 {
                let placed = Affine3A::from_translation(corner) * boulder * Affine3A::from_scale(Vec3::splat(grown));
                list.models.queue(Model::Boulder, placed, Vec3::ONE);
            }
        }
    }
}

impl Planter<'_> {
    fn try_site(&mut self, cell: IVec2, site: u8) {
        const WITHIN_SITE: Range<f32> = 0.1..0.9;
        const PINE_CHANCE_IN_GLADE: f32 = 0.04;
        const ADDED_IN_STAND: f32 = 0.62;
        const ADDED_BY_TRACK: f32 = 0.16;
        const BOULDER_CHANCE: f32 = 0.025;
        // In metres outside the fence.
        const BY_TRACK: Ramp = Ramp { zero_at: 20.0, one_at: 12.0 };
        const EXACT_WITHIN: f32 = 20.0;
        const BOULDERS_WITHIN: Range<f32> = CLEARING..70.0;
        /// Metres by which a foot is sunk, so that it meets a mesh that is not quite the land.
        const SUNK: f32 = 0.4;

        let across = (f32::from(site) + self.rng.within(WITHIN_SITE)) / f32::from(SITES_PER_CELL);
        let share = Vec2::new(across, self.rng.within(WITHIN_SITE));
        let in_tile = (cell.as_vec2() + share) * CELL_SIZE;
        let on_map = self.corner + in_tile;
        let stand = self.stand_density(on_map);
        let mut outside_fence = self.samples.interpolate(cell, share, |land| land.outside_fence);
        let pine_chance = PINE_CHANCE_IN_GLADE + stand * ADDED_IN_STAND + ADDED_BY_TRACK * BY_TRACK.at(outside_fence);
        let wooded = self.rng.chance(pine_chance);
        let stony = self.rng.chance(BOULDER_CHANCE);
        if !wooded && !stony {
            return;
        }

        let mut height = self.samples.interpolate(cell, share, |land| land.height);
        if outside_fence < EXACT_WITHIN {
            let exact = self.land.sample(on_map);
            height = exact.height;
            outside_fence = exact.outside_fence;
        }
        let foot = Vec3::new(in_tile.x, height - self.base_height - SUNK, in_tile.y);
        let pine_clearing = CLEARING + ARENA_CLEARING * ARENA_BY_DISTANCE.at(self.arena.distance(on_map));
        if wooded && outside_fence > pine_clearing {
            self.add_pine(foot, stand, outside_fence);
        } else if stony && BOULDERS_WITHIN.contains(&outside_fence) {
            self.add_boulder(foot);
        }
    }

    /// The woods come in stands, with glades that let the sun onto the lane. This is 0 in a glade and 1 in a stand.
    fn stand_density(&self, on_map: Vec2) -> f32 {
        const STAND_METRES: f32 = 62.0;
        const FOREST_METRES: f32 = 190.0;
        const FOREST_WEIGHT: f32 = 0.4;
        const BY_NOISE: Ramp = Ramp { zero_at: 0.42, one_at: 0.85 };
        BY_NOISE.at(self.land.noise(on_map, STAND_METRES) + FOREST_WEIGHT * self.land.noise(on_map, FOREST_METRES))
    }

    fn add_pine(&mut self, foot: Vec3, stand: f32, outside_fence: f32) {
        // In metres.
        const HEIGHT: Range<f32> = 6.0..10.5;
        const TALLER_IN_STAND: f32 = 4.0;
        const LEAST_RADIUS: f32 = 0.7;
        const RADIUS_PER_HEIGHT: Range<f32> = 0.17..0.21;
        /// Low quality leaves out up to this share, the more the further outside the fence they are.
        const MOST_THINNED: f32 = 0.7;
        const THINNING: Ramp = Ramp { zero_at: 14.0, one_at: 60.0 };

        let height = self.rng.within(HEIGHT) + TALLER_IN_STAND * stand * self.rng.unit();
        let tint = models::random_tint(&mut self.rng);
        let radius = LEAST_RADIUS + height * self.rng.within(RADIUS_PER_HEIGHT);
        let thinned = self.rng.chance(THINNING.at(outside_fence) * MOST_THINNED);
        let pines = if thinned { &mut self.extra_pines } else { &mut self.sparse_pines };
        pines.push(Pine { foot, radius, height, tint });
    }

    fn add_boulder(&mut self, foot: Vec3) {
        const RADIUS: Range<f32> = 1.4..3.2;
        const HEIGHT: Range<f32> = 1.4..3.0;
        let size = Vec3::new(self.rng.within(RADIUS), self.rng.within(HEIGHT), self.rng.within(RADIUS));
        let turn = Quat::from_rotation_y(self.rng.within(0.0..TAU));
        self.boulders.push(transform(size, turn, foot));
    }
}

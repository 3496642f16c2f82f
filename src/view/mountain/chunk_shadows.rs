//! Bakes the shadow map of one chunk, once, when it comes into the window.

use super::props::tree_of;
use crate::math::{fixed, real};
use crate::snow::shadow_map::{SIDE, dome_outline, pine_outline};
use crate::snow::{CHUNK_SIZE, ShadowCaster, ShadowDirection, ShadowMap};
use glam::{Vec2, Vec3, Vec3Swizzles};
use powderline_sim::mountain::{ChunkId, Terrain, roof};
use powderline_sim::{self as sim, Area, Feature, FeatureKind, Fx, Ground, Mountain, Obstacle, ObstacleKind, fx};
use std::ops::Range;

/// No shadow is longer than this, in metres.
const LONGEST_SHADOW: f32 = 52.0;
/// Nor does anything reach further from its foot than this.
const WIDEST_CASTER: Fx = fx!(4);
/// The squares across a [`ShadowMask`].
const MASK_SIDE: usize = u64::BITS as usize;

/// One chunk's shadow map in the making. In deep woods that takes several frames.
pub(super) struct ShadowBaker {
    pub id: ChunkId,
    pub map: ShadowMap,
    terrain: Terrain,
    sun: Vec3,
    still_to_cast: Vec<Obstacle>,
}

/// Which parts of a chunk have any shadow: a bit for each square, and a number for each row of them.
pub(super) struct ShadowMask([u64; MASK_SIDE]);

impl ShadowBaker {
    pub fn new(mountain: &Mountain, id: ChunkId, sun: Vec3) -> Self {
        let map = ShadowMap::new(CHUNK_SIZE);
        let mut baker = Self { id, map, terrain: mountain.terrain().clone(), sun, still_to_cast: Vec::new() };
        let casters = caster_area(id.area(), sun);
        mountain.obstacles(casters.grown(WIDEST_CASTER), 0, &mut |obstacle| baker.still_to_cast.push(*obstacle));
        mountain.features(casters, &mut |feature| {
            match feature.kind {
                FeatureKind::Kicker => baker.cast_kicker(feature),
                FeatureKind::Roof => baker.cast_barn(feature),
                // These have decals, which are sharper.
                FeatureKind::Rail | FeatureKind::Log => {}
            }
        });
        baker
    }

    /// Casts shadows for as long as `in_budget`, and says whether all have been cast.
    pub fn bake(&mut self, in_budget: impl Fn() -> bool) -> bool {
        while let Some(obstacle) = self.still_to_cast.pop_if(|_| in_budget()) {
            self.cast_obstacle(&obstacle);
        }
        self.still_to_cast.is_empty()
    }

    /// A kicker's shadow is that of a mound just behind its lip.
    fn cast_kicker(&mut self, kicker: &Feature) {
        const BEHIND_LIP: Fx = fx!(1);
        const HEIGHT: f32 = 1.9;
        const RADIUS: f32 = 2.4;
        let foot = kicker.end.level() - sim::Vec2::new(Fx::ZERO, BEHIND_LIP);
        self.cast(foot, HEIGHT, RADIUS, &|up| RADIUS * (1.0 - up / HEIGHT).max(0.0).sqrt());
    }

    /// A barn's shadow is that of a row of posts along each of its sides, each as tall as the roof is there.
    fn cast_barn(&mut self, barn: &Feature) {
        const POSTS: i32 = 12;
        let radius = roof::LENGTH / POSTS;
        for side in [-1, 1] {
            for post in 1..POSTS {
                let foot = barn.start.level() + sim::Vec2::new((roof::HALF_WIDTH - radius) * side, radius * post);
                self.cast(foot, real(roof::HEIGHT * post / POSTS), real(radius), &|_| real(radius));
            }
        }
    }

    fn cast_obstacle(&mut self, obstacle: &Obstacle) {
        // In metres.
        const CROSSARM_REACH: f32 = 3.0;
        const CROSSARM_DEPTH: f32 = 0.6;
        const TERMINAL_ROOF: f32 = 2.0;
        const CHALET_ROOF: f32 = 1.3;
        // As shares of the radius that a rider collides with.
        const CHALET_EAVES: f32 = 1.1;
        const SERAC_TAPER: f32 = 0.4;
        const TOWER_MAST: f32 = 0.8;
        const TERMINAL_WALLS: f32 = 1.3;
        const TERMINAL_BOUNDS: f32 = 1.4;

        let foot = obstacle.foot.level();
        let radius = real(obstacle.radius);
        let height = real(obstacle.height);
        match obstacle.kind {
            ObstacleKind::Pine => {
                let radius = radius * tree_of(&self.terrain, obstacle).fullness();
                let trunk_radius = real(obstacle.base_radius());
                self.cast(foot, height, radius, &|up| pine_outline(radius, height, trunk_radius, up));
            }
            ObstacleKind::Bush | ObstacleKind::Rock | ObstacleKind::Boulder => {
                self.cast(foot, height, radius, &|up| dome_outline(radius, height, up));
            }
            ObstacleKind::Tower => {
                let outline = |up| if up > height - CROSSARM_DEPTH { CROSSARM_REACH } else { radius * TOWER_MAST };
                self.cast(foot, height, CROSSARM_REACH, &outline);
            }
            ObstacleKind::Serac => self.cast(foot, height, radius, &|up| radius * (1.0 - SERAC_TAPER * up / height)),
            ObstacleKind::Chalet => {
                let gable = |up: f32| ((height + CHALET_ROOF - up) / CHALET_ROOF / 2.0).min(1.0);
                self.cast(foot, height + CHALET_ROOF, radius * CHALET_EAVES, &|up| radius * CHALET_EAVES * gable(up));
            }
            ObstacleKind::Terminal => {
                self.cast(foot, height + TERMINAL_ROOF, radius * TERMINAL_BOUNDS, &|_| radius * TERMINAL_WALLS);
            }
            // People cast their own, as riders do.
            ObstacleKind::Stander | ObstacleKind::Hiker => {}
        }
    }

    fn cast(&mut self, foot: sim::Vec2, height: f32, radius: f32, outline: &dyn Fn(f32) -> f32) {
        let away = -self.sun.xz().normalize();
        let sun_climb = self.sun.y / self.sun.xz().length();
        let snow_climb = self.snow_climb(foot, away, height);
        let climb = (sun_climb + snow_climb).max(height / LONGEST_SHADOW);

        let from_corner = foot - self.id.area().min;
        let foot = Vec2::new(real(from_corner.x), real(from_corner.z));
        self.map.cast(&ShadowCaster { foot, height, radius, outline }, ShadowDirection { away, climb });
    }

    /// How steeply the snow rises under the shadow of something `height` high. On the shaped mountain the lie at its
    /// foot says little about that, since it may stand on a bank.
    fn snow_climb(&self, foot: sim::Vec2, away: Vec2, height: f32) -> f32 {
        /// About how long a shadow is, for each metre of height.
        const LENGTH: f32 = 2.0;
        if self.terrain.character().is_none() {
            let lie = self.terrain.patch(foot).lie;
            return away.dot(Vec2::new(real(lie.x), real(lie.z)));
        }
        let reach = away * height * LENGTH;
        let tip = foot + sim::Vec2::new(fixed(reach.x.into()), fixed(reach.y.into()));
        real(self.terrain.height(tip) - self.terrain.height(foot)) / (height * LENGTH)
    }
}

/// An area, stretched towards the sun to hold the foot of all that may shade it.
fn caster_area(area: Area, sun: Vec3) -> Area {
    let sunward = sun.xz().normalize() * LONGEST_SHADOW;
    let sunward = sim::Vec2::new(fixed(sunward.x.into()), fixed(sunward.y.into()));
    Area {
        min: Area::spanning(area.min, area.min + sunward).min,
        max: Area::spanning(area.max, area.max + sunward).max,
    }
}

impl ShadowMask {
    pub fn new(map: &ShadowMap) -> Self {
        Self(std::array::from_fn(|row| {
            let mut any_shadow = [0; SIDE];
            for texel_row in texels_of(row) {
                for (any, texel) in any_shadow.iter_mut().zip(map.row(texel_row)) {
                    *any |= texel;
                }
            }
            let is_shaded = |column: usize| any_shadow[texels_of(column)].iter().any(|&texel| texel > 0);
            (0..MASK_SIDE).map(|column| u64::from(is_shaded(column)) << column).sum()
        }))
    }

    /// Whether a shadow touches this cell, of a grid that is `cells_across` wide.
    pub fn touches(&self, column: usize, row: usize, cells_across: usize) -> bool {
        let squares = MASK_SIDE / cells_across;
        let cell_bits = (u64::MAX >> (MASK_SIDE - squares)) << (column * squares);
        self.0[row * squares..][..squares].iter().any(|bits| bits & cell_bits != 0)
    }
}

/// The texels that a square of the mask depends on, along one axis. Filtering reads one to either side.
fn texels_of(square: usize) -> Range<usize> {
    (square * SIDE / MASK_SIDE).saturating_sub(1)..((square + 1) * SIDE / MASK_SIDE + 1).min(SIDE)
}

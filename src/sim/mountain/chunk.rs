//! The 80 m squares in which everything that stands on the mountain is seeded.

use super::{Hiker, Terrain, scatter, terrain_park};
use crate::{Area, Feature, Fx, Obstacle, SharedSort, Vec2, fx};
use alloc::vec::Vec;

/// What stands in one square. It depends on the seed and the square alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    /// Which square.
    pub id: ChunkId,
    /// Everything that stands still, from top to bottom.
    pub obstacles: Vec<Obstacle>,
    /// The kickers, rails and roofs that begin in the square.
    pub features: Vec<Feature>,
    /// The walker, if it has one.
    pub hiker: Option<Hiker>,
    /// The furthest that any of `obstacles` reaches from its middle.
    reach: Fx,
}

/// Names a chunk. The corridor runs down the middle of column 0, and row 0 begins at the start line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkId {
    /// Across, to the right.
    pub column: i32,
    /// Down.
    pub row: i32,
}

impl Chunk {
    /// The side of a chunk, in metres.
    pub const SIZE: i32 = 80;
    /// The furthest that anything reaches out of its own chunk.
    pub(super) const OVERHANG: Fx = fx!(10);

    /// Seeds the chunk.
    pub fn grow(terrain: &Terrain, id: ChunkId) -> Self {
        let features = terrain_park::site(terrain, id);
        let (mut obstacles, hiker) = scatter::sow(terrain, id, &features);
        obstacles.order_by_key(|obstacle| obstacle.foot.z);
        let reach = obstacles.iter().map(Obstacle::reach).max().unwrap_or_default();
        debug_assert!(obstacles.iter().all(|o| id.area().grown(Self::OVERHANG - o.reach()).holds(o.foot.level())));
        Self { id, obstacles, features, hiker, reach }
    }

    pub(super) fn visit(&self, terrain: &Terrain, area: Area, tick: u32, visit: &mut dyn FnMut(&Obstacle)) {
        let band = area.grown(self.reach);
        let first = self.obstacles.partition_point(|obstacle| obstacle.foot.z < band.min.z);
        for obstacle in self.obstacles[first..].iter().take_while(|obstacle| obstacle.foot.z <= band.max.z) {
            if area.grown(obstacle.reach()).holds(obstacle.foot.level()) {
                visit(obstacle);
            }
        }
        if let Some(hiker) = self.hiker.filter(|hiker| hiker.line().overlaps(&area)) {
            visit(&hiker.obstacle(terrain, tick));
        }
    }
}

impl ChunkId {
    /// The chunk that holds a point.
    #[inline]
    pub fn at(point: Vec2) -> Self {
        Self {
            column: (point.x.floor() + Chunk::SIZE / 2).div_euclid(Chunk::SIZE),
            row: point.z.floor().div_euclid(Chunk::SIZE),
        }
    }

    /// Every chunk that `area` touches.
    #[inline]
    pub fn covering(area: Area) -> impl Iterator<Item = Self> {
        let first = Self::at(area.min);
        let last = Self::at(area.max);
        (first.row..last.row + 1)
            .flat_map(move |row| (first.column..last.column + 1).map(move |column| Self { column, row }))
    }

    /// The square that it covers.
    pub fn area(self) -> Area {
        let min = Vec2::new(Fx::int(self.column * Chunk::SIZE - Chunk::SIZE / 2), Fx::int(self.row * Chunk::SIZE));
        Area { min, max: min + Vec2::new(Fx::ONE, Fx::ONE) * Chunk::SIZE }
    }
}

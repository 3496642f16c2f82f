//! The endless mountain: a function of the seed and the coordinates.

mod character;
mod chunk;
mod hiker;
pub mod kicker;
mod lift;
mod noise;
pub(crate) mod pipe;
mod place;
mod region;
pub mod roof;
mod scatter;
mod shape;
mod shaped_terrain;
mod terrain;
mod terrain_park;

pub use character::Character;
pub use chunk::{Chunk, ChunkId};
pub use hiker::{Hiker, HikerPhase};
pub use lift::{Cabin, Lift};
pub use place::{Place, PlaceKind};
pub use region::{Region, RegionKind};
pub use shape::{Landform, LandformKind};
pub use shaped_terrain::GroundComposition;
pub use terrain::{Cover, Terrain};

pub(crate) use scatter::{PINE_HEIGHT, PINE_RADIUS};
pub(crate) use terrain::MOGULS;
pub(crate) use terrain_park::{RAIL_END_HEIGHT, RAIL_START_HEIGHT};

use crate::{
    Area, Feature, FeatureKind, ForkWay, Fx, Ground, Obstacle, RacingLine, Seed, SnowSample, Surface, TrackPosition,
    Vec2, fx,
};
use alloc::vec::Vec;
use core::cell::{Cell, Ref, RefCell};

/// The drop per metre down the fall line: tan 23°.
pub const GRADE: Fx = fx!(0.424475);
/// Half the width of the open slope's corridor, which the poles mark.
pub const CORRIDOR: Fx = fx!(30);

/// The cache is this many chunks across, and wraps.
const CACHE_COLUMNS: i32 = 8;
/// The same down the mountain.
const CACHE_ROWS: i32 = 8;
/// Each place in it holds this many chunks, or riders who are far apart would keep evicting each other's.
const WAYS: usize = 6;

/// The mountain as a [`Ground`]. It remembers the chunks that it was last asked about, and that
/// never changes an answer.
pub struct Mountain {
    terrain: Terrain,
    cache: Vec<[Slot; WAYS]>,
    /// Counts the chunks that have been asked for.
    asked: Cell<u64>,
}

/// Room for one chunk in the cache.
#[derive(Default)]
struct Slot {
    id: Cell<Option<ChunkId>>,
    last_asked: Cell<u64>,
    chunk: RefCell<Option<Chunk>>,
}

impl Mountain {
    /// The shaped mountain for `seed`.
    pub fn new(seed: Seed) -> Self {
        Self::on(Terrain::new(seed))
    }

    /// The open slope for `seed`: the same mountain without its bends, pitches and places.
    pub fn open(seed: Seed) -> Self {
        Self::on(Terrain::open(seed))
    }

    /// The snow park for `seed`.
    pub fn park(seed: Seed) -> Self {
        Self::on(Terrain::park(seed))
    }

    fn on(terrain: Terrain) -> Self {
        let cache = (0..CACHE_COLUMNS * CACHE_ROWS).map(|_| Default::default()).collect();
        Self { terrain, cache, asked: Cell::new(0) }
    }

    /// Its bare ground.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// What stands in one chunk. Let go of it before asking for a distant one.
    #[inline]
    pub fn chunk(&self, id: ChunkId) -> Ref<'_, Chunk> {
        let index = id.column.rem_euclid(CACHE_COLUMNS) + CACHE_COLUMNS * id.row.rem_euclid(CACHE_ROWS);
        let slots = &self.cache[index as usize];
        let slot = slots.iter().find(|slot| slot.id.get() == Some(id)).unwrap_or_else(|| {
            let oldest = slots.iter().min_by_key(|slot| slot.last_asked.get()).expect("there are ways");
            oldest.chunk.replace(Some(Chunk::grow(&self.terrain, id)));
            oldest.id.set(Some(id));
            oldest
        });
        self.asked.set(self.asked.get() + 1);
        slot.last_asked.set(self.asked.get());
        Ref::map(slot.chunk.borrow(), |chunk| chunk.as_ref().expect("the slot was just filled"))
    }
}

impl Ground for Mountain {
    fn patch(&self, at: Vec2) -> SnowSample {
        let mut sample = self.terrain.patch(at);
        self.features(Area::spanning(at, at), &mut |feature| match feature.kind {
            FeatureKind::Kicker => sample = kicker::shape(feature, at, sample),
            FeatureKind::Roof => sample = roof::shape(feature, at, sample),
            FeatureKind::Rail | FeatureKind::Log => {}
        });
        sample
    }

    fn surface(&self, at: Vec2) -> Surface {
        self.terrain.cover(at).surface()
    }

    fn track(&self, at: Vec2) -> TrackPosition {
        match &self.terrain.shape {
            Some(shape) => shape.leg_at(at.z).track(at),
            None => TrackPosition { progress: at.z, offset: at.x, forward: Fx::ZERO },
        }
    }

    fn point(&self, progress: Fx, offset: Fx) -> Vec2 {
        let middle = self.terrain.shape.as_ref().map_or(Fx::ZERO, |shape| shape.leg_at(progress).middle(progress));
        Vec2::new(middle + offset, progress)
    }

    fn half_width(&self) -> Fx {
        if self.terrain.shape.is_some() { shape::START_HALF_WIDTH } else { CORRIDOR }
    }

    fn racing_line(&self, progress: Fx, way: ForkWay) -> RacingLine {
        match &self.terrain.shape {
            Some(shape) => shape.leg_at(progress).racing_line(progress, way),
            None => RacingLine::straight(progress, Fx::ZERO, CORRIDOR),
        }
    }

    fn obstacles(&self, area: Area, tick: u32, visit: &mut dyn FnMut(&Obstacle)) {
        for id in ChunkId::covering(area.grown(Chunk::OVERHANG)) {
            self.chunk(id).visit(&self.terrain, area, tick, visit);
        }
    }

    fn features(&self, area: Area, visit: &mut dyn FnMut(&Feature)) {
        if let Some(shape) = &self.terrain.shape {
            for leg in shape.legs(area.min.z, area.max.z) {
                let reaches =
                    |feature: &&Feature| feature.start.z <= area.max.z && feature.end.z + kicker::BACK >= area.min.z;
                for feature in leg.features.iter().filter(reaches) {
                    visit(feature);
                }
            }
            return;
        }
        for id in ChunkId::covering(area).filter(|id| id.column == 0) {
            for feature in &self.chunk(id).features {
                visit(feature);
            }
        }
    }
}

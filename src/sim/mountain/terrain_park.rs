//! The terrain park: where kickers and rails may stand.

use super::terrain::{RngStream, Terrain};
use super::{CORRIDOR, Chunk, ChunkId, GRADE, Region, kicker};
use crate::{Area, ByDepth, Feature, FeatureKind, Fx, Interval, Rng, Surface, Vec2, fx};
use alloc::vec::Vec;

/// The chance of each per corridor chunk, before siting.
const KICKER_CHANCE: ByDepth = ByDepth { top: fx!(0.40), deep: fx!(0.46) };
const RAIL_CHANCE: ByDepth = ByDepth { top: fx!(0.32), deep: fx!(0.40) };
/// Sites tried for each successful roll.
const SITES: u32 = 48;
/// The clear, even run-in above a feature, in metres.
const RUN_IN: Fx = fx!(24);
/// The clear snow below a kicker's lip: a full jump at 36 m/s comes down inside it.
const TAKE_OFF: Fx = fx!(72);
/// The same below a rail.
const RAIL_EXIT: Fx = fx!(30);
const RAIL_LENGTH: Interval = Interval { from: fx!(26), to: fx!(36) };
/// A rail's top above the snow at its upper end, which is low so that a board can ride on.
pub(crate) const RAIL_START_HEIGHT: Fx = fx!(0.3);
/// The same at its lower end.
pub(crate) const RAIL_END_HEIGHT: Fx = fx!(0.65);
/// How far the lie of a run-in may differ from the mean slope.
const EVEN: Fx = fx!(0.085);

/// The ground that a feature keeps clear: its run-in, itself and its take-off path.
pub(super) fn clearing(feature: &Feature) -> Area {
    let (half_width, below) = match feature.kind {
        FeatureKind::Kicker | FeatureKind::Roof => (kicker::HALF_WIDTH + fx!(2.5), TAKE_OFF),
        FeatureKind::Rail | FeatureKind::Log => (fx!(2.5), RAIL_EXIT),
    };
    Area {
        min: feature.start.level() - Vec2::new(half_width, RUN_IN),
        max: feature.end.level() + Vec2::new(half_width, below),
    }
}

/// The kickers and rails that begin in one chunk. On the shaped mountain, the places have sited them.
pub(super) fn site(terrain: &Terrain, id: ChunkId) -> Vec<Feature> {
    if let Some(shape) = &terrain.shape {
        let mut features = Vec::new();
        for leg in shape.legs(id.area().min.z, id.area().max.z) {
            features.extend(leg.features.iter().filter(|feature| ChunkId::at(feature.start.level()) == id));
        }
        return features;
    }
    let mut features = proposals(terrain, id);
    // A feature gives way to the clearings of the row above. It looks at that row's proposals, not at
    // what was built, so that no chunk depends on a chain of others.
    if !features.is_empty() {
        let above = proposals(terrain, ChunkId { row: id.row - 1, ..id });
        features.retain(|feature| !above.iter().any(|other| crowds(other, feature)));
    }
    features
}

fn proposals(terrain: &Terrain, id: ChunkId) -> Vec<Feature> {
    let mut features = Vec::new();
    if id.column != 0 || id.row < 1 {
        return features;
    }
    let mut rng = terrain.rng(RngStream::Park).fork(id.row);
    let middle = id.area().min.z + Fx::int(Chunk::SIZE / 2);
    let weights = Region::at(terrain, middle).kind.weights();
    let difficulty = Terrain::difficulty(middle);
    let kinds =
        [(FeatureKind::Kicker, KICKER_CHANCE, weights.kickers), (FeatureKind::Rail, RAIL_CHANCE, weights.rails)];
    for _ in 0..weights.park_rolls {
        for (kind, chance, weight) in kinds {
            if rng.chance(chance.at(difficulty) * weight) {
                let sited = (0..SITES)
                    .filter_map(|_| try_site(terrain, id, kind, &mut rng))
                    .find(|feature| !features.iter().any(|other| crowds(other, feature)));
                features.extend(sited);
            }
        }
    }
    features
}

/// Whether either feature stands in the other's clearing.
fn crowds(a: &Feature, b: &Feature) -> bool {
    let body = |feature: &Feature| {
        let half_width =
            if feature.kind == FeatureKind::Kicker { kicker::HALF_WIDTH + kicker::SHOULDER } else { Fx::HALF };
        Area::spanning(feature.start.level(), feature.end.level()).grown(half_width)
    };
    clearing(a).overlaps(&body(b)) || clearing(b).overlaps(&body(a))
}

fn try_site(terrain: &Terrain, id: ChunkId, kind: FeatureKind, rng: &mut Rng) -> Option<Feature> {
    let (length, start_height, end_height) = match kind {
        FeatureKind::Kicker => (kicker::LENGTH, Fx::ZERO, kicker::HEIGHT),
        _ => (rng.within(RAIL_LENGTH), RAIL_START_HEIGHT, RAIL_END_HEIGHT),
    };
    // The margins keep it inside its chunk, and its take-off path out of the second row below.
    let area = id.area();
    let start =
        Vec2::new(rng.around(CORRIDOR - fx!(7)), rng.between(area.min.z + fx!(2), area.max.z - length - fx!(3)));
    let along = |metres: Fx| start + Vec2::new(Fx::ZERO, metres);
    let end = along(length);

    let even = |at: Vec2| {
        let lie = terrain.patch(at).lie;
        terrain.mogul_field(at) == Fx::ZERO && (lie.z + GRADE).abs() < EVEN && lie.x.abs() < EVEN
    };
    let off_ice = |at: Vec2| terrain.cover(at).surface() != Surface::Ice;
    let approach = [along(-RUN_IN * 2 / 3), along(-RUN_IN / 3), start, along(kicker::LENGTH)];
    if !off_ice(start) || !off_ice(end) || !approach.into_iter().all(even) {
        return None;
    }
    let feature = Feature {
        kind,
        start: start.at_height(terrain.height(start) + start_height),
        end: end.at_height(terrain.height(end) + end_height),
    };
    let clears_snow = |eighth: i32| {
        let top = feature.start + (feature.end - feature.start) * eighth / 8;
        (fx!(0.15)..fx!(1.1)).contains(&(top.y - terrain.height(top.level())))
    };
    (kind == FeatureKind::Kicker || (1..8).all(clears_snow)).then_some(feature)
}

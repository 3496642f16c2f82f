//! Sows one chunk with people, rocks, trees and bushes.

use super::region::RegionDensities;
use super::terrain::{RngStream, Terrain};
use super::{CORRIDOR, Character, Chunk, ChunkId, GRADE, Hiker, Lift, Region, terrain_park};
use crate::{Area, Feature, Fx, Interval, Obstacle, ObstacleKind, Rng, Surface, Vec2, fx};
use alloc::vec::Vec;

/// Of a pine's canopy, from the smallest to the largest, in metres.
pub(crate) const PINE_RADIUS: Interval = Interval { from: fx!(2), to: fx!(3.5) };
/// Its height, likewise.
pub(crate) const PINE_HEIGHT: Interval = Interval { from: fx!(8), to: fx!(15) };
/// Per chunk, on the open slopes at the top.
const TREES: Fx = fx!(20);
const ROCKS: Fx = fx!(4);
const BUSHES: Fx = fx!(6);
/// Trees and rocks are this much thicker 4 km down.
const DEEP_THICKNESS: Fx = fx!(1.6);
/// How readily a spot in the corridor is taken, against one outside it.
const CORRIDOR_ODDS: Fx = fx!(0.06);
/// Spots tried for each thing, so that ice moves things rather than thinning them.
const SPOTS: u32 = 60;
/// Clear snow between any two things. A rider fits through, so no pair can cradle one.
const GAP: Fx = fx!(2);
/// Nothing stands round the start gate.
const START_CLEARING: Area = Area { min: Vec2::new(fx!(-26), fx!(-22)), max: Vec2::new(fx!(26), fx!(70)) };
/// Beside a place's packed snow, this many metres are left empty for a rider who runs wide.
const RUN_OFF: Fx = fx!(4);
/// The share of rocks that are boulders.
const BOULDERS: Fx = fx!(0.4);
/// The share of stopped snowboarders who have company.
const PAIRS: Fx = fx!(0.22);

/// A chunk, as far as it has been sown.
struct Sowing<'a> {
    terrain: &'a Terrain,
    area: Area,
    rng: Rng,
    clearings: Vec<Area>,
    sown: Vec<Obstacle>,
}

/// Everything that stands in the chunk, given its own kickers and rails.
pub(super) fn sow(terrain: &Terrain, id: ChunkId, features: &[Feature]) -> (Vec<Obstacle>, Option<Hiker>) {
    let area = id.area();
    let rng = terrain.rng(RngStream::Scatter).fork(id.column).fork(id.row);
    let mut sowing = Sowing { terrain, area, rng, clearings: Vec::new(), sown: Vec::new() };

    sowing.keep_clear(START_CLEARING);
    let neighbours =
        [-1, 1].into_iter().flat_map(|step| terrain_park::site(terrain, ChunkId { row: id.row + step, ..id }));
    for feature in neighbours.chain(features.iter().copied()) {
        sowing.keep_clear(terrain_park::clearing(&feature));
    }
    let lift = Lift::near(terrain, area.min.z);
    if lift.clearing().overlaps(&area) {
        sowing.keep_clear(lift.clearing());
        sowing.sown.extend(lift.structures(terrain).filter(|structure| ChunkId::at(structure.foot.level()) == id));
    }

    sowing.stand_props(id);

    let regions = [Region::at(terrain, area.min.z), Region::at(terrain, area.max.z - Fx::ONE)];
    let near_corridor = id.column.abs() <= 1;
    let hiker = if near_corridor { sowing.hiker(regions.map(|region| region.kind.weights())) } else { None };
    let edge = regions[0].to.min(area.max.z);
    for (region, from, to) in [(regions[0], area.min.z, edge), (regions[1], edge, area.max.z)] {
        if to > from {
            sowing.band(region.kind.weights(), from, to, id.column == 0);
        }
    }
    (sowing.sown, hiker)
}

impl Sowing<'_> {
    fn keep_clear(&mut self, clearing: Area) {
        if clearing.overlaps(&self.area) {
            self.clearings.push(clearing);
        }
    }

    /// Stands what the places have put in the chunk. Those just outside it keep their room clear too.
    fn stand_props(&mut self, id: ChunkId) {
        let Some(shape) = &self.terrain.shape else { return };
        let mut props: Vec<Obstacle> = Vec::new();
        for leg in shape.legs(self.area.min.z - Chunk::OVERHANG, self.area.max.z + Chunk::OVERHANG) {
            props.extend(leg.props.iter().filter(|prop| self.area.grown(Chunk::OVERHANG).holds(prop.foot.level())));
        }
        for prop in props {
            let at = prop.foot.level();
            if prop.kind.has_wedge() || ChunkId::at(at) != id {
                self.keep_clear(Area::spanning(at, at).grown(prop.reach()));
            }
            if ChunkId::at(at) == id {
                self.stand(prop, at);
            }
        }
    }

    /// Whether the shape leaves a point alone: it is not on or beside a place's ways, nor on a landform.
    fn is_untouched(&self, at: Vec2) -> bool {
        let Some(shape) = &self.terrain.shape else { return true };
        let sculpted = shape.leg_at(at.z).row(at.z).sculpt(at.x);
        let is_beside_a_place = sculpted.off_packed < RUN_OFF && sculpted.wild < Fx::ONE;
        !is_beside_a_place && sculpted.raised.height.abs() < fx!(0.1)
    }

    fn hiker(&mut self, regions: [RegionDensities; 2]) -> Option<Hiker> {
        if !self.rng.chance(regions[0].hikers.min(regions[1].hikers)) {
            return None;
        }
        let x = self.rng.between(self.area.min.x + fx!(4), self.area.max.x - fx!(4));
        let hiker = Hiker::new(Vec2::new(x, self.area.min.z + (Fx::int(Chunk::SIZE) - Hiker::LINE) / 2), &mut self.rng);
        let line = hiker.line();
        let along_line = |eighth: i32| Vec2::new(x, Fx::ratio(eighth, 8).mix(line.min.z, line.max.z));
        let is_blocked = self.clearings.iter().any(|clearing| clearing.overlaps(&line))
            || self.sown.iter().any(|prop| line.grown(prop.base_radius()).holds(prop.foot.level()));
        if is_blocked || !(0..=8).map(along_line).all(|at| self.is_untouched(at)) {
            return None;
        }
        self.keep_clear(hiker.line().grown(GAP));
        Some(hiker)
    }

    /// Sows the part of the chunk, between two depths, that lies in one region.
    fn band(&mut self, weights: RegionDensities, from: Fx, to: Fx, on_corridor: bool) {
        let share = (to - from) / Chunk::SIZE;
        let thickness = Terrain::difficulty(from).mix(Fx::ONE, DEEP_THICKNESS);
        if on_corridor && self.rng.chance(weights.standers * share) {
            self.standers(from, to);
        }
        let character = self.terrain.character();
        let crops = [
            (ObstacleKind::Rock, ROCKS * weights.rocks * thickness * character.map_or(Fx::ONE, Character::rocks)),
            (ObstacleKind::Pine, TREES * weights.trees * thickness * character.map_or(Fx::ONE, Character::trees)),
            (ObstacleKind::Bush, BUSHES * weights.bushes),
        ];
        for (kind, density) in crops {
            for _ in 0..(density * share + self.rng.unit()).floor() {
                let thing = self.specimen(kind, weights);
                self.plant(thing, from, to, |sowing, at| {
                    let is_on_run = sowing.terrain.off_run(at) < Fx::ZERO;
                    let corridor = if is_on_run { CORRIDOR_ODDS * weights.corridor } else { Fx::ONE };
                    sowing.rng.chance(corridor)
                        && (kind != ObstacleKind::Pine || sowing.rng.chance(fx!(0.6) + sowing.terrain.grove(at)))
                });
            }
        }
    }

    fn standers(&mut self, from: Fx, to: Fx) {
        let first = self.specimen(ObstacleKind::Stander, super::RegionKind::Piste.weights());
        let level = |sowing: &mut Self, at: Vec2| {
            at.x.abs() < CORRIDOR - fx!(4)
                && sowing.terrain.mogul_field(at) == Fx::ZERO
                && sowing.terrain.patch(at).lie.z > -GRADE - fx!(0.03)
        };
        let Some(at) = self.plant(first, from, to, level) else { return };
        if self.rng.chance(PAIRS) {
            let beside = at + Vec2::new((GAP + fx!(1)) * self.rng.side(), Fx::ZERO);
            let second = Obstacle { look: self.rng.roll() as u32, ..first };
            if self.has_room(&second, beside) && level(self, beside) {
                self.stand(second, beside);
            }
        }
    }

    /// A thing of some size, which stands nowhere yet.
    fn specimen(&mut self, kind: ObstacleKind, weights: RegionDensities) -> Obstacle {
        let size = self.rng.unit();
        let (kind, radius, height) = match kind {
            ObstacleKind::Pine => (kind, PINE_RADIUS.at(size), PINE_HEIGHT.at(size)),
            ObstacleKind::Rock if self.rng.chance(BOULDERS) => {
                let radius = size.mix(fx!(1.1), fx!(1.9)) * weights.rock_size;
                (ObstacleKind::Boulder, radius, radius * fx!(1.4))
            }
            // A low rock grows wider in a boulder field, but a tap of the jump must still clear it.
            ObstacleKind::Rock => {
                (kind, size.mix(fx!(0.7), fx!(1.2)) * weights.rock_size, size.mix(fx!(0.42), fx!(0.55)))
            }
            ObstacleKind::Bush => (kind, size.mix(fx!(0.7), fx!(1.2)), size.mix(fx!(0.8), fx!(1.2))),
            _ => (kind, fx!(0.45), fx!(1.75)),
        };
        Obstacle { foot: crate::Vec3::ZERO, radius, height, span: Vec2::ZERO, kind, look: self.rng.roll() as u32 }
    }

    fn plant(&mut self, thing: Obstacle, from: Fx, to: Fx, suits: impl Fn(&mut Self, Vec2) -> bool) -> Option<Vec2> {
        for _ in 0..SPOTS {
            let at = Vec2::new(self.rng.between(self.area.min.x, self.area.max.x), self.rng.between(from, to));
            if suits(self, at) && self.has_room(&thing, at) {
                self.stand(thing, at);
                return Some(at);
            }
        }
        None
    }

    fn has_room(&self, thing: &Obstacle, at: Vec2) -> bool {
        let apart = |other: &Obstacle| {
            let between = other.foot.level() - at;
            let least = thing.base_radius() + other.base_radius() + GAP;
            between.dot(between) > least.squared()
        };
        self.area.grown(-thing.base_radius() - GAP / 2).holds(at)
            && !self.clearings.iter().any(|clearing| clearing.grown(thing.radius).holds(at))
            && self.terrain.cover(at).surface() != Surface::Ice
            && self.sown.iter().all(apart)
            && self.is_untouched(at)
    }

    fn stand(&mut self, thing: Obstacle, at: Vec2) {
        self.sown.push(Obstacle { foot: at.at_height(self.terrain.height(at)), ..thing });
    }
}

//! What the shaped mountain's places are furnished with: chalets, caves, cornices, rocks, traffic, flags and towers.
//!
//! Each belongs to the chunk in which its foot lies. Those that are not obstacles keep clear of the run.

use super::{brinks, outcrops, park, road};
use crate::math::{CosmeticRng, Ramp, SIDES, fixed, real, transform, vector, world_position, yaw_towards};
use crate::models::{CHALET_SIZE, Model};
use crate::palette::{DYE, GOLD, SIGNAL, WEATHERBOARDS};
use crate::quality::QualityLimits;
use glam::{Affine3A, DVec3, Mat3, Quat, Vec3};
use powderline_sim::mountain::{Chunk, ChunkId, Landform, LandformKind, Place, PlaceKind};
use powderline_sim::{self as sim, Area, ForkWay, Fx, Ground, Interval, Mountain, Obstacle, ObstacleKind, fx};
use std::f32::consts::FRAC_PI_2;

/// One model, where it stands.
pub(super) struct Fixture {
    pub model: Model,
    pub foot: DVec3,
    /// From its model's axes to metres from its foot.
    pub shape: Affine3A,
    pub tint: Vec3,
}

/// One chunk's fixtures, as far as they have been gathered.
pub(super) struct Furnisher<'a> {
    pub mountain: &'a Mountain,
    id: ChunkId,
    fixtures: Vec<Fixture>,
}

pub(super) fn in_chunk(mountain: &Mountain, chunk: &Chunk) -> Vec<Fixture> {
    /// No fixture stands further than this many metres up or down the hill from its landform.
    const REACH: Fx = fx!(70);

    let mut furnisher = Furnisher { mountain, id: chunk.id, fixtures: Vec::new() };
    for chalet in chunk.obstacles.iter().filter(|obstacle| obstacle.kind == ObstacleKind::Chalet) {
        furnisher.chalet(chalet);
    }
    let terrain = mountain.terrain();
    let area = chunk.id.area();
    for landform in terrain.landforms(area.min.z - REACH, area.max.z + REACH) {
        let place = terrain.place_at(landform.along.from).map(|place| place.kind);
        match landform.kind {
            LandformKind::Cave => furnisher.cave(&landform),
            LandformKind::Cliff => brinks::cornice(&mut furnisher, landform.along.to, 1),
            LandformKind::Crevasse => {
                brinks::cornice(&mut furnisher, landform.along.from, 1);
                brinks::cornice(&mut furnisher, landform.along.to, -1);
            }
            LandformKind::Pillow => brinks::pillow(&mut furnisher, &landform),
            LandformKind::Road => road::furnish(&mut furnisher, &landform),
            LandformKind::Ramp if place == Some(PlaceKind::BigAir) => furnisher.big_air(landform.along.to),
            _ => {}
        }
    }
    for place in terrain.places(area.min.z, area.max.z).iter().filter(|place| place.kind == PlaceKind::Halfpipe) {
        furnisher.halfpipe(place);
    }
    outcrops::furnish(&mut furnisher);
    furnisher.fixtures
}

/// Where a way's left and right edges lie along `x`.
pub(super) fn way_edges(mountain: &Mountain, depth: Fx, way: ForkWay) -> Interval {
    let middle = mountain.point(depth, Fx::ZERO).x;
    let edges = mountain.racing_line(depth, way).edges();
    Interval { from: middle + edges.from, to: middle + edges.to }
}

impl Fixture {
    /// What only dresses the ground grows out of it, from 0 to 1, as the eye comes within `distance` metres.
    pub fn growth(&self, distance: f32, limits: &QualityLimits) -> f32 {
        /// In multiples of the distance at which small things lose their fine detail.
        const BY_DISTANCE: Ramp = Ramp { zero_at: 2.6, one_at: 1.9 };
        let is_dressing = matches!(self.model, Model::Cornice | Model::Boulder | Model::CappedBoulder);
        if is_dressing { BY_DISTANCE.at(distance / limits.fine_detail_distance) } else { 1.0 }
    }
}

impl Furnisher<'_> {
    /// Stands a model on the snow, if that spot is in the chunk.
    pub fn stand(&mut self, model: Model, at: sim::Vec2, shape: Affine3A, tint: Vec3) {
        if self.holds(at) {
            self.fixtures.push(Fixture { model, foot: world_position(self.on_snow(at)), shape, tint });
        }
    }

    pub fn area(&self) -> Area {
        self.id.area()
    }

    pub fn holds(&self, at: sim::Vec2) -> bool {
        ChunkId::at(at) == self.id
    }

    pub fn on_snow(&self, at: sim::Vec2) -> sim::Vec3 {
        at.at_height(self.mountain.terrain().height(at))
    }

    fn chalet(&mut self, chalet: &Obstacle) {
        const HOUSES_TO_A_CHAPEL: u32 = 17;
        let at = chalet.foot.level();
        let radius = real(chalet.radius);
        let size = Vec3::new(radius, real(chalet.height), radius) / CHALET_SIZE;
        let boards = WEATHERBOARDS[chalet.look as usize % WEATHERBOARDS.len()];
        let model = if chalet.look.is_multiple_of(HOUSES_TO_A_CHAPEL) { Model::Chapel } else { Model::Chalet };
        self.stand(model, at, Affine3A::from_scale(size), boards);

        let tip = self.on_snow(at - sim::Vec2::new(Fx::ZERO, chalet.reach()));
        let mut drift = park::shear_to_slope(self.mountain.terrain(), chalet.foot);
        drift.matrix3.z_axis.y = real((chalet.foot.y - tip.y) / chalet.reach());
        self.stand(Model::Drift, at, drift * Affine3A::from_scale(Vec3::new(radius, 1.0, radius)), Vec3::ONE);
    }

    /// Lengths of vault, each sheared from the middle of the floor at its top to that at its bottom.
    fn cave(&mut self, cave: &Landform) {
        /// In metres, roughly.
        const LENGTH: i32 = 6;
        const BRIGHTNESS: std::ops::Range<f32> = 0.94..1.04;

        let Interval { from, to } = cave.along;
        let lengths = (to - from).round() / LENGTH;
        let edges = |joint: i32| way_edges(self.mountain, from + (to - from) * joint / lengths, ForkWay::Bold);
        let half_width = real(edges(0).to - edges(0).from) / 2.0;
        let joints: Vec<sim::Vec2> = (0..=lengths)
            .map(|joint| {
                sim::Vec2::new((edges(joint).from + edges(joint).to) / 2, from + (to - from) * joint / lengths)
            })
            .collect();
        let mut rng = CosmeticRng::new(from.round() as u64);
        for &[top, bottom] in joints.array_windows() {
            let along = vector(self.on_snow(bottom) - self.on_snow(top));
            let axes = Mat3::from_cols(Vec3::X * half_width, Vec3::Y * real(cave.height), along);
            self.stand(Model::CaveArch, top, Affine3A::from_mat3(axes), Vec3::splat(rng.within(BRIGHTNESS)));
        }
        let size = Vec3::new(half_width, real(cave.height), LENGTH as f32);
        self.stand(Model::CaveMouth, joints[0], Affine3A::from_scale(size), Vec3::ONE);
        let turned = Affine3A::from_scale(size * Vec3::new(-1.0, 1.0, -1.0));
        self.stand(Model::CaveMouth, joints[joints.len() - 1], turned, Vec3::ONE);
    }

    /// Floodlights along both decks.
    fn halfpipe(&mut self, pipe: &Place) {
        const LAMPS: std::ops::Range<i32> = 2..8;
        const SPACES: i32 = 8;
        const METRES_OUTSIDE: Fx = fx!(9.5);
        for lamp in LAMPS {
            let depth = Fx::ratio(lamp, SPACES).mix(pipe.from, pipe.to);
            let edges = way_edges(self.mountain, depth, ForkWay::Safe);
            for (side, x) in SIDES.into_iter().zip([edges.from - METRES_OUTSIDE, edges.to + METRES_OUTSIDE]) {
                self.stand(Model::Lamp, sim::Vec2::new(x, depth), Affine3A::from_rotation_y(side * FRAC_PI_2), DYE);
            }
        }
    }

    /// An avenue of tall flags down the run-in and the landing, and a tower to each side of the `lip`.
    fn big_air(&mut self, lip: Fx) {
        // In metres.
        const FLAGS_APART: i32 = 11;
        const FLAGS_OUTSIDE: f32 = 2.5;
        const TOWERS_OUTSIDE: f32 = 7.0;
        const TOWERS_PAST_LIP: Fx = fx!(6);
        const FLAGS_EACH_WAY: i32 = 4;
        const COLOURS: [Vec3; 3] = [SIGNAL, GOLD, DYE];

        let mountain = self.mountain;
        for side in SIDES {
            let beside = |depth: Fx, metres: f32| {
                let edges = way_edges(mountain, depth, ForkWay::Safe);
                let edge = if side < 0.0 { edges.from } else { edges.to };
                sim::Vec2::new(edge + fixed((side * metres).into()), depth)
            };
            self.stand(
                Model::JudgesTower,
                beside(lip + TOWERS_PAST_LIP, TOWERS_OUTSIDE),
                Affine3A::IDENTITY,
                Vec3::ONE,
            );
            let facing = transform(Vec3::ONE, Quat::from_rotation_y(yaw_towards(side)), Vec3::ZERO);
            for (flag, colour) in (-FLAGS_EACH_WAY..=FLAGS_EACH_WAY).zip(COLOURS.into_iter().cycle()) {
                self.stand(
                    Model::FeatherFlag,
                    beside(lip + Fx::int(flag * FLAGS_APART), FLAGS_OUTSIDE),
                    facing,
                    colour,
                );
            }
        }
    }
}

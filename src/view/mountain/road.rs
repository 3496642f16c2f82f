//! The road in a road gap: where its asphalt lies, and what stands on it. The snow's shader paints it.

use super::fixtures::{Furnisher, way_edges};
use super::park;
use crate::math::{CosmeticRng, real};
use crate::models::Model;
use crate::palette::{DYE, GOLD, GOOD, SIGNAL, WARNING};
use glam::{Affine3A, Vec2, Vec3};
use powderline_sim::mountain::{ChunkId, Landform, LandformKind, Terrain};
use powderline_sim::{self as sim, ForkWay, Fx, Interval, fx};
use std::f32::consts::PI;

/// Where the asphalt of a road across this chunk begins and ends, in metres down it.
pub(super) fn asphalt_range(terrain: &Terrain, id: ChunkId) -> Vec2 {
    let area = id.area();
    let road = terrain.landforms(area.min.z, area.max.z).into_iter().find(|form| form.kind == LandformKind::Road);
    road.map_or(Vec2::ZERO, |road| {
        let Interval { from, to } = asphalt(&road);
        Vec2::new(real(from - area.min.z), real(to - area.min.z))
    })
}

/// It lies on the outer part of the cutting's floor, which can be seen from above the cut.
fn asphalt(road: &Landform) -> Interval {
    let Interval { from, to } = road.along;
    Interval { from: fx!(0.36).mix(from, to), to: fx!(0.93).mix(from, to) }
}

/// Stopped traffic and lamps, which leave the jump clear, and the mouths of the underpass below the safe way.
pub(super) fn furnish(furnisher: &mut Furnisher, road: &Landform) {
    /// Metres from the middle of the bold way. The first two are buses.
    const VEHICLES: [i32; 8] = [-17, 19, -9, 10, -29, 31, -41, 44];
    const BUSES: usize = 2;
    const PAINT: [Vec3; 8] = [GOLD, SIGNAL, WARNING, DYE, GOOD, GOLD, DYE, WARNING];
    /// Metres that they keep from the safe way.
    const CLEAR_OF_BRIDGE: Fx = fx!(13);
    const LAMPS: [i32; 8] = [-56, -40, -24, -8, 8, 24, 40, 56];
    const PORTAL_OUTSIDE: Fx = fx!(5);

    let lanes = asphalt(road);
    let middle = (lanes.from + lanes.to) / 2;
    let bold = way_edges(furnisher.mountain, middle, ForkWay::Bold);
    let safe = way_edges(furnisher.mountain, middle, ForkWay::Safe);
    let terrain = furnisher.mountain.terrain();
    let beside_jump = |metres: i32| (bold.from + bold.to) / 2 + Fx::int(metres);
    let is_clear = |x: Fx| x < safe.from - CLEAR_OF_BRIDGE || x > safe.to + CLEAR_OF_BRIDGE;
    for x in LAMPS.map(beside_jump).into_iter().filter(|&x| is_clear(x)) {
        furnisher.stand(Model::Lamp, sim::Vec2::new(x, road.along.to), Affine3A::IDENTITY, SIGNAL);
    }
    let mut rng = CosmeticRng::new(middle.round() as u64);
    for (index, (aside, paint)) in VEHICLES.into_iter().zip(PAINT).enumerate() {
        let goes_left = rng.chance(0.5);
        let lane = if goes_left { fx!(0.7) } else { fx!(0.3) };
        let at = sim::Vec2::new(beside_jump(aside), lane.mix(lanes.from, lanes.to));
        if furnisher.holds(at) && is_clear(at.x) {
            let turn = Affine3A::from_rotation_y(if goes_left { PI } else { 0.0 });
            let shape = park::shear_to_slope(terrain, furnisher.on_snow(at)) * turn;
            furnisher.stand(if index < BUSES { Model::Bus } else { Model::Car }, at, shape, paint);
        }
    }
    // The cut is as deep as the road is far from its outer edge, and the arch must fit under the bridge.
    let headroom = real(road.height * (road.along.to - middle) / (road.along.to - road.along.from));
    let size = Affine3A::from_scale(Vec3::new(1.0, headroom, real(lanes.to - lanes.from) / 3.0));
    for x in [safe.from - PORTAL_OUTSIDE, safe.to + PORTAL_OUTSIDE] {
        furnisher.stand(Model::Portal, sim::Vec2::new(x, middle), size, Vec3::ONE);
    }
}

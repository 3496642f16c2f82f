//! What stands at the brinks of landforms: cornices along cliffs and crevasses, and the boulders under pillows.
//!
//! The ground's grid cannot follow a sheer edge, and would show it in steps. A cornice lies on the edge that is ridden.

use super::fixtures::{Furnisher, way_edges};
use crate::math::{CosmeticRng, SIDES, fixed, real, transform, vector};
use crate::models::{CORNICE_BACK, Model};
use crate::palette::Scenery;
use glam::{Affine3A, Mat3, Quat, Vec3};
use powderline_sim::mountain::{Landform, Terrain};
use powderline_sim::{self as sim, ForkWay, Fx, fx};
use std::f32::consts::TAU;

/// A whole number of lengths of cornice fit a chunk.
const CORNICE_LENGTH: Fx = fx!(2.5);
/// A brink is sought in steps of this many metres, and wanders by less than this many of them.
const STEP: Fx = fx!(0.125);
const STEPS: i32 = 28;

/// A cornice along the edge that wanders about `depth`, and from which the ground drops downhill if `towards` is 1,
/// or uphill if it is -1.
pub(super) fn cornice(furnisher: &mut Furnisher, depth: Fx, towards: i32) {
    let area = furnisher.area();
    if depth < area.min.z - STEP * STEPS || depth > area.max.z + STEP * STEPS {
        return;
    }
    let lengths = ((area.max.x - area.min.x) / CORNICE_LENGTH).round();
    let terrain = furnisher.mountain.terrain();
    let joints: Vec<Option<sim::Vec2>> =
        (0..=lengths).map(|joint| brink(terrain, area.min.x + CORNICE_LENGTH * joint, depth, towards)).collect();
    for &[left, right] in joints.array_windows() {
        let (Some(left), Some(right)) = (left, right) else { continue };
        // The model is turned right round for a far rim, so it then begins at its other end.
        let [from, to] = if towards > 0 { [left, right] } else { [right, left] };
        let along = vector(furnisher.on_snow(to) - furnisher.on_snow(from));
        let behind = from - sim::Vec2::new(Fx::ZERO, fixed(CORNICE_BACK.into()) * towards);
        let outwards = vector(furnisher.on_snow(from) - furnisher.on_snow(behind)) / CORNICE_BACK;
        // Each length belongs to the chunk that its left end is in.
        let shape = Affine3A::from_mat3_translation(
            Mat3::from_cols(along, Vec3::Y, outwards),
            vector(furnisher.on_snow(from) - furnisher.on_snow(left)),
        );
        furnisher.stand(Model::Cornice, left, shape, Vec3::ONE);
    }
}

/// The last point before the ground drops sheer, on the line down the hill at `x`.
fn brink(terrain: &Terrain, x: Fx, depth: Fx, towards: i32) -> Option<sim::Vec2> {
    /// In a step.
    const SHEER_DROP: Fx = fx!(0.22);

    let depths: Vec<Fx> = (-STEPS..=STEPS).map(|step| depth + STEP * (step * towards)).collect();
    let heights = terrain.heights(&[x], &depths);
    let last = heights.array_windows().position(|&[here, next]| here - next > SHEER_DROP)?;
    Some(sim::Vec2::new(x, depths[last]))
}

/// Boulders under fat caps, which shoulder out of a pillow's sides and its front. They keep off the way.
pub(super) fn pillow(furnisher: &mut Furnisher, pillow: &Landform) {
    /// Each is so many metres aside from the mound's middle, so many short of its drop, and so many in radius.
    const ON_EACH_SIDE: [[f32; 3]; 2] = [[5.9, 0.3, 2.0], [6.0, 4.2, 1.6]];
    const IN_FRONT: [f32; 3] = [1.6, -0.4, 2.2];
    const HEIGHT_PER_RADIUS: std::ops::Range<f32> = 0.75..0.95;

    let mountain = furnisher.mountain;
    let tint = Scenery::of(mountain.terrain().character()).rock_tint();
    let mut rng = CosmeticRng::new(pillow.along.to.round() as u64);
    let in_front = (pillow.offset != Fx::ZERO).then_some(IN_FRONT);
    for side in SIDES {
        for [aside, short_of_drop, radius] in ON_EACH_SIDE.into_iter().chain(in_front) {
            let depth = pillow.along.to - fixed(short_of_drop.into());
            let way = way_edges(mountain, depth, ForkWay::Bold);
            let at = sim::Vec2::new((way.from + way.to) / 2 + pillow.offset + fixed((aside * side).into()), depth);
            let size = Vec3::new(radius, radius * rng.within(HEIGHT_PER_RADIUS), radius);
            let turn = Quat::from_rotation_y(rng.within(0.0..TAU));
            if real(mountain.terrain().off_run(at)) > radius {
                furnisher.stand(Model::CappedBoulder, at, transform(size, turn, Vec3::ZERO), tint);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures;
    use super::*;
    use crate::math::{map_position, on_snow};
    use glam::DVec3;
    use powderline_sim::mountain::{ChunkId, LandformKind};
    use powderline_sim::{Mountain, Seed};

    #[test]
    fn a_cornice_crosses_the_way_on_the_ridden_brink_of_each_cliff_and_on_both_rims_of_each_crevasse() {
        let mut checked = 0;
        for mountain in (1..5).map(|seed| Mountain::new(Seed(seed))) {
            for landform in mountain.terrain().landforms(Fx::ZERO, fx!(2000)) {
                let edges = match landform.kind {
                    LandformKind::Cliff => vec![landform.along.to],
                    LandformKind::Crevasse => vec![landform.along.from, landform.along.to],
                    _ => continue,
                };
                for depth in edges {
                    let way = way_edges(&mountain, depth, ForkWay::Bold);
                    let middle = sim::Vec2::new((way.from + way.to) / 2, depth);
                    let chunks = [-1, 1].map(|side| ChunkId::at(middle + sim::Vec2::new(Fx::ZERO, Fx::ONE * side)));
                    let mut fixtures = chunks.into_iter().flat_map(|id| {
                        let chunk = mountain.chunk(id).clone();
                        fixtures::in_chunk(&mountain, &chunk)
                    });
                    let is_near = |offset: sim::Vec2| offset.x.abs().max(offset.z.abs()) <= CORNICE_LENGTH;
                    let is_here = |foot: DVec3| is_near(map_position(foot) - middle);
                    let cornice = fixtures.find(|fixture| fixture.model == Model::Cornice && is_here(fixture.foot));
                    let cornice = cornice.unwrap_or_else(|| panic!("{landform:?} has none"));
                    let beyond = cornice.foot + DVec3::Z * f64::from(cornice.shape.z_axis.z) * 2.0;
                    assert!(on_snow(&mountain, beyond).y < cornice.foot.y - 4.0, "{landform:?}");
                    checked += 1;
                }
            }
        }
        assert!(checked >= 3, "{checked}");
    }
}

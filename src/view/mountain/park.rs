//! What is there to be ridden: kickers and rails, each between two flags, and fallen trunks and barns.

use crate::batches::DecalCorner;
use crate::math::{SIDES, on_snow, real, vector, world_position, yaw_towards};
use crate::models::Model;
use crate::palette::{BARK, DARK_STEEL, DYE, GOLD, SNOW, TIMBER};
use crate::scene::DrawList;
use glam::{Affine3A, Mat3, Quat, Vec3};
use powderline_sim::mountain::{Terrain, kicker, roof};
use powderline_sim::{self as sim, Feature, FeatureKind};

pub(super) fn queue(list: &mut DrawList, terrain: &Terrain, feature: &Feature) {
    match feature.kind {
        FeatureKind::Kicker => queue_kicker(list, terrain, feature),
        FeatureKind::Rail => queue_rail(list, feature),
        FeatureKind::Log => queue_log(list, feature),
        FeatureKind::Roof => queue_barn(list, terrain, feature),
    }
}

/// Leans a level model along the lie of the snow, keeping its uprights upright.
pub(super) fn shear_to_slope(terrain: &Terrain, foot: sim::Vec3) -> Affine3A {
    let lie = terrain.patch(foot.level()).lie;
    let across = Vec3::X.with_y(real(lie.x));
    let down = Vec3::Z.with_y(real(lie.z));
    Affine3A::from_mat3(Mat3::from_cols(across, Vec3::Y, down))
}

fn queue_kicker(list: &mut DrawList, terrain: &Terrain, feature: &Feature) {
    let start = list.camera.relative(world_position(feature.start));
    let lip = list.camera.relative(world_position(feature.end));
    let mut placed = Affine3A::from_translation(start) * shear_to_slope(terrain, feature.start);
    // Along its length it takes the slope that brings its lip to the one that is ridden.
    placed.matrix3.z_axis.y = (lip.y - real(kicker::HEIGHT) - start.y) / real(kicker::LENGTH);
    list.models.queue(Model::Kicker, placed, Vec3::ONE);
    queue_kicker_flags(list, feature);
}

pub(crate) fn queue_kicker_flags(list: &mut DrawList, kicker: &Feature) {
    /// Metres from the ramp's edge to its flags.
    const FLAG_GAP: f32 = 0.4;
    queue_flags(list, kicker.end, across(kicker) * (real(kicker::HALF_WIDTH) + FLAG_GAP), DYE);
}

/// The level unit vector that is square to a feature.
fn across(feature: &Feature) -> Vec3 {
    Vec3::Y.cross(vector(feature.end - feature.start)).normalize_or_zero()
}

/// Its roof is the plane that is ridden.
fn queue_barn(list: &mut DrawList, terrain: &Terrain, feature: &Feature) {
    let start = list.camera.relative(world_position(feature.start));
    let lip = list.camera.relative(world_position(feature.end));
    let mut placed = Affine3A::from_translation(start) * shear_to_slope(terrain, feature.end);
    placed.matrix3.z_axis.y = (lip.y - start.y) / real(roof::LENGTH);
    list.models.queue(Model::Barn, placed, Vec3::ONE);
}

/// A trunk that lies on the stubs of its own branches, with snow along its top.
fn queue_log(list: &mut DrawList, feature: &Feature) {
    // In metres.
    const RADIUS: f32 = 0.42;
    const SNOW_RADIUS: f32 = 0.2;
    const BURIED_END: Vec3 = Vec3::new(0.0, 0.3, -2.0);
    const STUB: Vec3 = Vec3::new(0.9, -1.0, 0.5);
    const STUB_RADIUS: f32 = 0.1;
    const STUBS: u8 = 9;

    let [start, end] = [feature.start, feature.end].map(|top| list.camera.relative(world_position(top)));
    let axis = |share: f32| start.lerp(end, share) - Vec3::Y * RADIUS;
    list.models.queue_rod(axis(0.0), axis(1.0), RADIUS, BARK.lerp(TIMBER, 0.4));
    list.models.queue_rod(axis(0.0) + BURIED_END, axis(0.0), RADIUS, BARK.lerp(TIMBER, 0.4));
    list.models.queue_rod(start - Vec3::Y * SNOW_RADIUS * 0.8, end - Vec3::Y * SNOW_RADIUS * 0.8, SNOW_RADIUS, SNOW);
    for (stub, side) in (1..=STUBS).zip(SIDES.into_iter().cycle()) {
        let root = axis(f32::from(stub) / f32::from(STUBS + 1));
        list.models.queue_rod(root, root + STUB.with_x(STUB.x * side), STUB_RADIUS, BARK);
    }
    queue_rail_shadow(list, feature, RADIUS);
}

pub(crate) fn queue_rail(list: &mut DrawList, feature: &Feature) {
    // In metres.
    const BAR_RADIUS: f32 = 0.11;
    const BAR_UNDER_BOARD: Vec3 = Vec3::new(0.0, -0.09, 0.0);
    const ON_RAMP_LENGTH: f32 = 1.8;
    const ON_RAMP_RISE: f32 = 0.55;
    const FLAGS_ASIDE: f32 = 1.5;
    const POST_LENGTH: f32 = 1.3;
    const POST_RADIUS: f32 = 0.06;
    const DETAIL_DISTANCE: f32 = 200.0;
    const SPANS: u8 = 8;

    let start = list.camera.relative(world_position(feature.start));
    let end = list.camera.relative(world_position(feature.end));
    list.models.queue_rod(start + BAR_UNDER_BOARD, end + BAR_UNDER_BOARD, BAR_RADIUS, GOLD);
    let ramp_foot = start + (start - end).normalize() * ON_RAMP_LENGTH - Vec3::Y * ON_RAMP_RISE;
    list.models.queue_rod(ramp_foot, start + BAR_UNDER_BOARD, BAR_RADIUS, GOLD);
    queue_flags(list, feature.start, across(feature) * FLAGS_ASIDE, GOLD);
    if start.length() < DETAIL_DISTANCE {
        for post in 0..=SPANS {
            let top = start.lerp(end, f32::from(post) / f32::from(SPANS)) + BAR_UNDER_BOARD;
            list.models.queue_rod(top - Vec3::Y * POST_LENGTH, top, POST_RADIUS, DARK_STEEL);
        }
        queue_rail_shadow(list, feature, 2.0 * BAR_RADIUS);
    }
}

/// In short lengths that follow the snow.
fn queue_rail_shadow(list: &mut DrawList, rail: &Feature, half_width: f32) {
    const LENGTHS: usize = 12;
    const OPACITY: f32 = 0.85;
    const HARDNESS: f32 = 2.5;

    let points: [Vec3; LENGTHS + 1] = std::array::from_fn(|step| {
        let share = step as f32 / LENGTHS as f32;
        list.shadow_of(world_position(rail.start).lerp(world_position(rail.end), share.into()))
    });
    let colour = list.daylight.shade.extend(OPACITY);
    let aside = across(rail) * half_width;
    let corner = |point: Vec3, side: f32| DecalCorner::of_strip(point + aside * side, side, colour);
    for ends in points.windows(2) {
        let corners = [corner(ends[0], -1.0), corner(ends[0], 1.0), corner(ends[1], 1.0), corner(ends[1], -1.0)];
        list.blended.queue_decal(corners, HARDNESS);
    }
}

/// A flag to each side of a point, `aside` from it.
fn queue_flags(list: &mut DrawList, middle: sim::Vec3, aside: Vec3, colour: Vec3) {
    for side in SIDES {
        let foot = on_snow(list.ground, world_position(middle) + (aside * side).as_dvec3());
        let turn = Quat::from_rotation_y(yaw_towards(side)) * Quat::from_rotation_y((-aside.z).atan2(aside.x));
        list.models.queue(Model::Flag, Affine3A::from_rotation_translation(turn, list.camera.relative(foot)), colour);
    }
}

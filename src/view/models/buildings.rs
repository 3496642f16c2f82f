//! The village's barns and drifts, and the judges' tower at the big air. They are in metres, and `z` runs downhill.

use super::MeshBuilder;
use super::chalet::Wall;
use super::mesh_builder::{level_square, ring};
use crate::math::{CosmeticRng, SIDES, real};
use crate::palette::{BARK, DARK_STEEL, GLASS, LAMPLIGHT, PAPER, RED_OXIDE, SIGNAL, SNOW, STEEL, WEATHERBOARDS};
use glam::{Affine3A, Mat3, Quat, Vec3, vec3};
use powderline_sim::Obstacle;
use powderline_sim::mountain::roof;
use std::ops::Range;

/// The wedge of snow on the uphill side of a chalet that is one unit in radius, on level ground.
pub(super) fn drift(mesh: &mut MeshBuilder) {
    const FACETS: u32 = 12;
    /// The drift is the upper half of a cone that lies on its side, with its axis this far under the snow.
    const AXIS: Vec3 = vec3(0.0, -0.15, 0.0);
    const HEIGHT: f32 = 1.6;

    let tip = real(Obstacle::WEDGE_TIP);
    let lying = Affine3A::from_mat3_translation(Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y * HEIGHT), AXIS);
    let profile =
        [ring(0.8, 0.9, SNOW), ring(1.0, 1.05, SNOW), ring(tip - 0.3, 0.36, SNOW), ring(tip + 0.1, 0.0, SNOW)];
    mesh.lathe(lying, FACETS, &profile);
}

/// A barn that hangs from its roof, which is level and begins at the origin. Snow has crept part way down the tin.
pub(super) fn barn(mesh: &mut MeshBuilder) {
    const SHEETS: i32 = 14;
    const WALL_HALF_HEIGHT: f32 = 2.6;
    const SHEET_HALF_THICKNESS: f32 = 0.12;
    const POSTS: i32 = 5;
    const WEATHERING: Range<f32> = 0.85..1.12;
    /// Half the width and the height of the ridge between two sheets.
    const SEAM: Vec3 = vec3(0.025, 0.03, 0.0);
    /// Each drift on the roof, as its share of the way aside, its share of the width, and the metres that it has crept.
    const DRIFTS: [[f32; 3]; 4] = [[0.0, 1.15, 2.6], [-0.25, 0.55, 4.2], [-0.9, 0.22, 9.0], [0.88, 0.26, 7.0]];
    const SNOW_DEPTH: f32 = 0.14;
    const LAPS: i32 = 6;

    let half_width = real(roof::HALF_WIDTH);
    let half_length = real(roof::LENGTH) / 2.0;
    let middle = vec3(0.0, -WALL_HALF_HEIGHT - 0.2, half_length);
    mesh.block(middle, vec3(half_width - 0.25, WALL_HALF_HEIGHT, half_length - 0.25), WEATHERBOARDS[1]);
    mesh.block(middle + Vec3::Z * half_length, vec3(1.6, 2.0, 0.05), BARK);
    for post in 1..=POSTS {
        let along = post as f32 / POSTS as f32 * (2.0 * half_length - 0.4);
        mesh.block(middle.with_z(along), vec3(half_width - 0.15, WALL_HALF_HEIGHT, 0.15), BARK);
    }
    let mut rng = CosmeticRng::new(2);
    let sheet_half_width = half_width / SHEETS as f32;
    for sheet in 0..SHEETS {
        let aside = (2 * sheet + 1 - SHEETS) as f32 * sheet_half_width;
        let tin = RED_OXIDE * rng.within(WEATHERING);
        let half_size = vec3(sheet_half_width, SHEET_HALF_THICKNESS, half_length);
        mesh.block(vec3(aside, -SHEET_HALF_THICKNESS, half_length), half_size, tin);
        mesh.block(vec3(aside + sheet_half_width, 0.0, half_length), SEAM.with_z(half_length), RED_OXIDE * 0.6);
    }
    for lap in 1..LAPS {
        let along = lap as f32 / LAPS as f32 * 2.0 * half_length;
        mesh.block(Vec3::Z * along, vec3(half_width, SEAM.y, 2.0 * SEAM.x), RED_OXIDE.lerp(PAPER, 0.45));
    }
    for [aside, width, crept] in DRIFTS {
        let size = vec3(width * half_width, SNOW_DEPTH, crept);
        let drift = Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, Vec3::X * aside * half_width);
        mesh.lathe(drift, 20, &[ring(0.0, 1.0, SNOW), ring(0.7, 0.85, SNOW), ring(1.0, 0.0, SNOW)]);
    }
    for side in SIDES {
        mesh.block(vec3(side * half_width, -0.1, half_length), vec3(0.14, 0.16, half_length), PAPER);
        // A lantern on each corner of the lip shows how high the roof stands.
        let corner = vec3(side * (half_width + 0.2), 0.0, 2.0 * half_length);
        mesh.rod(corner - Vec3::Y * WALL_HALF_HEIGHT, corner + Vec3::Y * 2.2, 0.1, BARK);
        mesh.glowing(|mesh| mesh.ball(corner + Vec3::Y * 2.4, Vec3::splat(0.26), LAMPLIGHT));
        let wall = Wall { foot: vec3(side * (half_width - 0.25), 0.0, 1.6 * half_length), outwards: Vec3::X * side };
        wall.window(mesh, 0.0, -1.1, RED_OXIDE);
    }
    mesh.block(vec3(0.0, -0.1, 2.0 * half_length), vec3(half_width, 0.14, 0.14), PAPER);
}

/// A glazed box on a braced scaffold.
pub(super) fn judges_tower(mesh: &mut MeshBuilder) {
    const LEG_ASIDE: f32 = 1.9;
    const STOREY: f32 = 3.6;
    const DECK: f32 = 9.0;

    let legs = level_square(0.0).map(|corner| corner * LEG_ASIDE);
    for (&leg, &next) in legs.iter().zip(legs.iter().cycle().skip(1)) {
        mesh.rod(leg - Vec3::Y * STOREY, leg + Vec3::Y * DECK, 0.14, DARK_STEEL);
        for storey in 0..3 {
            let top = Vec3::Y * (DECK - storey as f32 * STOREY);
            mesh.rod(leg + top, next + top - Vec3::Y * STOREY, 0.08, STEEL);
        }
    }
    mesh.block(Vec3::Y * (DECK + 0.6), vec3(2.7, 0.6, 2.7), SIGNAL);
    mesh.block(Vec3::Y * (DECK + 1.9), vec3(2.5, 0.7, 2.5), GLASS.lerp(DARK_STEEL, 0.5));
    mesh.block(Vec3::Y * (DECK + 2.75), vec3(3.0, 0.15, 3.0), SIGNAL);
    mesh.block(Vec3::Y * (DECK + 3.05), vec3(2.9, 0.15, 2.9), SNOW);
}

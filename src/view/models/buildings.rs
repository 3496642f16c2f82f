//! The village's chalets and barns, and the judges' tower at the big air. They are in metres, and `z` runs downhill.

use super::mesh_builder::{level_square, ring, upright};
use super::{MeshBuilder, VertexColour};
use crate::math::{SIDES, real};
use crate::palette::{BARK, DARK_STEEL, GLASS, LAMPLIGHT, PAPER, RED_OXIDE, ROCK, SIGNAL, SNOW, STEEL, WEATHERBOARDS};
use glam::{Affine3A, Mat3, Vec3, vec3};
use powderline_sim::Obstacle;
use powderline_sim::mountain::roof;

/// The radius, the height and the radius again of the obstacle that the chalet's model fits.
pub(crate) const CHALET_SIZE: Vec3 = vec3(HALF, 6.5, HALF);
const HALF: f32 = 3.7;
const EAVES: f32 = 5.3;
const RIDGE: f32 = 7.3;

/// A house with a gable up the hill, whose boards are in the tint. Its cellar reaches far enough down for any slope.
pub(super) fn chalet(mesh: &mut MeshBuilder) {
    const CELLAR_HALF_SIZE: Vec3 = vec3(HALF, 3.0, HALF);
    const BOARDS_FROM: f32 = 2.0;
    const CHIMNEY: Vec3 = vec3(1.7, 7.4, 1.2);
    const CHIMNEY_HALF_SIZE: Vec3 = vec3(0.4, 1.0, 0.4);
    const BALCONY_HALF_SIZE: Vec3 = vec3(0.35, 0.4, HALF);

    mesh.block(Vec3::Y * (BOARDS_FROM - CELLAR_HALF_SIZE.y), CELLAR_HALF_SIZE, PAPER.lerp(LAMPLIGHT, 0.3) * 0.9);
    let gable = [[-HALF, BOARDS_FROM], [HALF, BOARDS_FROM], [HALF, EAVES], [0.0, RIDGE], [-HALF, EAVES]];
    mesh.prism(&upright(gable, -HALF), Vec3::Z * 2.0 * HALF, VertexColour::TINT);
    mesh.block(CHIMNEY, CHIMNEY_HALF_SIZE, ROCK[1]);
    mesh.block(CHIMNEY + Vec3::Y * 1.1, vec3(0.5, 0.14, 0.5), SNOW);
    window(mesh, vec3(0.0, 5.7, 0.0), Vec3::Z);
    for side in SIDES {
        roof_slope(mesh, side);
        mesh.block(vec3(side * (HALF + 0.3), 2.5, 0.0), BALCONY_HALF_SIZE, BARK);
        window(mesh, vec3(side * 1.9, 4.1, 0.0), Vec3::Z);
        window(mesh, vec3(0.0, 3.9, side * 1.8), Vec3::X);
        window(mesh, vec3(0.0, 1.0, side * 1.8), Vec3::X);
    }
}

/// One side of a chalet's roof: wide eaves, under a thick quilt of snow.
fn roof_slope(mesh: &mut MeshBuilder, side: f32) {
    const OVERHANG: f32 = 0.8;
    const TIMBERS: f32 = 0.3;
    const QUILT: f32 = 0.55;

    let reach = HALF + OVERHANG;
    let ridge = vec3(0.0, RIDGE, -reach);
    let eave = vec3(side * reach, RIDGE - (RIDGE - EAVES) * reach / HALF, -reach);
    let length = Vec3::Z * 2.0 * reach;
    let [timbers, top] = [TIMBERS, TIMBERS + QUILT].map(|height| Vec3::Y * height);
    mesh.prism(&[ridge, eave, eave + timbers, ridge + timbers], length, BARK);
    mesh.prism(&[ridge + timbers, eave + timbers, eave.lerp(ridge, 0.08) + top, ridge + top], length, SNOW);
}

/// A lit window between shutters, in each of the two walls that `through` points at.
fn window(mesh: &mut MeshBuilder, middle: Vec3, through: Vec3) {
    let along = Vec3::ONE - Vec3::Y - through;
    mesh.block(middle, through * (HALF + 0.04) + along * 0.95 + Vec3::Y * 0.55, RED_OXIDE);
    mesh.cloth(|mesh| mesh.block(middle, through * (HALF + 0.08) + along * 0.48 + Vec3::Y * 0.5, LAMPLIGHT));
}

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
    const SHEETS: i32 = 12;
    const WALL_HALF_HEIGHT: f32 = 2.6;
    const SHEET_HALF_THICKNESS: f32 = 0.12;
    const POSTS: i32 = 5;

    let half_width = real(roof::HALF_WIDTH);
    let half_length = real(roof::LENGTH) / 2.0;
    let middle = vec3(0.0, -WALL_HALF_HEIGHT - 0.2, half_length);
    mesh.block(middle, vec3(half_width - 0.25, WALL_HALF_HEIGHT, half_length - 0.25), WEATHERBOARDS[1]);
    mesh.block(middle + Vec3::Z * half_length, vec3(1.6, 2.0, 0.05), BARK);
    for post in 1..=POSTS {
        let along = post as f32 / POSTS as f32 * (2.0 * half_length - 0.4);
        mesh.block(middle.with_z(along), vec3(half_width - 0.15, WALL_HALF_HEIGHT, 0.15), BARK);
    }
    let sheet_half_width = half_width / SHEETS as f32;
    for sheet in 0..SHEETS {
        let aside = (2 * sheet + 1 - SHEETS) as f32 * sheet_half_width;
        let tin = RED_OXIDE * if sheet % 2 == 0 { 1.0 } else { 0.8 };
        let half_size = vec3(sheet_half_width, SHEET_HALF_THICKNESS, half_length);
        mesh.block(vec3(aside, -SHEET_HALF_THICKNESS, half_length), half_size, tin);
    }
    let tongue =
        [vec3(-half_width, 0.02, -0.5), vec3(half_width, 0.02, -0.5), vec3(1.2, 0.02, 5.0), vec3(-1.6, 0.02, 4.0)];
    mesh.face(&tongue, Vec3::NEG_Y, SNOW);
    for side in SIDES {
        mesh.block(vec3(side * half_width, -0.1, half_length), vec3(0.14, 0.16, half_length), PAPER);
        window(mesh, vec3(side * (half_width - 0.25 - HALF), -1.1, 1.6 * half_length), Vec3::X);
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

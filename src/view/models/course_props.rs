//! A course's fence, coins and crates.

use super::MeshBuilder;
use super::mesh_builder::ring;
use crate::math::SIDES;
use crate::palette::{BARK, COIN, DARK_STEEL, GOLD, GOOD, SNOW, TIMBER};
use glam::{Affine3A, Vec3, vec3};
use std::f32::consts::FRAC_PI_2;

/// A post with snow on top, one unit high, at the start of a panel that runs one unit along `z`.
pub(super) fn fence_post(mesh: &mut MeshBuilder) {
    /// Undoes the stretching of a panel to its length.
    const PROPORTIONS: Vec3 = vec3(1.0, 1.0, 0.25);
    let timber = TIMBER.lerp(BARK, 0.35);
    let profile = [ring(-0.2, 0.11, timber), ring(1.0, 0.11, SNOW), ring(1.07, 0.0, timber)];
    mesh.lathe(Affine3A::from_scale(PROPORTIONS), 4, &profile);
}

/// The same post, with its panel's two rails.
pub(super) fn fence_panel(mesh: &mut MeshBuilder) {
    const RAIL_HEIGHTS: [f32; 2] = [0.28, 0.58];
    const RAIL: [Vec3; 4] = [vec3(0.0, -0.04, 0.0), vec3(0.0, -0.04, 1.0), vec3(0.0, 0.06, 1.0), vec3(0.0, 0.06, 0.0)];

    fence_post(mesh);
    for height in RAIL_HEIGHTS {
        let outline = RAIL.map(|corner| corner + Vec3::Y * height);
        mesh.face(&outline, Vec3::X, TIMBER);
        mesh.face(&outline, Vec3::NEG_X, TIMBER);
    }
}

/// A coin one unit in radius, on its edge. It shines, so like cloth it has no shaded side.
pub(super) fn coin(mesh: &mut MeshBuilder) {
    let [rim, boss] = COIN;
    let back = [ring(-0.2, 0.0, boss), ring(-0.16, 0.45, GOLD), ring(-0.14, 0.8, rim)];
    let front = [ring(0.0, 1.0, rim), ring(0.14, 0.8, GOLD), ring(0.16, 0.45, boss), ring(0.2, 0.0, boss)];
    let profile = if mesh.coarse {
        vec![ring(-0.2, 0.0, GOLD), ring(0.0, 1.05, GOLD), ring(0.2, 0.0, GOLD)]
    } else {
        [&back[..], &front].concat()
    };
    mesh.cloth(|mesh| mesh.lathe(Affine3A::from_rotation_x(FRAC_PI_2), 12, &profile));
}

/// A unit crate round its middle, with bright straps and steel corners.
pub(super) fn strapped_crate(mesh: &mut MeshBuilder) {
    const BOX_HALF_SIZE: f32 = 0.47;
    const STRAP_HALF_SIZE: f32 = 0.49;
    /// Each strap stands a little further out than the last, so that none flickers where they cross.
    const STRAP_STEPS: [f32; 3] = [0.0, 0.005, 0.01];
    const STRAP_NARROWING: f32 = 0.38;
    const CORNER_FROM_MIDDLE: f32 = 0.42;
    const CORNER_HALF_SIZE: f32 = 0.09;

    mesh.block(Vec3::ZERO, Vec3::splat(BOX_HALF_SIZE), TIMBER);
    for (axis, step) in Vec3::AXES.into_iter().zip(STRAP_STEPS) {
        let half_size = Vec3::splat(STRAP_HALF_SIZE + step) - axis * STRAP_NARROWING;
        mesh.cloth(|mesh| mesh.block(Vec3::ZERO, half_size, GOOD));
    }
    for z in SIDES {
        for y in SIDES {
            for x in SIDES {
                mesh.block(vec3(x, y, z) * CORNER_FROM_MIDDLE, Vec3::splat(CORNER_HALF_SIZE), DARK_STEEL);
            }
        }
    }
}

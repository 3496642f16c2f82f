//! An ice cave: its mouth, and one length of its vault. That has two ends alike, so that lengths join into a tunnel
//! however they are sheared.

use super::crags::hang_icicles;
use super::mesh_builder::{Point, ring};
use super::{MeshBuilder, VertexColour};
use crate::math::CosmeticRng;
use crate::palette::{BLUE_ICE, SNOW};
use glam::{Affine3A, Vec2, Vec3, vec3};

/// The inside and the outside, from the left foot to the right. `x` is in half-widths of the floor, and `y` in heights
/// of the walls.
const INSIDE: [[f32; 2]; 9] = [
    [-1.0, -0.4],
    [-1.0, 0.35],
    [-1.0, 0.8],
    [-0.62, 1.15],
    [0.0, 1.28],
    [0.62, 1.15],
    [1.0, 0.8],
    [1.0, 0.35],
    [1.0, -0.4],
];
const OUTSIDE: [[f32; 2]; 9] = [
    [-3.0, -0.4],
    [-2.7, 0.7],
    [-1.9, 1.3],
    [-1.0, 1.58],
    [0.0, 1.68],
    [1.0, 1.58],
    [1.9, 1.3],
    [2.7, 0.7],
    [3.0, -0.4],
];

/// It runs one unit along `z`. Its ice is cloth, since the light comes through it, and is in the tint.
pub(super) fn arch(mesh: &mut MeshBuilder) {
    const SEED: u64 = 2;
    /// The ring midway along bulges inwards overhead, and never into the way.
    const BULGE: Vec3 = vec3(0.05, 0.09, 0.25);
    const AXIS: Vec3 = vec3(0.0, 0.4, 0.5);

    let mut rng = CosmeticRng::new(SEED);
    let near = INSIDE.map(|[x, y]| vec3(x, y, 0.0));
    let middle = near.map(|corner| corner + Vec3::Z / 2.0 + rng.jitter_vector(1.0) * BULGE);
    let far = near.map(|corner| corner + Vec3::Z);
    let outside = OUTSIDE.map(|[x, y]| vec3(x, y, 0.0));
    for side in 0..INSIDE.len() - 1 {
        let next = side + 1;
        for [from, to] in [[&near, &middle], [&middle, &far]] {
            for corners in [[from[side], from[next], to[side]], [from[next], to[next], to[side]]] {
                ice_facet(mesh, corners, corners[0] * 2.0 - AXIS, rng.within(0.35..0.85));
            }
        }
        mesh.face(&[outside[side], outside[next], outside[next] + Vec3::Z, outside[side] + Vec3::Z], AXIS, SNOW);
    }
    for side in 2..INSIDE.len() - 3 {
        for rib in [&near, &near, &near, &middle, &middle] {
            icicle(mesh, rib[side].lerp(rib[side + 1], rng.unit()), rng.within(0.08..0.3));
        }
    }
}

/// The face of ice at one end of the vault, in the same units, which looks towards `-z`. Snow rolls over its brow.
pub(super) fn mouth(mesh: &mut MeshBuilder) {
    const SEED: u64 = 5;
    const BEHIND: Vec3 = vec3(0.0, 0.5, 9.0);
    /// Each band of ice's share of the way from the inside out, how far it juts, and its depth of blue.
    const BANDS: [[f32; 3]; 4] = [[0.0, 0.0, 0.55], [0.12, 0.12, 0.2], [0.3, 0.06, 0.05], [0.5, 0.14, 0.4]];
    /// The same for the snow, which has no colour.
    const BROW: [[f32; 2]; 5] = [[0.46, 0.1], [0.44, 0.26], [0.6, 0.36], [0.9, 0.2], [1.03, -0.1]];
    const JITTER: Vec3 = vec3(0.06, 0.03, 0.05);
    const ICICLE_SIZE: Vec2 = Vec2::new(0.035, 0.26);

    // The outlines are cut twice as finely as the vault's.
    let points = 2 * INSIDE.len() - 1;
    let on = |outline: [[f32; 2]; 9], point: usize| {
        Vec2::from(outline[point / 2]).midpoint(outline[point.div_ceil(2)].into())
    };
    let arc =
        |share: f32, jut: f32| (0..points).map(move |at| on(INSIDE, at).lerp(on(OUTSIDE, at), share).extend(-jut));
    let mut rng = CosmeticRng::new(SEED);
    let bands = BANDS.map(|[share, jut, _]| -> Vec<Vec3> {
        arc(share, jut).map(|corner| corner + rng.jitter_vector(share.min(0.1) * 10.0) * JITTER).collect()
    });
    for (&[.., depth], [inner, outer]) in BANDS.iter().zip(bands.array_windows()) {
        for at in 0..points - 1 {
            for corners in [[inner[at], inner[at + 1], outer[at]], [inner[at + 1], outer[at + 1], outer[at]]] {
                ice_facet(mesh, corners, BEHIND, depth + rng.jitter(0.14));
            }
        }
    }
    let brow = BROW.map(|[share, jut]| arc(share, jut).map(|corner| Point::new(corner, SNOW)).collect());
    mesh.sheet(&brow, BEHIND);
    let [share, jut] = BROW[1];
    let eave: Vec<Vec3> = arc(share, jut).filter(|corner| corner.y > 0.9).collect();
    for _ in 0..2 {
        hang_icicles(mesh, &eave, &mut rng, ICICLE_SIZE);
    }
}

/// The ice is thinner overhead, and so paler.
fn ice_facet(mesh: &mut MeshBuilder, corners: [Vec3; 3], behind: Vec3, depth: f32) {
    const PALER_ABOVE: f32 = 0.28;
    let [pale, deep] = BLUE_ICE;
    let colours = corners.map(|corner| VertexColour::tinted(pale.lerp(deep, depth - (corner.y - 0.6) * PALER_ABOVE)));
    mesh.cloth(|mesh| mesh.shaded_face(&corners, &colours, behind));
}

fn icicle(mesh: &mut MeshBuilder, root: Vec3, length: f32) {
    const GIRTH: Vec3 = vec3(0.055, 1.0, 0.035);
    let colour = BLUE_ICE[0].lerp(SNOW, 0.5);
    let axes = Affine3A::from_translation(root) * Affine3A::from_scale(GIRTH);
    mesh.cloth(|mesh| mesh.lathe(axes, 3, &[ring(-length, 0.0, colour), ring(0.04, 1.0, colour)]));
}

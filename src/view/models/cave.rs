//! One length of an ice cave's vault. Its two ends are alike, so lengths join into a tunnel however they are sheared.

use super::mesh_builder::ring;
use super::{MeshBuilder, VertexColour};
use crate::math::CosmeticRng;
use crate::palette::{BLUE_ICE, SNOW};
use glam::{Affine3A, Vec3, vec3};

/// The inside and the outside, from the left foot to the right. `x` is in half-widths of the floor, and `y` in heights
/// of the walls.
const INSIDE: [[f32; 2]; 9] = [
    [-1.0, -0.4],
    [-1.0, 0.35],
    [-1.0, 0.8],
    [-0.62, 1.15],
    [0.05, 1.28],
    [0.66, 1.12],
    [1.0, 0.76],
    [1.0, 0.4],
    [1.0, -0.4],
];
const OUTSIDE: [[f32; 2]; 9] = [
    [-3.0, -0.4],
    [-2.7, 0.7],
    [-1.9, 1.3],
    [-1.0, 1.58],
    [0.1, 1.68],
    [1.1, 1.55],
    [2.0, 1.25],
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
        for end in [Vec3::ZERO, Vec3::Z] {
            for corners in [[near[side], near[next], outside[side]], [near[next], outside[next], outside[side]]] {
                ice_facet(mesh, corners.map(|corner| corner + end), AXIS, rng.within(0.1..0.5));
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

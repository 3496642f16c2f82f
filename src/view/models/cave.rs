//! An ice cave: its mouth, and one length of its vault. That has two ends alike, so that lengths join into a tunnel
//! however they are sheared.

use super::mesh_builder::Point;
use super::seracs::hang_icicles;
use super::{MeshBuilder, VertexColour};
use crate::math::CosmeticRng;
use crate::palette::{BLUE_ICE, SNOW};
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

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

/// It runs one unit along `z`. Its ice glows, since the light comes through it, and is in the tint.
pub(super) fn arch(mesh: &mut MeshBuilder) {
    const SEED: u64 = 2;
    /// The rings between its ends bulge, but hardly into the way.
    const BULGE: Vec3 = vec3(0.06, 0.07, 0.09);
    const RINGS: u8 = 4;
    const AXIS: Vec3 = vec3(0.0, 0.4, 0.5);
    const DEPTH: Range<f32> = 0.44..0.54;
    const ICICLE_SIZE: Vec2 = Vec2::new(0.04, 0.3);
    /// Icicles hang from what is higher than this.
    const OVERHEAD: f32 = 1.05;

    let mut rng = CosmeticRng::new(SEED);
    let ring = |number: u8| -> Vec<Vec3> {
        let bulge = if number.is_multiple_of(RINGS) { Vec3::ZERO } else { BULGE };
        let z = f32::from(number) / f32::from(RINGS);
        halved(INSIDE).map(|corner| corner.extend(z) + rng.jitter_vector(1.0) * bulge).collect()
    };
    let rings: Vec<Vec<Vec3>> = (0..=RINGS).map(ring).collect();
    for [near, far] in rings.array_windows() {
        for corners in facets_between(near, far) {
            ice_facet(mesh, corners, corners[0] * 2.0 - AXIS, rng.within(DEPTH));
        }
    }
    for ring in rings[1..].iter().step_by(2) {
        let roots: Vec<Vec3> = ring.iter().copied().filter(|corner| corner.y > OVERHEAD).collect();
        hang_icicles(mesh, &roots, &mut rng, ICICLE_SIZE);
    }
    for [from, to] in OUTSIDE.array_windows().map(|pair: &[_; 2]| pair.map(|[x, y]| vec3(x, y, 0.0))) {
        mesh.face(&[from, to, to + Vec3::Z, from + Vec3::Z], AXIS, SNOW);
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
    const DEPTH_JITTER: f32 = 0.14;
    const OVER_THE_WAY: f32 = 0.9;
    const JITTER: Vec3 = vec3(0.06, 0.03, 0.05);
    const ICICLE_SIZE: Vec2 = Vec2::new(0.035, 0.26);

    let arc = |share: f32, jut: f32| {
        halved(INSIDE).zip(halved(OUTSIDE)).map(move |(inside, outside)| inside.lerp(outside, share).extend(-jut))
    };
    let mut rng = CosmeticRng::new(SEED);
    let bands = BANDS.map(|[share, jut, _]| -> Vec<Vec3> {
        // The innermost must meet the vault.
        let jitter = if share > 0.0 { JITTER } else { Vec3::ZERO };
        arc(share, jut).map(|corner| corner + rng.jitter_vector(1.0) * jitter).collect()
    });
    for (&[.., depth], [inner, outer]) in BANDS.iter().zip(bands.array_windows()) {
        for corners in facets_between(inner, outer) {
            ice_facet(mesh, corners, BEHIND, depth + rng.jitter(DEPTH_JITTER));
        }
    }
    let brow = BROW.map(|[share, jut]| {
        arc(share, jut).map(|corner| Point::new(corner + rng.jitter_vector(1.4) * JITTER, SNOW)).collect()
    });
    mesh.sheet(&brow, BEHIND);
    let [share, jut] = BROW[1];
    let eave: Vec<Vec3> = arc(share, jut).filter(|corner| corner.y > OVER_THE_WAY).collect();
    for _ in 0..2 {
        hang_icicles(mesh, &eave, &mut rng, ICICLE_SIZE);
    }
}

/// The ice is thinner overhead and between its ribs, and glows green there.
fn ice_facet(mesh: &mut MeshBuilder, corners: [Vec3; 3], behind: Vec3, depth: f32) {
    const PALER_ABOVE: f32 = 0.5;
    const PALER_BETWEEN_RIBS: f32 = 0.2;
    /// The ribs spiral, by this share of a length for each unit across.
    const SPIRAL: f32 = 0.22;
    const THIN_ICE: Vec3 = vec3(0.5, 0.93, 1.0);
    let [_, deep] = BLUE_ICE;
    let colour = |corner: Vec3| {
        let rib = ((corner.z + corner.x * SPIRAL) * TAU).cos();
        let depth = depth - (corner.y - 0.6) * PALER_ABOVE + rib * PALER_BETWEEN_RIBS;
        VertexColour::tinted(THIN_ICE.lerp(deep, depth.clamp(0.0, 1.0)))
    };
    mesh.glowing(|mesh| mesh.shaded_face(&corners, &corners.map(colour), behind));
}

/// An outline with a corner added in the middle of each side.
fn halved(outline: [[f32; 2]; 9]) -> impl Iterator<Item = Vec2> {
    (0..2 * outline.len() - 1).map(move |at| Vec2::from(outline[at / 2]).midpoint(outline[at.div_ceil(2)].into()))
}

fn facets_between(near: &[Vec3], far: &[Vec3]) -> Vec<[Vec3; 3]> {
    near.array_windows().zip(far.array_windows()).flat_map(|(&[a, b], &[c, d])| [[a, b, c], [b, d, c]]).collect()
}

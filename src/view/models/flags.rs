//! Flags and lettering, in the tint.

use super::mesh_builder::{ring, upright};
use super::{MeshBuilder, VertexColour};
use crate::palette::{DARK_STEEL, PAPER};
use crate::ui::lettering;
use glam::{Affine3A, Vec3, vec3};

const TINT: VertexColour = VertexColour::TINT;

/// A pole with a white band, and a pennant that flies towards `+x`. In metres.
pub(super) fn flag(mesh: &mut MeshBuilder) {
    /// From the pole to the tip: how far out, half how high, and how far the wind has folded it.
    const FOLDS: [[f32; 3]; 4] = [[0.0, 0.22, 0.0], [0.25, 0.16, 0.07], [0.5, 0.08, -0.04], [0.75, 0.0, 0.06]];
    const MIDDLE: f32 = 2.08;

    // Further off it is stouter, so that it stays a line.
    let radius = if mesh.coarse { 0.05 } else { 0.03 };
    let foot = ring(-0.4, radius, TINT);
    let top = ring(2.32, radius, TINT);
    let banded = [foot, ring(0.8, radius, PAPER), ring(1.15, radius, TINT), top];
    let plain = [foot, top];
    mesh.lathe(Affine3A::IDENTITY, 5, if mesh.coarse { &plain } else { &banded });
    let folds: &[[f32; 3]] = if mesh.coarse { &[FOLDS[0], FOLDS[3]] } else { &FOLDS };
    for (fold, &[from, to]) in folds.array_windows().enumerate() {
        let corner = |[out, half_height, bent]: [f32; 3], side: f32| vec3(out, MIDDLE + half_height * side, bent);
        let corners = [corner(from, -1.0), corner(from, 1.0), corner(to, 1.0), corner(to, -1.0)];
        two_sided_cloth(mesh, &corners, VertexColour::darkened_tint(if fold == 1 { 0.84 } else { 1.0 }));
    }
}

/// A tall flag with a swept top and a white foot, which flies towards `+x`. In metres.
pub(super) fn feather_flag(mesh: &mut MeshBuilder) {
    const POLE_HEIGHT: f32 = 7.0;
    const POLE_RADIUS: f32 = 0.06;
    const BODY: [[f32; 2]; 6] = [[0.0, 2.2], [0.0, POLE_HEIGHT], [0.6, 6.9], [1.2, 6.4], [1.45, 5.5], [1.3, 2.8]];
    const FOOT: [[f32; 2]; 4] = [[0.0, 1.5], [0.0, 2.2], [1.3, 2.8], [1.25, 2.1]];

    mesh.rod(Vec3::NEG_Y, Vec3::Y * POLE_HEIGHT, POLE_RADIUS, DARK_STEEL);
    two_sided_cloth(mesh, &upright(BODY, 0.0), TINT);
    two_sided_cloth(mesh, &upright(FOOT, 0.0), PAPER.into());
}

/// A triangle of bunting, which hangs one unit along `y` from the first unit of `x`.
pub(super) fn pennant(mesh: &mut MeshBuilder) {
    two_sided_cloth(mesh, &[Vec3::ZERO, Vec3::X, vec3(0.5, 1.0, 0.0)], TINT);
}

/// A word of cloth, one unit high round the origin, which reads from the `-z` side.
pub(super) fn sign(mesh: &mut MeshBuilder, word: &str) {
    mesh.cloth(|mesh| {
        for [min, max] in lettering(word) {
            let corners = upright([[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]], 0.0);
            mesh.polygon(&corners, &[TINT; 4], Vec3::NEG_Z);
        }
    });
}

/// A convex piece of cloth across `z`.
fn two_sided_cloth(mesh: &mut MeshBuilder, outline: &[Vec3], colour: VertexColour) {
    mesh.cloth(|mesh| {
        mesh.face(outline, Vec3::Z, colour);
        mesh.face(outline, Vec3::NEG_Z, colour);
    });
}

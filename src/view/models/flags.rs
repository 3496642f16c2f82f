//! Flags and lettering, in the tint.

use super::mesh_builder::{ring, upright};
use super::{MeshBuilder, VertexColour};
use crate::math::SIDES;
use crate::palette::{DARK_STEEL, PAPER};
use crate::ui::lettering;
use glam::{Affine3A, Vec3, vec3};

const TINT: VertexColour = VertexColour::TINT;

/// A pole with a white band, and a pennant that flies towards `+x`. In metres.
pub(super) fn flag(mesh: &mut MeshBuilder) {
    const PENNANT: [Vec3; 3] = [vec3(0.0, 2.7, 0.0), vec3(0.95, 2.35, 0.1), vec3(0.0, 2.0, 0.0)];
    const WELL_BEHIND: f32 = 9.0;

    let foot = ring(-0.4, 0.06, TINT);
    let top = ring(2.7, 0.05, TINT);
    let banded = [foot, ring(0.9, 0.06, PAPER), ring(1.3, 0.06, TINT), top];
    let plain = [foot, top];
    mesh.lathe(Affine3A::IDENTITY, 4, if mesh.coarse { &plain } else { &banded });
    for side in SIDES {
        mesh.face(&PENNANT, Vec3::Z * side * WELL_BEHIND, TINT);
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

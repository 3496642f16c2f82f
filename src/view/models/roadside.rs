//! What belongs to a mountain road, in metres. The road runs along `x`.

use super::mesh_builder::upright;
use super::{MeshBuilder, VertexColour};
use crate::math::SIDES;
use crate::palette::{DARK_STEEL, GLASS, LAMPLIGHT, NIGHT, PAPER, ROCK, SNOW};
use glam::{Vec3, vec3};

/// An estate car in the tint, with snow on its roof.
pub(super) fn car(mesh: &mut MeshBuilder) {
    const GLAZING: [[f32; 2]; 4] = [[-2.1, 1.05], [1.2, 1.05], [0.5, 1.65], [-1.9, 1.65]];
    mesh.block(Vec3::Y * 0.7, vec3(2.25, 0.36, 0.92), VertexColour::TINT);
    mesh.prism(&upright(GLAZING, -0.82), Vec3::Z * 1.64, GLASS.lerp(DARK_STEEL, 0.65));
    mesh.block(vec3(-0.7, 1.7, 0.0), vec3(1.22, 0.06, 0.84), VertexColour::TINT);
    mesh.block(vec3(-0.7, 1.82, 0.0), vec3(0.95, 0.07, 0.55), SNOW);
    axles(mesh, 1.4, 0.97, 0.38);
}

/// A post bus in the tint.
pub(super) fn bus(mesh: &mut MeshBuilder) {
    const PILLARS: i32 = 3;
    mesh.block(Vec3::Y * 1.1, vec3(5.2, 0.7, 1.25), VertexColour::TINT);
    mesh.block(Vec3::Y * 2.3, vec3(5.15, 0.5, 1.2), GLASS.lerp(DARK_STEEL, 0.65));
    for pillar in -PILLARS..=PILLARS {
        mesh.block(vec3(pillar as f32 * 1.68, 2.3, 0.0), vec3(0.1, 0.5, 1.24), VertexColour::TINT);
    }
    mesh.block(Vec3::Y * 2.95, vec3(5.2, 0.15, 1.25), VertexColour::TINT);
    mesh.block(Vec3::Y * 3.15, vec3(4.2, 0.08, 0.8), PAPER);
    axles(mesh, 3.2, 1.3, 0.55);
}

/// The mouth of the underpass, one unit high and one to either side. It shows from both ends.
pub(super) fn portal(mesh: &mut MeshBuilder) {
    const ARCH: [[f32; 2]; 6] = [[-1.0, -0.4], [1.0, -0.4], [1.0, 0.6], [0.5, 1.0], [-0.5, 1.0], [-1.0, 0.6]];
    for (size, half_depth, colour) in [(1.0, 1.0, ROCK[1].lerp(PAPER, 0.4)), (0.82, 1.05, NIGHT)] {
        let outline = ARCH.map(|[aside, up]| vec3(-half_depth, up * size, aside * size));
        mesh.prism(&outline, Vec3::X * 2.0 * half_depth, colour);
    }
}

/// A tall lamp whose arm reaches towards `-z`. It is banded, so that a plough can find the road's edge by it.
pub(super) fn lamp(mesh: &mut MeshBuilder) {
    const TOP: Vec3 = vec3(0.0, 8.5, 0.0);
    const HEAD: Vec3 = vec3(0.0, 9.0, -2.0);
    mesh.rod(Vec3::NEG_Y, TOP, 0.12, DARK_STEEL);
    mesh.rod(Vec3::Y, Vec3::Y * 2.2, 0.16, VertexColour::TINT);
    mesh.rod(TOP, HEAD, 0.09, DARK_STEEL);
    mesh.block(HEAD, vec3(0.5, 0.1, 0.5), DARK_STEEL);
    mesh.glowing(|mesh| mesh.block(HEAD - Vec3::Y * 0.25, vec3(0.42, 0.16, 0.42), LAMPLIGHT));
}

fn axles(mesh: &mut MeshBuilder, from_middle: f32, half_track: f32, radius: f32) {
    for end in SIDES {
        let hub = vec3(end * from_middle, radius, half_track);
        mesh.rod(hub, hub.with_z(-half_track), radius, NIGHT);
    }
}

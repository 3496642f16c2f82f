//! Plain shapes of unit size, all in the tint, which are stretched into many things.

use super::mesh_builder::ring;
use super::{MeshBuilder, VertexColour};
use glam::{Affine3A, Vec3};

const TINT: VertexColour = VertexColour::TINT;

/// A sphere round the origin.
pub(super) fn ball(mesh: &mut MeshBuilder) {
    mesh.ball(Vec3::ZERO, Vec3::ONE, TINT);
}

/// A cube round the origin.
pub(super) fn block(mesh: &mut MeshBuilder) {
    mesh.block(Vec3::ZERO, Vec3::splat(0.5), TINT);
}

/// The same, of cloth.
pub(super) fn cloth_block(mesh: &mut MeshBuilder) {
    mesh.cloth(block);
}

/// A cylinder that stands on the origin.
pub(super) fn rod(mesh: &mut MeshBuilder) {
    mesh.rod(Vec3::ZERO, Vec3::Y, 1.0, TINT);
}

/// A cone that stands on the origin.
pub(super) fn cone(mesh: &mut MeshBuilder) {
    const SIDES: u32 = 6;
    mesh.lathe(Affine3A::IDENTITY, SIDES, &[ring(0.0, 0.0, TINT), ring(0.0, 1.0, TINT), ring(1.0, 0.0, TINT)]);
}

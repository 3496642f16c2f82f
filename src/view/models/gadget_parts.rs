//! The parts of a rider's gadgets, in the tint. Each is one unit in radius, and runs one unit up from the origin.

use super::mesh_builder::ring;
use super::{MeshBuilder, VertexColour};
use crate::palette::{DARK_STEEL, PAPER, STEEL};
use glam::Affine3A;

const TINT: VertexColour = VertexColour::TINT;

/// From its nozzle to its nose, with a white band.
pub(super) fn rocket(mesh: &mut MeshBuilder) {
    let nozzle = [ring(0.03, 0.0, DARK_STEEL), ring(0.0, 0.85, DARK_STEEL), ring(0.12, 0.6, STEEL)];
    let body = [ring(0.2, 1.0, TINT), ring(0.52, 1.0, PAPER)];
    let nose = [ring(0.68, 1.0, TINT), ring(1.0, 0.0, TINT)];
    mesh.lathe(Affine3A::IDENTITY, 8, &[&nozzle[..], &body, &nose].concat());
}

/// It glows, so like cloth it has no shaded side.
pub(super) fn flame(mesh: &mut MeshBuilder) {
    let profile = [ring(0.0, 0.6, TINT), ring(0.25, 1.0, TINT), ring(1.0, 0.0, TINT)];
    mesh.cloth(|mesh| mesh.lathe(Affine3A::IDENTITY, 6, &profile));
}

/// The ring round a fan.
pub(super) fn duct(mesh: &mut MeshBuilder) {
    const THROAT_RADIUS: f32 = 0.9;
    funnel(mesh, THROAT_RADIUS);
}

pub(super) fn megaphone(mesh: &mut MeshBuilder) {
    const THROAT_RADIUS: f32 = 0.22;
    funnel(mesh, THROAT_RADIUS);
}

/// An open funnel with white lips and a dark lining.
fn funnel(mesh: &mut MeshBuilder, throat_radius: f32) {
    const WAIST_HEIGHT: f32 = 0.6;
    /// The share of its widening that is done by the waist.
    const WIDENED_BY_WAIST: f32 = 0.4;
    /// As a share of the outer radius.
    const BORE: f32 = 0.86;

    let waist_radius = throat_radius + (1.0 - throat_radius) * WIDENED_BY_WAIST;
    let outside = [ring(0.0, throat_radius, TINT), ring(WAIST_HEIGHT, waist_radius, TINT), ring(1.0, 1.0, PAPER)];
    let lining = VertexColour::darkened_tint(0.45);
    let inside = [ring(1.0, BORE, lining), ring(0.0, throat_radius * BORE, PAPER), ring(0.0, throat_radius, PAPER)];
    mesh.lathe(Affine3A::IDENTITY, 12, &[outside, inside].concat());
}

//! The people of a crowd, in metres, facing `+z`. Each has a coat in the tint, and a face and a hat of their own.
//!
//! There are hundreds in a frame, so they are built of few triangles. Snow lights a face from below, so like cloth it
//! has no shaded side.

use super::mesh_builder::{ring, upright};
use super::{MeshBuilder, VertexColour};
use crate::math::SIDES;
use crate::palette::{BARK, DARK_STEEL, GLASS, GOGGLES, GOLD, NIGHT, PAPER, SKIN};
use glam::{Affine3A, Vec2, Vec3, vec2};
use std::f32::consts::PI;

const COAT: VertexColour = VertexColour::TINT;
// Heights.
const SHOULDERS: f32 = 1.14;
const CHIN: f32 = 1.24;
const BROW: f32 = 1.58;
const HEAD_RADIUS: f32 = 0.25;

// Where the right hand can be.
const AT_SIDE: Vec2 = vec2(0.5, 0.55);
const ALOFT: Vec2 = vec2(0.68, 1.85);
const PUNCHING: Vec2 = vec2(0.44, 1.98);

struct Spectator {
    /// From 0 for the palest skin.
    tan: f32,
    hat: VertexColour,
    /// The height of its crown.
    hat_top: f32,
    scarf: VertexColour,
    /// Of their goggles or their sunglasses.
    lens: Vec3,
    /// How far their mouth is open.
    shout: f32,
    /// Each as it would be on the right.
    hands: [Vec2; 2],
}

pub(super) fn watching(mesh: &mut MeshBuilder) {
    let hat = PAPER.into();
    let scarf = VertexColour::darkened_tint(0.55);
    Spectator { tan: 0.45, hat, hat_top: 1.9, scarf, lens: NIGHT, shout: 0.04, hands: [AT_SIDE; 2] }.build(mesh);
}

pub(super) fn cheering(mesh: &mut MeshBuilder) {
    let scarf = PAPER.into();
    Spectator { tan: 0.0, hat: COAT, hat_top: 1.98, scarf, lens: GOGGLES, shout: 0.1, hands: [ALOFT; 2] }.build(mesh);
}

pub(super) fn waving(mesh: &mut MeshBuilder) {
    let [hat, scarf] = [DARK_STEEL, GOLD].map(VertexColour::from);
    Spectator { tan: 0.15, hat, hat_top: 1.8, scarf, lens: GLASS, shout: 0.06, hands: [ALOFT, AT_SIDE] }.build(mesh);
}

pub(super) fn punching(mesh: &mut MeshBuilder) {
    let hat = VertexColour::darkened_tint(0.5);
    let hands = [AT_SIDE, PUNCHING];
    Spectator { tan: 0.75, hat, hat_top: 1.84, scarf: hat, lens: PAPER, shout: 0.09, hands }.build(mesh);
}

impl Spectator {
    fn build(&self, mesh: &mut MeshBuilder) {
        if mesh.coarse {
            self.cut_out(mesh);
        } else {
            self.solid(mesh);
        }
        for (side, hand) in SIDES.into_iter().zip(self.hands) {
            if hand.y > SHOULDERS || !mesh.coarse {
                arm(mesh, side, hand);
            }
        }
    }

    fn skin(&self) -> Vec3 {
        SKIN.lerp(BARK, self.tan)
    }

    /// They face the eye, so from far off a flat shape will do.
    fn cut_out(&self, mesh: &mut MeshBuilder) {
        const BODY: [[f32; 2]; 4] = [[-0.52, 0.0], [0.52, 0.0], [0.36, CHIN], [-0.36, CHIN]];
        const FACE: [[f32; 2]; 4] = [[-0.19, CHIN], [0.19, CHIN], [0.25, BROW], [-0.25, BROW]];
        let hat = [[-0.3, BROW], [0.3, BROW], [0.0, self.hat_top]];
        mesh.face(&upright(BODY, 0.0), Vec3::NEG_Z, COAT);
        mesh.cloth(|mesh| mesh.face(&upright(FACE, 0.0), Vec3::NEG_Z, self.skin()));
        mesh.face(&upright(hat, 0.0), Vec3::NEG_Z, self.hat);
    }

    fn solid(&self, mesh: &mut MeshBuilder) {
        const SIDES_ROUND: u32 = 6;
        const DEPTH_OVER_WIDTH: f32 = 0.7;
        const LENS: [[f32; 2]; 4] = [[-0.2, 1.57], [0.2, 1.57], [0.17, 1.44], [-0.17, 1.44]];
        const SMILE: f32 = 1.38;
        const FEATURES_FORWARD: f32 = 0.225;

        let coat = [ring(-0.25, 0.4, COAT), ring(SHOULDERS, 0.42, self.scarf), ring(CHIN + 0.07, 0.18, self.scarf)];
        let face = [ring(CHIN, 0.2, self.skin()), ring(BROW, HEAD_RADIUS, self.skin())];
        let crown = BROW + (self.hat_top - BROW) * 0.6;
        let hat = [ring(BROW, 0.275, self.hat), ring(crown, 0.21, self.hat), ring(self.hat_top, 0.0, self.hat)];
        // Half a side round, so that a flat is to the front.
        let axes = Affine3A::from_rotation_y(PI / SIDES_ROUND as f32);
        mesh.lathe(Affine3A::from_scale(Vec3::ONE.with_z(DEPTH_OVER_WIDTH)) * axes, SIDES_ROUND, &coat);
        mesh.cloth(|mesh| mesh.lathe(axes, SIDES_ROUND, &face));
        mesh.lathe(axes, SIDES_ROUND, &hat);
        mesh.cloth(|mesh| mesh.face(&upright(LENS, FEATURES_FORWARD), Vec3::Y, self.lens));
        let mouth = [[-0.08, SMILE], [0.08, SMILE], [0.0, SMILE - self.shout]];
        mesh.face(&upright(mouth, FEATURES_FORWARD), Vec3::Y, NIGHT);
    }
}

/// A flat sleeve and, from close by, its mitt.
fn arm(mesh: &mut MeshBuilder, side: f32, hand: Vec2) {
    const SHOULDER: Vec2 = vec2(0.32, 1.05);
    const HALF_WIDTH: f32 = 0.105;
    const MITT_LENGTH: f32 = 0.2;
    const FORWARD: f32 = 0.1;

    let along = (hand - SHOULDER).normalize();
    let across = along.perp() * HALF_WIDTH;
    let placed = |corner: Vec2| Vec3::new(corner.x * side, corner.y, FORWARD);
    let sleeve = [SHOULDER - across, SHOULDER + across, hand + across, hand - across];
    mesh.face(&sleeve.map(placed), Vec3::NEG_Z, VertexColour::darkened_tint(0.85));
    if !mesh.coarse {
        let tip = hand + along * MITT_LENGTH;
        let mitt = [hand - across, hand + across, tip + across / 2.0, tip - across / 2.0];
        mesh.face(&mitt.map(placed), Vec3::NEG_Z, DARK_STEEL);
    }
}

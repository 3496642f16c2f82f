//! The people of a crowd, in metres, facing `+z`: each a bundle of coat in the tint, under an oversized head.
//!
//! Snow lights a face from below, so like cloth it has no shaded side.

use super::mesh_builder::{ring, upright};
use super::{MeshBuilder, VertexColour};
use crate::math::SIDES;
use crate::palette::{BARK, NIGHT, PAPER, SKIN};
use glam::{Affine3A, Vec3, vec3};
use std::f32::consts::PI;

const COAT: VertexColour = VertexColour::TINT;

struct Spectator {
    skin: Vec3,
    hat: VertexColour,
    mouth: [[f32; 2]; 3],
    arms_up: bool,
}

pub(super) fn watching(mesh: &mut MeshBuilder) {
    let mouth = [[-0.1, 1.16], [0.1, 1.16], [0.0, 1.11]];
    Spectator { skin: SKIN.lerp(BARK, 0.45), hat: PAPER.into(), mouth, arms_up: false }.build(mesh);
}

pub(super) fn cheering(mesh: &mut MeshBuilder) {
    let mouth = [[-0.12, 1.19], [0.12, 1.19], [0.0, 1.04]];
    Spectator { skin: SKIN, hat: COAT, mouth, arms_up: true }.build(mesh);
}

impl Spectator {
    fn build(&self, mesh: &mut MeshBuilder) {
        if mesh.coarse {
            self.cut_out(mesh);
        } else {
            self.solid(mesh);
        }
    }

    /// They face the eye, so from far off a flat shape will do.
    fn cut_out(&self, mesh: &mut MeshBuilder) {
        const BODY: [[f32; 2]; 4] = [[-0.68, 0.0], [0.68, 0.0], [0.34, 1.05], [-0.34, 1.05]];
        const FACE: [[f32; 2]; 4] = [[-0.3, 1.05], [0.3, 1.05], [0.39, 1.5], [-0.39, 1.5]];
        const HAT: [[f32; 2]; 4] = [[-0.41, 1.5], [0.41, 1.5], [0.22, 1.92], [-0.22, 1.92]];
        mesh.face(&upright(BODY, 0.0), Vec3::NEG_Z, COAT);
        mesh.cloth(|mesh| mesh.face(&upright(FACE, 0.0), Vec3::NEG_Z, self.skin));
        mesh.face(&upright(HAT, 0.0), Vec3::NEG_Z, self.hat);
    }

    fn solid(&self, mesh: &mut MeshBuilder) {
        const HEAD_SIDES: u32 = 6;
        const RIGHT_EYE: [[f32; 2]; 4] = [[0.07, 1.4], [0.16, 1.4], [0.16, 1.26], [0.07, 1.26]];
        const RIGHT_ARM: [[f32; 2]; 3] = [[0.2, 0.95], [0.45, 0.6], [0.85, 1.75]];
        const MOUTH_FORWARD: f32 = 0.33;
        const EYES_FORWARD: f32 = 0.355;
        const ARMS_FORWARD: f32 = 0.1;

        let coat = [ring(-0.1, 0.72, COAT), ring(1.02, 0.3, COAT)];
        let face = [ring(1.0, 0.33, self.skin), ring(1.5, 0.41, self.skin)];
        let hat = [ring(1.5, 0.42, self.hat), ring(1.84, 0.3, self.hat), ring(1.95, 0.0, self.hat)];
        // Half a side round, so that a flat of the head is to the front.
        let head_axes = Affine3A::from_rotation_y(PI / HEAD_SIDES as f32);
        mesh.lathe(Affine3A::IDENTITY, 5, &coat);
        mesh.cloth(|mesh| mesh.lathe(head_axes, HEAD_SIDES, &face));
        mesh.lathe(head_axes, HEAD_SIDES, &hat);
        mesh.face(&upright(self.mouth, MOUTH_FORWARD), Vec3::Y, NIGHT);
        for side in SIDES {
            let mirrored = |corner: Vec3| corner * vec3(side, 1.0, 1.0);
            mesh.face(&upright(RIGHT_EYE, EYES_FORWARD).map(mirrored), Vec3::Y, NIGHT);
            if self.arms_up {
                mesh.face(&upright(RIGHT_ARM, ARMS_FORWARD).map(mirrored), Vec3::NEG_Z, COAT);
            }
        }
    }
}

//! The patterns of a look: what is sewn on a jacket, and what is printed on a board.
//!
//! They are made of the plain shapes that everything else is, so a new one costs no draw call.

use crate::models::Model;
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::{FRAC_PI_4, TAU};

/// The jacket's pattern in which the sleeves are of the trim's colour.
pub(super) const RAGLAN: u8 = 1;

fn shape(model: Model, size: Vec3, turn: Quat, at: Vec3) -> (Model, Affine3A) {
    (model, Affine3A::from_scale_rotation_translation(size, turn, at))
}

/// What is added to a jacket in the trim's colour, in the torso's axes.
pub(super) fn jacket(pattern: u8) -> Vec<(Model, Affine3A)> {
    // A spot on the cloth, `round` from the chest and `up` from the hips, and the turn that faces out there.
    let spot = |round: f32, up: f32| {
        let girth = 0.195 + 0.035 * (up / 0.33).min(1.0);
        (Quat::from_rotation_y(round), Vec3::new(round.sin() * girth, up, round.cos() * girth * 0.76))
    };
    let patch = |round: f32, up: f32, width: f32, height: f32, tilt: f32| {
        let (turn, at) = spot(round, up);
        shape(Model::Block, Vec3::new(width, height, 0.03), turn * Quat::from_rotation_z(tilt), at)
    };
    let around = |count: u8| (0..count).map(move |step| (step, f32::from(step) / f32::from(count) * TAU));
    let hoop = |up: f32| around(12).map(move |(_, round)| patch(round, up, 0.115, 0.045, 0.0));
    match pattern {
        2 => [0.1, 0.19].into_iter().flat_map(hoop).collect(),
        3 => around(4).map(|(_, round)| patch(round, 0.24, 0.075, 0.44, 0.0)).collect(),
        4 => around(12)
            .map(|(step, round)| spot(round, [0.11, 0.41, 0.2][usize::from(step % 3)]))
            .map(|(turn, at)| shape(Model::Ball, Vec3::new(0.045, 0.045, 0.018), turn, at))
            .collect(),
        5 => vec![shape(Model::Ball, Vec3::new(0.16, 0.21, 0.11), Quat::IDENTITY, Vec3::new(0.0, 0.28, -0.19))],
        6 => around(12)
            .map(|(step, round)| patch(round, 0.15, 0.16, 0.04, [0.75, -0.75][usize::from(step % 2)]))
            .collect(),
        7 => around(12).map(|(step, round)| patch(round, 0.11 + 0.1 * f32::from(step % 2), 0.105, 0.1, 0.0)).collect(),
        _ => Vec::new(),
    }
}

/// What is printed on a board in the trim's colour, in its own axes. Each shape shows on the base too.
pub(super) fn board(graphic: u8) -> Vec<(Model, Affine3A)> {
    let print = |x: f32, z: f32, width: f32, length: f32, turn: f32| {
        shape(Model::Block, Vec3::new(width, 0.042, length), Quat::from_rotation_y(turn), Vec3::new(x, 0.017, z))
    };
    let along = |count: u8| (0..count).map(move |step| (step, (f32::from(step) / f32::from(count - 1) - 0.5) * 1.06));
    let side = |step: u8| f32::from(step % 2) * 2.0 - 1.0;
    match graphic {
        1 => vec![print(0.0, 0.0, 0.08, 1.24, 0.0)],
        2 => vec![print(0.068, 0.0, 0.136, 1.24, 0.0)],
        3 => along(7).map(|(_, z)| print(0.0, z, 0.27, 0.07, 0.0)).collect(),
        4 => along(5).map(|(_, z)| print(0.0, z, 0.15, 0.15, FRAC_PI_4)).collect(),
        5 => along(6).flat_map(|(_, z)| [-1.0, 1.0].map(|way| print(way * 0.06, z, 0.18, 0.05, way * 0.7))).collect(),
        6 => along(6).map(|(step, z)| print(0.0, z, 0.06, 0.3, side(step) * 0.7)).collect(),
        7 => along(9).map(|(step, z)| print(side(step) * 0.067, z, 0.134, 0.134, 0.0)).collect(),
        _ => Vec::new(),
    }
}

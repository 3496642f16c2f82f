//! The patterns of a look: what is sewn on a jacket, and what is printed on a board. Lengths are in metres.
//!
//! They are made of the plain shapes that everything else is, so a new one costs no draw call.

use crate::math::{SIDES, transform};
use crate::models::Model;
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};
use std::f32::consts::{FRAC_PI_4, TAU};

// The jackets' patterns, as a look numbers them. The raglan's sleeves are of the trim's colour.
pub(super) const RAGLAN: u8 = 1;
const HOOPS: u8 = 2;
const RACING_STRIPES: u8 = 3;
const SPOTS: u8 = 4;
const BACKPACK: u8 = 5;
const ZIGZAG: u8 = 6;
const JACKET_CHEQUERS: u8 = 7;

// The boards' graphics.
const STRIPE: u8 = 1;
const SPLIT: u8 = 2;
const BARS: u8 = 3;
const DIAMONDS: u8 = 4;
const CHEVRONS: u8 = 5;
const LIGHTNING: u8 = 6;
const BOARD_CHEQUERS: u8 = 7;

/// One shape of a pattern, in the trim's colour.
pub(super) struct Patch {
    pub model: Model,
    pub transform: Affine3A,
}

/// What is added to a jacket, in the torso's axes.
pub(super) fn jacket(pattern: u8) -> Vec<Patch> {
    const HOOP_HEIGHTS: [f32; 2] = [0.1, 0.19];
    const SPOT_HEIGHTS: [f32; 3] = [0.11, 0.41, 0.2];
    const SPOT_RADII: Vec3 = vec3(0.045, 0.045, 0.018);
    const ZIGZAG_TILT: f32 = 0.75;
    const PACK_RADII: Vec3 = vec3(0.16, 0.21, 0.11);
    const PACK_CENTRE: Vec3 = vec3(0.0, 0.28, -0.19);

    let round_jacket = |count: u8, patch: &dyn Fn(u8, f32) -> Patch| -> Vec<Patch> {
        (0..count).map(|step| patch(step, f32::from(step) / f32::from(count) * TAU)).collect()
    };
    match pattern {
        HOOPS => HOOP_HEIGHTS
            .into_iter()
            .flat_map(|height| round_jacket(12, &|_, angle| sewn(angle, height, vec2(0.115, 0.045), 0.0)))
            .collect(),
        RACING_STRIPES => round_jacket(4, &|_, angle| sewn(angle, 0.24, vec2(0.075, 0.44), 0.0)),
        SPOTS => round_jacket(12, &|step, angle| {
            let centre = on_jacket(angle, SPOT_HEIGHTS[usize::from(step) % SPOT_HEIGHTS.len()]);
            Patch { model: Model::Ball, transform: transform(SPOT_RADII, Quat::from_rotation_y(angle), centre) }
        }),
        BACKPACK => vec![Patch { model: Model::Ball, transform: transform(PACK_RADII, Quat::IDENTITY, PACK_CENTRE) }],
        ZIGZAG => {
            round_jacket(12, &|step, angle| sewn(angle, 0.15, vec2(0.16, 0.04), -alternating(step) * ZIGZAG_TILT))
        }
        JACKET_CHEQUERS => round_jacket(12, &|step, angle| {
            let height = 0.11 + 0.1 * f32::from(step % 2);
            sewn(angle, height, vec2(0.105, 0.1), 0.0)
        }),
        _ => Vec::new(),
    }
}

/// What is printed on a board, in its own axes. Each shape shows on the base too.
pub(super) fn board(graphic: u8) -> Vec<Patch> {
    const PRINTED_LENGTH: f32 = 1.06;
    const SLANT: f32 = 0.7;

    let along_board = |count: u8, patch: &dyn Fn(u8, f32) -> Patch| -> Vec<Patch> {
        (0..count).map(|step| patch(step, (f32::from(step) / f32::from(count - 1) - 0.5) * PRINTED_LENGTH)).collect()
    };
    match graphic {
        STRIPE => vec![printed(Vec2::ZERO, vec2(0.08, 1.24), 0.0)],
        SPLIT => vec![printed(vec2(0.068, 0.0), vec2(0.136, 1.24), 0.0)],
        BARS => along_board(7, &|_, z| printed(vec2(0.0, z), vec2(0.27, 0.07), 0.0)),
        DIAMONDS => along_board(5, &|_, z| printed(vec2(0.0, z), Vec2::splat(0.15), FRAC_PI_4)),
        CHEVRONS => SIDES
            .into_iter()
            .flat_map(|side| along_board(6, &|_, z| printed(vec2(side * 0.06, z), vec2(0.18, 0.05), side * SLANT)))
            .collect(),
        LIGHTNING => along_board(6, &|step, z| printed(vec2(0.0, z), vec2(0.06, 0.3), alternating(step) * SLANT)),
        BOARD_CHEQUERS => {
            along_board(9, &|step, z| printed(vec2(alternating(step) * 0.067, z), Vec2::splat(0.134), 0.0))
        }
        _ => Vec::new(),
    }
}

/// -1 for an even step, and 1 for an odd one.
fn alternating(step: u8) -> f32 {
    SIDES[usize::from(step % 2)]
}

/// The point of the jacket's cloth that is `angle` round from the chest and `height` up from the hips.
fn on_jacket(angle: f32, height: f32) -> Vec3 {
    const WAIST_RADIUS: f32 = 0.195;
    const WIDER_AT_CHEST: f32 = 0.035;
    const CHEST_HEIGHT: f32 = 0.33;
    const DEPTH_OVER_WIDTH: f32 = 0.76;
    let radius = WAIST_RADIUS + WIDER_AT_CHEST * (height / CHEST_HEIGHT).min(1.0);
    vec3(angle.sin() * radius, height, angle.cos() * radius * DEPTH_OVER_WIDTH)
}

/// A rectangle of some width and height on the jacket, turned in its own plane by `tilt`.
fn sewn(angle: f32, height: f32, size: Vec2, tilt: f32) -> Patch {
    const THICKNESS: f32 = 0.03;
    let turn = Quat::from_rotation_y(angle) * Quat::from_rotation_z(tilt);
    Patch { model: Model::Block, transform: transform(size.extend(THICKNESS), turn, on_jacket(angle, height)) }
}

/// A rectangle through the board. Its centre and its size are given across the board and along it.
fn printed(centre: Vec2, size: Vec2, yaw: f32) -> Patch {
    const THICKNESS: f32 = 0.042;
    const MIDDLE_HEIGHT: f32 = 0.017;
    let size = vec3(size.x, THICKNESS, size.y);
    let centre = vec3(centre.x, MIDDLE_HEIGHT, centre.y);
    Patch { model: Model::Block, transform: transform(size, Quat::from_rotation_y(yaw), centre) }
}

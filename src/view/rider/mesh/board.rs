//! The board and its bindings. The nose is towards `z`, and the base is at height 0.

use super::tube::{Section, Tube, oval, pointing, wrapping};
use super::{Bone, DetailLevel, FigureMesh};
use crate::rider::Paint;
use crate::rider::skeleton::{BINDINGS, Foot};
use glam::{Vec3, vec3};

pub(in crate::rider) const BOARD_HALF_LENGTH: f32 = 0.8;
const HALF_THICKNESS: f32 = 0.015;

/// The toe edge of the base, from the waist to the nose. The rest of the outline mirrors it.
pub(in crate::rider) const BOARD_OUTLINE: [Vec3; 7] = [
    vec3(0.138, 0.0, 0.0),
    vec3(0.146, 0.0, 0.3),
    vec3(0.168, 0.003, 0.56),
    vec3(0.168, 0.022, 0.66),
    vec3(0.14, 0.052, 0.735),
    vec3(0.088, 0.078, 0.782),
    vec3(0.0, 0.09, BOARD_HALF_LENGTH),
];

pub(super) fn build(mesh: &mut FigureMesh) {
    deck(mesh);
    if mesh.level >= DetailLevel::Medium {
        for foot in BINDINGS {
            binding(mesh, foot);
        }
    }
}

/// A tube from the tail to the nose, whose print runs across both the deck and the base.
fn deck(mesh: &mut FigureMesh) {
    let section = |edge: &Vec3, end: f32| {
        let half_thickness = if edge.x > 0.0 { HALF_THICKNESS } else { 0.0 };
        oval(edge.z * end, half_thickness, edge.x).shifted(edge.y + HALF_THICKNESS, 0.0)
    };
    let tail = BOARD_OUTLINE[1..].iter().rev().map(|edge| section(edge, -1.0));
    let sections: Vec<Section> = tail.chain(BOARD_OUTLINE.iter().map(|edge| section(edge, 1.0))).collect();
    let axes = pointing(Vec3::ZERO, Vec3::Z, Vec3::X);
    let tube = Tube::new(Bone::Board, Paint::Deck, 6, &sections);
    Tube { axes, squareness: 0.75, print_offset: BOARD_HALF_LENGTH, ..tube }.build(mesh);
}

/// A curved band of a binding, in the foot's axes.
struct Band {
    centre: Vec3,
    /// What it wraps round.
    axis: Vec3,
    /// The way from there to its middle.
    towards: Vec3,
    radius: f32,
    /// In radians.
    half_angle: f32,
    /// At its middle. It tapers to each end.
    half_width: f32,
}

/// A highback, an ankle strap and a toe strap.
fn binding(mesh: &mut FigureMesh, foot: Foot) {
    const HALF_THICKNESS: f32 = 0.011;
    const END_WIDTH: f32 = 0.4;
    const SHOULDER_WIDTH: f32 = 0.9;
    const BANDS: [Band; 3] = [
        Band {
            centre: vec3(0.0, 0.09, -0.03),
            axis: Vec3::Y,
            towards: Vec3::NEG_Z,
            radius: 0.09,
            half_angle: 1.6,
            half_width: 0.1,
        },
        Band {
            centre: vec3(0.0, 0.075, 0.025),
            axis: vec3(0.0, -0.6, 0.8),
            towards: vec3(0.0, 0.8, 0.6),
            radius: 0.084,
            half_angle: 2.0,
            half_width: 0.032,
        },
        Band {
            centre: vec3(0.0, 0.035, 0.135),
            axis: vec3(0.0, -0.2, 1.0),
            towards: vec3(0.0, 1.0, 0.2),
            radius: 0.08,
            half_angle: 2.0,
            half_width: 0.022,
        },
    ];

    for band in BANDS {
        let widths = [(-1.0, END_WIDTH), (-0.5, SHOULDER_WIDTH), (0.0, 1.0), (0.5, SHOULDER_WIDTH), (1.0, END_WIDTH)];
        let sections = widths
            .map(|(along, width)| oval(along * band.half_angle * band.radius, width * band.half_width, HALF_THICKNESS));
        let axes = foot.joint().transform() * wrapping(band.centre, band.axis, band.towards);
        let tube = Tube::new(Bone::Board, Paint::Binding, 4, &sections);
        Tube { axes, bend_radius: Some(band.radius), squareness: 0.4, ..tube }.build(mesh);
    }
}

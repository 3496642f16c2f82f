//! The face, the helmet and the goggles, round the middle of the head.

use super::tube::{Section, Tube, ellipsoid, oval, round, wrapping};
use super::{Bone, DetailLevel, FigureMesh};
use crate::rider::Paint;
use glam::{Affine3A, Vec3, vec3};

const GOGGLES_CENTRE: Vec3 = vec3(0.0, 0.008, 0.0);

pub(super) fn build(mesh: &mut FigureMesh) {
    helmet(mesh);
    face(mesh);
    if mesh.level >= DetailLevel::Coarse {
        lens(mesh);
    }
    if mesh.level >= DetailLevel::Medium {
        frame_and_strap(mesh);
        smile(mesh);
    }
}

/// It sits tipped back, so that it covers the nape and leaves the face open.
fn helmet(mesh: &mut FigureMesh) {
    const SECTIONS: [Section; 7] = [
        oval(-0.04, 0.13, 0.14).shaded(0.45),
        oval(-0.04, 0.158, 0.17).shaded(0.85),
        oval(0.01, 0.163, 0.174),
        oval(0.07, 0.15, 0.16),
        oval(0.122, 0.113, 0.122),
        oval(0.158, 0.06, 0.066),
        round(0.17, 0.0),
    ];
    const CENTRE: Vec3 = vec3(0.0, 0.022, -0.012);
    const TILT: f32 = -0.5;
    let axes = Affine3A::from_translation(CENTRE) * Affine3A::from_rotation_x(TILT);
    Tube { axes, ..Tube::new(Bone::Head, Paint::Helmet, 12, &SECTIONS) }.build(mesh);
}

fn face(mesh: &mut FigureMesh) {
    const SECTIONS: [Section; 5] = [
        round(-0.165, 0.0).shifted(0.0, 0.035),
        round(-0.14, 0.075).shifted(0.0, 0.028),
        round(-0.075, 0.124).shifted(0.0, 0.012),
        round(0.0, 0.134).shifted(0.0, 0.005),
        round(0.08, 0.11).shaded(0.6),
    ];
    /// The helmet's padding covers the ears and the nape.
    const PADDING_CENTRE: Vec3 = vec3(0.0, -0.05, -0.03);
    const PADDING_RADII: Vec3 = vec3(0.148, 0.115, 0.122);

    Tube::new(Bone::Head, Paint::Skin, 10, &SECTIONS).build(mesh);
    if mesh.level >= DetailLevel::Coarse {
        Tube::new(Bone::Head, Paint::Leather, 8, &ellipsoid(PADDING_RADII)).at(PADDING_CENTRE).build(mesh);
    }
}

fn lens(mesh: &mut FigureMesh) {
    const RADIUS: f32 = 0.152;
    const SECTIONS: [Section; 7] = [
        round(-0.158, 0.0),
        oval(-0.14, 0.038, 0.022),
        oval(-0.075, 0.052, 0.032),
        oval(0.0, 0.043, 0.034).shifted(0.009, 0.0),
        oval(0.075, 0.052, 0.032),
        oval(0.14, 0.038, 0.022),
        round(0.158, 0.0),
    ];
    let tube = Tube::new(Bone::Head, Paint::Lens, 8, &SECTIONS);
    Tube { axes: wrapping(GOGGLES_CENTRE, Vec3::Y, Vec3::Z), bend_radius: Some(RADIUS), ..tube }.build(mesh);
}

fn frame_and_strap(mesh: &mut FigureMesh) {
    const FRAME_RADIUS: f32 = 0.14;
    const FRAME: [Section; 7] = [
        round(-0.168, 0.0),
        oval(-0.15, 0.05, 0.026),
        oval(-0.075, 0.064, 0.026),
        oval(0.0, 0.054, 0.026).shifted(0.01, 0.0),
        oval(0.075, 0.064, 0.026),
        oval(0.15, 0.05, 0.026),
        round(0.168, 0.0),
    ];
    const STRAP: [Section; 4] =
        [oval(-0.024, 0.15, 0.16), oval(-0.022, 0.168, 0.175), oval(0.022, 0.168, 0.175), oval(0.024, 0.15, 0.16)];
    const STRAP_CENTRE: Vec3 = vec3(0.0, 0.012, -0.018);

    let frame = Tube::new(Bone::Head, Paint::Leather, 6, &FRAME);
    let axes = wrapping(GOGGLES_CENTRE, Vec3::Y, Vec3::Z);
    Tube { axes, bend_radius: Some(FRAME_RADIUS), squareness: 0.5, ..frame }.build(mesh);
    Tube::new(Bone::Head, Paint::Leather, 12, &STRAP).at(STRAP_CENTRE).build(mesh);
}

/// With the tip of a nose.
fn smile(mesh: &mut FigureMesh) {
    const NOSE_CENTRE: Vec3 = vec3(0.0, -0.05, 0.138);
    const NOSE_RADII: Vec3 = vec3(0.024, 0.022, 0.026);
    const MOUTH_CENTRE: Vec3 = vec3(0.0, -0.1, 0.014);
    const MOUTH_RADIUS: f32 = 0.111;
    const MOUTH: [Section; 5] = [
        round(-0.052, 0.0).shifted(0.02, 0.014),
        oval(-0.032, 0.009, 0.004).shifted(0.005, 0.005),
        oval(0.0, 0.013, 0.005).shifted(-0.002, 0.0),
        oval(0.032, 0.009, 0.004).shifted(0.005, 0.005),
        round(0.052, 0.0).shifted(0.02, 0.014),
    ];
    Tube::new(Bone::Head, Paint::Skin, 6, &ellipsoid(NOSE_RADII)).at(NOSE_CENTRE).build(mesh);
    let mouth = Tube::new(Bone::Head, Paint::Teeth, 4, &MOUTH);
    Tube { axes: wrapping(MOUTH_CENTRE, Vec3::Y, Vec3::Z), bend_radius: Some(MOUTH_RADIUS), ..mouth }.build(mesh);
}

//! All that is worn from the neck down. The coarser levels of detail take only the even rows of each table.

use super::tube::{Section, Tube, ellipsoid, oval, pointing, round, wrapping};
use super::{Bone, DetailLevel, FigureMesh, Skin};
use crate::math::{Ramp, SIDES};
use crate::rider::Paint;
use crate::rider::bones::{SCARF_LINK, SCARF_LINKS};
use crate::rider::prints::{SLEEVE_ON_PRINT, TORSO_ON_PRINT};
use crate::rider::skeleton::{ARM_BONES, LEG_BONES};
use glam::{Affine3A, Vec3, vec3};

pub(super) fn build(mesh: &mut FigureMesh) {
    jacket(mesh);
    for side in 0..SIDES.len() {
        sleeve(mesh, side);
        trouser_leg(mesh, side);
    }
    if mesh.level == DetailLevel::Distant {
        return;
    }
    seat(mesh);
    hood(mesh);
    scarf(mesh);
    pack(mesh);
    for side in 0..SIDES.len() {
        mitt(mesh, side);
        boot(mesh, side);
    }
}

/// The axes of a tube that runs down a limb.
fn down_limb() -> Affine3A {
    pointing(Vec3::ZERO, Vec3::NEG_Y, Vec3::Z)
}

/// Long and loose, with a hem that flares and rides up on the thighs.
fn jacket(mesh: &mut FigureMesh) {
    const SECTIONS: [Section; 11] = [
        round(-0.06, 0.0).shaded(0.35),
        oval(-0.135, 0.222, 0.182).shaded(0.6).loose(1.0),
        oval(-0.125, 0.247, 0.206).shaded(0.9).loose(1.0),
        oval(-0.04, 0.238, 0.198).loose(0.9),
        oval(0.06, 0.222, 0.184).loose(0.8),
        oval(0.17, 0.224, 0.186).loose(0.7),
        oval(0.28, 0.234, 0.19).loose(0.5),
        oval(0.38, 0.238, 0.178).loose(0.2),
        oval(0.455, 0.21, 0.148),
        oval(0.51, 0.125, 0.11).shaded(0.85),
        round(0.55, 0.06).shaded(0.6),
    ];
    const ON_CHEST: Ramp = Ramp { zero_at: 0.0, one_at: 0.36 };
    const ON_THIGH_BY_HEIGHT: Ramp = Ramp { zero_at: 0.0, one_at: -0.14 };
    const ON_THIGH_BY_FRONT: Ramp = Ramp { zero_at: -0.2, one_at: 0.15 };
    const MOST_ON_THIGH: f32 = 0.35;

    let skin = |point: Vec3| {
        if point.y > 0.0 {
            return Skin::between(Bone::Pelvis, Bone::Chest, ON_CHEST.at(point.y));
        }
        let share = MOST_ON_THIGH * ON_THIGH_BY_HEIGHT.at(point.y) * ON_THIGH_BY_FRONT.at(point.z);
        Skin::between(Bone::Pelvis, Bone::Thigh(usize::from(point.x > 0.0)), share)
    };
    let tube = Tube::new(Bone::Pelvis, Paint::Jacket, 12, &SECTIONS);
    Tube { skin: Some(&skin), squareness: 0.1, print_offset: TORSO_ON_PRINT, ..tube }.build(mesh);
}

fn sleeve(mesh: &mut FigureMesh, side: usize) {
    const SECTIONS: [Section; 9] = [
        round(-0.095, 0.0),
        round(-0.06, 0.072),
        round(0.02, 0.098).loose(0.2),
        round(0.15, 0.092).loose(0.8),
        round(0.28, 0.088).loose(0.8),
        round(0.37, 0.087).loose(1.0),
        round(0.48, 0.082).loose(0.7),
        round(0.53, 0.062).shaded(0.8),
        round(0.56, 0.04).shaded(0.5),
    ];
    const OFF_CHEST: Ramp = Ramp { zero_at: -0.16, one_at: 0.07 };
    const PAST_ELBOW: Ramp = Ramp { zero_at: -0.08, one_at: 0.08 };

    let [upper_arm, _] = ARM_BONES;
    let skin = |point: Vec3| {
        if point.y < upper_arm / 2.0 {
            return Skin::between(Bone::Chest, Bone::UpperArm(side), OFF_CHEST.at(point.y));
        }
        Skin::between(Bone::UpperArm(side), Bone::Forearm(side), PAST_ELBOW.at(point.y - upper_arm))
    };
    let tube = Tube::new(Bone::UpperArm(side), Paint::Jacket, 8, &SECTIONS);
    Tube { axes: down_limb(), skin: Some(&skin), print_offset: SLEEVE_ON_PRINT, ..tube }.build(mesh);
}

fn mitt(mesh: &mut FigureMesh, side: usize) {
    const HAND: [Section; 5] = [
        round(0.23, 0.05),
        oval(0.29, 0.052, 0.06),
        oval(0.36, 0.056, 0.078),
        oval(0.42, 0.044, 0.062),
        round(0.445, 0.0),
    ];
    const THUMB: [Section; 3] = [round(0.0, 0.034), round(0.075, 0.029), round(0.1, 0.0)];
    const THUMB_ROOT: Vec3 = vec3(0.0, -0.3, 0.03);
    const THUMB_DIRECTION: Vec3 = vec3(0.0, -0.7, 1.0);

    let bone = Bone::Forearm(side);
    Tube { axes: down_limb(), ..Tube::new(bone, Paint::Leather, 6, &HAND) }.build(mesh);
    if mesh.level >= DetailLevel::Medium {
        let axes = pointing(THUMB_ROOT, THUMB_DIRECTION, Vec3::X);
        Tube { axes, ..Tube::new(bone, Paint::Leather, 4, &THUMB) }.build(mesh);
    }
}

fn seat(mesh: &mut FigureMesh) {
    const CENTRE: Vec3 = vec3(0.0, -0.09, -0.005);
    let sections = ellipsoid(vec3(0.205, 0.15, 0.165)).map(|section| section.shaded(0.85));
    Tube::new(Bone::Pelvis, Paint::PlainTrousers, 8, &sections).at(CENTRE).build(mesh);
}

/// Baggy, and stacked on the boot.
fn trouser_leg(mesh: &mut FigureMesh, side: usize) {
    const SECTIONS: [Section; 9] = [
        round(-0.04, 0.095).shaded(0.6),
        round(0.08, 0.125).shaded(0.85).loose(0.2),
        round(0.2, 0.128).loose(0.7),
        round(0.3, 0.122).loose(0.7),
        round(0.38, 0.118).loose(0.5),
        round(0.48, 0.114).loose(1.0),
        round(0.64, 0.118).loose(1.0),
        round(0.73, 0.112).shaded(0.9).loose(0.6),
        round(0.78, 0.072).shaded(0.6),
    ];
    const OFF_PELVIS: Ramp = Ramp { zero_at: -0.16, one_at: 0.12 };
    const PAST_KNEE: Ramp = Ramp { zero_at: -0.11, one_at: 0.11 };
    const ON_BOOT: Ramp = Ramp { zero_at: 0.6, one_at: 0.85 };

    let [thigh, _] = LEG_BONES;
    let skin = |point: Vec3| {
        if point.y < thigh / 2.0 {
            Skin::between(Bone::Pelvis, Bone::Thigh(side), OFF_PELVIS.at(point.y))
        } else if point.y < ON_BOOT.zero_at {
            Skin::between(Bone::Thigh(side), Bone::Shin(side), PAST_KNEE.at(point.y - thigh))
        } else {
            Skin::between(Bone::Shin(side), Bone::Foot(side), ON_BOOT.at(point.y))
        }
    };
    let tube = Tube::new(Bone::Thigh(side), Paint::Trousers, 8, &SECTIONS);
    Tube { axes: down_limb(), skin: Some(&skin), ..tube }.build(mesh);
}

/// From the heel to the toe.
fn boot(mesh: &mut FigureMesh, side: usize) {
    const SECTIONS: [Section; 7] = [
        round(-0.105, 0.0).shifted(0.0, 0.09),
        oval(-0.09, 0.06, 0.095).shifted(0.0, 0.1),
        oval(-0.02, 0.076, 0.11).shifted(0.0, 0.11),
        oval(0.06, 0.076, 0.078).shifted(0.0, 0.078),
        oval(0.13, 0.074, 0.056).shifted(0.0, 0.056),
        oval(0.18, 0.056, 0.044).shifted(0.0, 0.05),
        round(0.198, 0.0).shifted(0.0, 0.045),
    ];
    let tube = Tube::new(Bone::Foot(side), Paint::Leather, 6, &SECTIONS);
    Tube { axes: pointing(Vec3::ZERO, Vec3::Z, Vec3::Y), squareness: 0.3, ..tube }.build(mesh);
}

/// Down, and lying round the back of the neck.
fn hood(mesh: &mut FigureMesh) {
    const CENTRE: Vec3 = vec3(0.0, 0.28, 0.0);
    const RADIUS: f32 = 0.13;
    const SECTIONS: [Section; 7] = [
        round(-0.3, 0.0),
        oval(-0.22, 0.05, 0.036).shifted(0.01, 0.0).shaded(0.85),
        oval(-0.11, 0.08, 0.06).shifted(-0.01, 0.03).shaded(0.9).loose(0.6),
        oval(0.0, 0.105, 0.078).shifted(-0.03, 0.05).shaded(0.9).loose(1.0),
        oval(0.11, 0.08, 0.06).shifted(-0.01, 0.03).shaded(0.9).loose(0.6),
        oval(0.22, 0.05, 0.036).shifted(0.01, 0.0).shaded(0.85),
        round(0.3, 0.0),
    ];
    let tube = Tube::new(Bone::Chest, Paint::PlainJacket, 6, &SECTIONS);
    Tube { axes: wrapping(CENTRE, Vec3::Y, Vec3::NEG_Z), bend_radius: Some(RADIUS), ..tube }.build(mesh);
}

/// A roll round the neck, and a tail on a chain of bones.
fn scarf(mesh: &mut FigureMesh) {
    const ROLL: [Section; 5] = [
        round(0.26, 0.1).shaded(0.7),
        round(0.295, 0.126).shaded(0.9),
        round(0.335, 0.126),
        round(0.375, 0.112).shaded(0.95),
        round(0.39, 0.07).shaded(0.7),
    ];
    const ROLL_FORWARD: f32 = 0.012;
    const TAIL: [Section; 7] = [
        oval(-0.02, 0.035, 0.024),
        oval(0.1, 0.042, 0.024).shaded(0.9),
        oval(0.22, 0.046, 0.022).loose(0.3),
        oval(0.34, 0.048, 0.02).loose(0.5),
        oval(0.46, 0.05, 0.018).loose(0.7),
        oval(0.57, 0.052, 0.016).shaded(0.75).loose(1.0),
        oval(0.6, 0.04, 0.001).shaded(0.7).loose(1.0),
    ];

    Tube::new(Bone::Chest, Paint::Scarf, 8, &ROLL).at(Vec3::Z * ROLL_FORWARD).build(mesh);
    let skin = |point: Vec3| {
        let links = (point.y / SCARF_LINK - 0.5).clamp(0.0, (SCARF_LINKS - 1) as f32);
        let link = (links as usize).min(SCARF_LINKS - 2);
        Skin::between(Bone::Scarf(link), Bone::Scarf(link + 1), links - link as f32)
    };
    Tube { axes: down_limb(), skin: Some(&skin), ..Tube::new(Bone::Scarf(0), Paint::Scarf, 4, &TAIL) }.build(mesh);
}

fn pack(mesh: &mut FigureMesh) {
    const SECTIONS: [Section; 7] = [
        round(-0.17, 0.0).shaded(0.6),
        oval(-0.16, 0.12, 0.07).shaded(0.7),
        oval(-0.11, 0.155, 0.1).shaded(0.85),
        oval(0.0, 0.155, 0.1),
        oval(0.12, 0.14, 0.085),
        oval(0.19, 0.1, 0.06),
        round(0.21, 0.0),
    ];
    const CENTRE: Vec3 = vec3(0.0, 0.01, -0.235);
    Tube { squareness: 0.3, ..Tube::new(Bone::Chest, Paint::Pack, 6, &SECTIONS).at(CENTRE) }.build(mesh);
}

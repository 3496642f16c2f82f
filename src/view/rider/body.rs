//! Hangs the rigid models of a body and its clothes on a skeleton. Lengths are in metres.

use super::skeleton::{Foot, Skeleton};
use super::{Figure, accessories, gadgets, patterns};
use crate::math::{SIDES, transform};
use crate::models::{Model, span};
use crate::palette::DARK_STEEL;
use crate::scene::DrawList;
use glam::{Affine3A, Quat, Vec3};
use powderline_sim::LookPart;

pub(super) fn queue(figure: &Figure, list: &mut DrawList, mut skeleton: Skeleton) {
    queue_trunk(figure, list, &skeleton);
    gadgets::queue(figure, list, &skeleton);
    accessories::hold_megaphone(figure, list, &mut skeleton);
    for (side, (foot, hand)) in SIDES.into_iter().zip(skeleton.feet.into_iter().zip(skeleton.hands)) {
        queue_leg(figure, list, &skeleton, side, foot);
        queue_arm(figure, list, &skeleton, side, hand);
    }
    if let Some(look) = figure.look
        && figure.is_near(list)
    {
        for patch in patterns::jacket(look.get(LookPart::Pattern)) {
            figure.queue_part(list, patch.model, skeleton.torso_transform() * patch.transform, figure.outfit.trim);
        }
        accessories::queue_crest(figure, list, &skeleton, look.get(LookPart::Crest));
        accessories::queue_scarf(figure, list, &skeleton);
    }
}

/// The torso, the head and the seat of the trousers.
fn queue_trunk(figure: &Figure, list: &mut DrawList, skeleton: &Skeleton) {
    const HEAD_SCALE: f32 = 1.12;
    const SEAT_UNDER_HIPS: f32 = 0.04;
    const SEAT_RADII: Vec3 = Vec3::new(0.19, 0.14, 0.145);
    const TORSO_SHADOW_RADIUS: f32 = 0.24;
    const HEAD_SHADOW_RADIUS: f32 = 0.17;

    let head = skeleton.head_centre();
    let seat = Affine3A::from_mat3_translation(skeleton.chest, skeleton.hips - skeleton.spine() * SEAT_UNDER_HIPS);
    figure.queue_part(list, Model::Torso, skeleton.torso_transform(), figure.outfit.jacket);
    figure.queue_part(list, Model::Head, transform(Vec3::splat(HEAD_SCALE), skeleton.head, head), figure.outfit.trim);
    figure.queue_part(list, Model::Ball, seat * Affine3A::from_scale(SEAT_RADII), figure.outfit.trousers);
    figure.queue_shadow(list, skeleton.hips, skeleton.neck(), TORSO_SHADOW_RADIUS);
    figure.queue_shadow(list, head, head, HEAD_SHADOW_RADIUS);
}

fn queue_leg(figure: &Figure, list: &mut DrawList, skeleton: &Skeleton, side: f32, foot: Foot) {
    const THIGH_RADIUS: f32 = 0.118;
    const SHIN_RADIUS: f32 = 0.102;

    let leg = skeleton.leg(side, foot);
    queue_bone(figure, list, leg.root, leg.joint, THIGH_RADIUS, figure.outfit.trousers);
    queue_bone(figure, list, leg.joint, leg.end, SHIN_RADIUS, figure.outfit.trousers);
    if figure.is_near(list) {
        let boot = Affine3A::from_rotation_translation(Quat::from_rotation_y(foot.yaw), foot.sole);
        figure.queue_part(list, Model::Boot, boot, figure.outfit.trim);
    }
}

fn queue_arm(figure: &Figure, list: &mut DrawList, skeleton: &Skeleton, side: f32, hand: Vec3) {
    const UPPER_ARM_RADIUS: f32 = 0.08;
    const FOREARM_RADIUS: f32 = 0.068;
    const GLOVE_RADIUS: f32 = 0.066;
    /// As a share of the forearm.
    const GLOVE_PAST_WRIST: f32 = 0.2;

    let raglan = figure.look.is_some_and(|look| look.get(LookPart::Pattern) == patterns::RAGLAN);
    let sleeve = if raglan { figure.outfit.trim } else { figure.outfit.jacket };
    let arm = skeleton.arm(side, hand);
    queue_bone(figure, list, arm.root, arm.joint, UPPER_ARM_RADIUS, sleeve);
    queue_bone(figure, list, arm.joint, arm.end, FOREARM_RADIUS, sleeve);
    if figure.is_near(list) {
        figure.queue_ball(list, arm.end + (arm.end - arm.joint) * GLOVE_PAST_WRIST, GLOVE_RADIUS, DARK_STEEL);
    }
}

fn queue_bone(figure: &Figure, list: &mut DrawList, a: Vec3, b: Vec3, radius: f32, colour: Vec3) {
    figure.queue_part(list, Model::Limb, span(a, b, radius), colour);
    figure.queue_shadow(list, a, b, radius);
}

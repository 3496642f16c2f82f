//! One person in one frame: where they stand, what they wear, and how their parts and shadows reach the draw list.

use super::gadgets::Equipment;
use super::skeleton::Skeleton;
use super::{Pose, body, patterns};
use crate::math::{Ramp, transform};
use crate::models::{Model, span};
use crate::palette::{Outfit, STEEL};
use crate::scene::DrawList;
use glam::{Affine3A, DVec3, Mat3, Quat, Vec3};
use powderline_sim::{Look, LookPart};

/// A person, standing somewhere. Its methods take points in its own axes, whose origin is between the feet.
pub(crate) struct Figure {
    pub(super) position: DVec3,
    /// From its own axes to the world's.
    pub(super) attitude: Quat,
    pub(super) outfit: Outfit,
    /// A racer's crest and patterns, so that racers differ by more than colour. A racer also has a scarf.
    pub(super) look: Option<Look>,
    /// The air's velocity past them, in which the scarf streams.
    pub(super) wind: Vec3,
    /// The clock of what flutters and spins.
    pub(super) seconds: f32,
    pub(super) opacity: f32,
    pub(super) equipment: Equipment,
}

impl Figure {
    /// A bystander.
    pub fn new(position: DVec3, attitude: Quat, outfit: Outfit) -> Self {
        let equipment = Equipment::default();
        Self { position, attitude, outfit, look: None, wind: Vec3::ZERO, seconds: 0.0, opacity: 1.0, equipment }
    }

    pub fn queue_on_board(&self, list: &mut DrawList, pose: &Pose) {
        const SHADOW_HALF_LENGTH: f32 = 0.7;
        const SHADOW_RADIUS: f32 = 0.17;

        self.queue_part(list, Model::Board, Affine3A::IDENTITY, self.outfit.deck);
        if let Some(look) = self.look
            && self.is_near(list)
        {
            for patch in patterns::board(look.get(LookPart::Graphic)) {
                self.queue_part(list, patch.model, patch.transform, self.outfit.trim);
            }
        }
        self.queue_shadow(list, Vec3::Z * -SHADOW_HALF_LENGTH, Vec3::Z * SHADOW_HALF_LENGTH, SHADOW_RADIUS);
        body::queue(self, list, Skeleton::on_board(pose));
    }

    /// With a pack and poles, at some `phase` of their stride unless they are resting.
    pub fn queue_hiking(&self, list: &mut DrawList, phase: Option<f32>) {
        /// The mountain's mean drop per metre.
        const GRADE: f32 = 0.42;
        const PACK_RADII: Vec3 = Vec3::new(0.2, 0.32, 0.16);
        const PACK_ON_TORSO: Vec3 = Vec3::new(0.0, 0.32, -0.25);
        const POLE: Vec3 = Vec3::new(0.0, -1.25, 0.1);
        const POLE_RADIUS: f32 = 0.015;

        let skeleton = Skeleton::walking(phase, -GRADE * (self.attitude * Vec3::Z).z);
        let Skeleton { hips, chest, hands, .. } = skeleton;
        body::queue(self, list, skeleton);
        let pack =
            Affine3A::from_mat3_translation(chest * Mat3::from_diagonal(PACK_RADII), hips + chest * PACK_ON_TORSO);
        self.queue_part(list, Model::Ball, pack, self.outfit.trim);
        for hand in hands {
            self.queue_part(list, Model::Rod, span(hand, hand + POLE, POLE_RADIUS), STEEL);
        }
    }

    /// Whether the small parts are worth drawing. Further off, each would be a pixel or two.
    pub(super) fn is_near(&self, list: &DrawList) -> bool {
        const SHARE_OF_FINE_DETAIL: f32 = 0.6;
        list.camera.relative(self.position).length() < list.quality.detail().fine_detail_distance * SHARE_OF_FINE_DETAIL
    }

    pub(super) fn queue_part(&self, list: &mut DrawList, model: Model, local: Affine3A, colour: Vec3) {
        /// A rival dissolves within these many metres of the eye, as a tree does.
        const NEAR_FADE: Ramp = Ramp { zero_at: 2.6, one_at: 4.2 };
        let origin = list.camera.relative(self.position);
        let opacity = self.opacity.min(NEAR_FADE.at(origin.length()));
        list.models.queue_dithered(
            model,
            Affine3A::from_rotation_translation(self.attitude, origin) * local,
            colour,
            opacity,
        );
    }

    pub(super) fn queue_ball(&self, list: &mut DrawList, centre: Vec3, radius: f32, colour: Vec3) {
        self.queue_part(list, Model::Ball, transform(Vec3::splat(radius), Quat::IDENTITY, centre), colour);
    }

    /// The blob shadow of a bone. Shadows blend towards the colour of shade, so overlapping ones do not darken.
    pub(super) fn queue_shadow(&self, list: &mut DrawList, a: Vec3, b: Vec3, radius: f32) {
        const FADE: Ramp = Ramp { zero_at: 110.0, one_at: 70.0 };
        const OPACITY: f32 = 0.9;
        const HARDNESS: f32 = 2.6;
        // The ellipse is larger than the bone, since its edge is soft.
        const HALF_LENGTH_PER_LENGTH: f32 = 0.62;
        const HALF_LENGTH_PER_RADIUS: f32 = 2.1;
        const HALF_WIDTH_PER_RADIUS: f32 = 1.55;

        let opacity = FADE.at(list.camera.relative(self.position).length()) * OPACITY * self.opacity;
        if opacity == 0.0 {
            return;
        }
        let [a, b] = [a, b].map(|point| list.shadow_of(self.position + (self.attitude * point).as_dvec3()));
        let towards_sun = list.daylight.sun.reject_from(list.slope_normal).normalize();
        let direction = (b - a).try_normalize().unwrap_or(towards_sun);
        let along = (b - a) * HALF_LENGTH_PER_LENGTH + direction * radius * HALF_LENGTH_PER_RADIUS;
        let across = direction.cross(list.slope_normal) * radius * HALF_WIDTH_PER_RADIUS;
        list.blended.queue_ellipse((a + b) / 2.0, along, across, list.daylight.shade.extend(opacity), HARDNESS);
    }
}

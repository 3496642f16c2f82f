//! One person in one frame: where they stand, what they wear, and how they and their shadow reach the draw list.

use super::bones::{self, BLOWN_BY_WIND, Breeze};
use super::gadgets::{self, Equipment};
use super::paints::{self, Activity};
use super::skeleton::Skeleton;
use super::{DetailLevel, Pose};
use crate::batches::SkinnedFigure;
use crate::math::{Ramp, SIDES, map_position};
use crate::models::{Model, span};
use crate::palette::{Outfit, STEEL};
use crate::scene::DrawList;
use glam::{Affine3A, DVec3, Quat, Vec3};
use powderline_sim::{Look, Surface};
use std::f32::consts::TAU;

/// By metres from the eye: anybody dissolves before the lens cuts into them.
pub(super) const FADE_AT_LENS: Ramp = Ramp { zero_at: 0.7, one_at: 1.3 };
/// And one who is not being watched does so before they hide the one who is.
const FADE_IN_FOREGROUND: Ramp = Ramp { zero_at: 1.9, one_at: 3.2 };

/// A person, standing somewhere. Its methods take points in its own axes, whose origin is between the feet.
pub(crate) struct Figure {
    pub(super) position: DVec3,
    /// From its own axes to the world's.
    pub(super) attitude: Quat,
    pub(super) outfit: Outfit,
    /// A racer's crest and patterns, so that racers differ by more than colour. A racer also has a scarf.
    pub(super) look: Option<Look>,
    /// The air's velocity past them, in which cloth flutters.
    pub(super) wind: Vec3,
    /// The clock of what flutters and spins.
    pub(super) seconds: f32,
    pub(super) opacity: f32,
    pub(super) near_fade: Ramp,
    pub(super) equipment: Equipment,
}

impl Figure {
    /// A bystander.
    pub fn new(position: DVec3, attitude: Quat, outfit: Outfit) -> Self {
        Self {
            position,
            attitude,
            outfit,
            look: None,
            wind: Vec3::ZERO,
            seconds: 0.0,
            opacity: 1.0,
            near_fade: FADE_IN_FOREGROUND,
            equipment: Equipment::default(),
        }
    }

    pub fn queue_on_board(&self, list: &mut DrawList, pose: &Pose) {
        self.queue_riding(list, Skeleton::on_board(pose, Vec3::Y));
    }

    /// With a pack and poles, at some `phase` of their stride unless they are resting.
    pub fn queue_hiking(&self, list: &mut DrawList, phase: Option<f32>) {
        /// The mountain's mean drop per metre.
        const GRADE: f32 = 0.42;
        const POLE: Vec3 = Vec3::new(0.0, -1.25, 0.1);
        const POLE_RADIUS: f32 = 0.015;

        let skeleton = Skeleton::walking(phase, -GRADE * (self.attitude * Vec3::Z).z);
        self.queue_body(list, &skeleton, Activity::Hiking);
        for hand in skeleton.hands {
            self.queue_part(list, Model::Rod, span(hand, hand + POLE, POLE_RADIUS), STEEL);
        }
    }

    pub(super) fn queue_riding(&self, list: &mut DrawList, mut skeleton: Skeleton) {
        const SHADOW_HALF_LENGTH: f32 = 0.6;
        const SHADOW_RADIUS: f32 = 0.15;

        gadgets::queue(self, list, &skeleton);
        gadgets::hold_megaphone(self, list, &mut skeleton);
        self.queue_shadow(list, Vec3::Z * -SHADOW_HALF_LENGTH, Vec3::Z * SHADOW_HALF_LENGTH, SHADOW_RADIUS);
        self.queue_body(list, &skeleton, Activity::Riding);
    }

    /// A rigid model that they carry.
    pub(super) fn queue_part(&self, list: &mut DrawList, model: Model, local: Affine3A, colour: Vec3) {
        let to_eye = Affine3A::from_rotation_translation(self.attitude, list.camera.relative(self.position));
        let opacity = self.shown_opacity(list);
        list.models.queue_dithered(model, to_eye * local, colour, opacity);
    }

    fn queue_body(&self, list: &mut DrawList, skeleton: &Skeleton, activity: Activity) {
        const FLUTTER_RADIANS_PER_SECOND: f32 = 44.0;
        /// A sphere of this many metres round the hips holds all of them.
        const CULLING_RADIUS: f32 = 1.6;

        let level = self.detail_level(list);
        self.queue_body_shadow(list, skeleton, level);
        let origin = list.camera.relative(self.position);
        let opacity = self.shown_opacity(list);
        if opacity > 0.0 && list.camera.sees_sphere(origin + self.attitude * skeleton.pelvis.position, CULLING_RADIUS) {
            list.figures.queue(&SkinnedFigure {
                origin,
                bones: bones::skinning(skeleton, self.attitude, Breeze { wind: self.wind, seconds: self.seconds }),
                finishes: paints::finishes(&self.outfit, self.look, activity),
                level,
                opacity,
                wind: self.wind.normalize_or_zero() * BLOWN_BY_WIND.at(self.wind.length()),
                flutter_phase: self.seconds * FLUTTER_RADIANS_PER_SECOND % TAU,
            });
        }
    }

    fn shown_opacity(&self, list: &DrawList) -> f32 {
        /// Metres from the origin up to the middle of the body.
        const MIDDLE: f32 = 0.8;
        let middle = list.camera.relative(self.position) + self.attitude * Vec3::Y * MIDDLE;
        self.opacity.min(self.near_fade.at(middle.length()))
    }

    /// By the share of the picture's height that they fill, so that a long lens gets the finest too.
    fn detail_level(&self, list: &DrawList) -> DetailLevel {
        const HALF_HEIGHT: f32 = 0.9;
        const MOST_SCALE: f32 = 3.5;
        /// The least share for each level on low quality, from the finest.
        const LEVELS: [(f32, DetailLevel); 3] =
            [(0.5, DetailLevel::Fine), (0.19, DetailLevel::Medium), (0.06, DetailLevel::Coarse)];

        let magnification = list.camera.view_projection.row(1).truncate().length();
        let share = HALF_HEIGHT * magnification / list.camera.relative(self.position).length();
        let scaled = share * list.quality.detail().model_lod_scale.min(MOST_SCALE);
        LEVELS.into_iter().find(|&(least, _)| scaled >= least).map_or(DetailLevel::Distant, |(_, level)| level)
    }

    /// The smaller they are in the picture, the fewer blobs it has.
    fn queue_body_shadow(&self, list: &mut DrawList, skeleton: &Skeleton, level: DetailLevel) {
        // Radii, in metres.
        const TORSO: f32 = 0.22;
        const HEAD: f32 = 0.15;
        const LEG: f32 = 0.115;
        const ARM: f32 = 0.08;

        if level == DetailLevel::Distant {
            return self.queue_shadow(list, Vec3::ZERO, skeleton.neck(), TORSO);
        }
        self.queue_shadow(list, skeleton.pelvis.position, skeleton.neck(), TORSO);
        self.queue_shadow(list, skeleton.head.position, skeleton.head.position, HEAD);
        for side in 0..SIDES.len() {
            if level == DetailLevel::Coarse {
                let leg = skeleton.leg(side);
                self.queue_shadow(list, leg.upper.position, leg.end, LEG);
                continue;
            }
            for (limb, radius) in [(skeleton.leg(side), LEG), (skeleton.arm(side), ARM)] {
                self.queue_shadow(list, limb.upper.position, limb.lower.position, radius);
                self.queue_shadow(list, limb.lower.position, limb.end, radius);
            }
        }
    }

    /// The blob shadow of a bone. Shadows blend towards the colour of shade, so overlapping ones do not darken.
    fn queue_shadow(&self, list: &mut DrawList, a: Vec3, b: Vec3, radius: f32) {
        const FADE: Ramp = Ramp { zero_at: 110.0, one_at: 70.0 };
        const OPACITY: f32 = 0.95;
        const HARDNESS: f32 = 3.2;
        // The ellipse is larger than the bone, since its edge is soft.
        const HALF_LENGTH_PER_LENGTH: f32 = 0.6;
        const HALF_LENGTH_PER_RADIUS: f32 = 1.8;
        const HALF_WIDTH_PER_RADIUS: f32 = 1.35;

        let opacity = FADE.at(list.camera.relative(self.position).length()) * OPACITY * self.opacity;
        if opacity == 0.0 {
            return;
        }
        let [a, b] = [a, b].map(|point| list.shadow_of(self.position + (self.attitude * point).as_dvec3()));
        let colour = shadow_colour(list, (a + b) / 2.0);
        let towards_sun = list.daylight.sun.reject_from(list.slope_normal).normalize();
        let direction = (b - a).try_normalize().unwrap_or(towards_sun);
        let along = (b - a) * HALF_LENGTH_PER_LENGTH + direction * radius * HALF_LENGTH_PER_RADIUS;
        let across = direction.cross(list.slope_normal) * radius * HALF_WIDTH_PER_RADIUS;
        list.blended.queue_ellipse((a + b) / 2.0, along, across, colour.extend(opacity), HARDNESS);
    }
}

/// A little darker than the snow's own shade, so that it still shows under trees. Ice is darker than snow.
fn shadow_colour(list: &DrawList, point: Vec3) -> Vec3 {
    const ON_SNOW: f32 = 0.92;
    const ON_ICE: f32 = 0.6;
    let surface = list.ground.patch(map_position(list.camera.eye + point.as_dvec3())).surface();
    list.daylight.snow_shade() * if surface == Surface::Ice { ON_ICE } else { ON_SNOW }
}

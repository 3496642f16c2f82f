//! The kickers, rails and pines on a course's lane. Their models are the mountain's.

use super::cross_section::CrossSection;
use super::horizon_drop::LEVEL_DISTANCE;
use crate::Quality;
use crate::camera::dissolve;
use crate::math::{CosmeticRng, map_position, real, smoothstep, world_position};
use crate::models::{self, Model, Tree};
use crate::mountain::park;
use crate::scene::DrawList;
use glam::{Affine3A, DVec3, Quat, Vec3};
use powderline_sim::course::Kicker;
use powderline_sim::mountain::kicker;
use powderline_sim::{Area, Course, FeatureKind, Fx, Ground, Obstacle, ObstacleKind};
use std::f32::consts::TAU;

/// No part of a kicker is further than this many metres from its foot.
const KICKER_REACH: f32 = 12.0;

/// Queues those that are near enough not to have sunk behind the skyline.
pub(super) fn queue(list: &mut DrawList, course: &Course, rider: DVec3) {
    let camera = list.camera;
    let is_seen = |middle: DVec3, radius: f32| {
        let middle = camera.relative(middle);
        middle.length() < LEVEL_DISTANCE && camera.sees_sphere(middle, radius)
    };
    for kicker in course.kickers() {
        if is_seen(world_position(course.station(kicker.progress).above(kicker.offset, Fx::ZERO)), KICKER_REACH) {
            queue_kicker(list, course, kicker);
        }
    }
    let area = around(camera.eye, LEVEL_DISTANCE);
    course.features(area, &mut |feature| {
        let [start, end] = [feature.start, feature.end].map(world_position);
        if !is_seen(start.midpoint(end), start.distance(end) as f32) {
            return;
        }
        if feature.kind == FeatureKind::Kicker {
            park::queue_kicker_flags(list, feature);
        } else {
            park::queue_rail(list, feature);
        }
    });
    for pine in pines(course, area) {
        if is_seen(world_position(pine.foot), real(pine.height)) {
            queue_pine(list, &pine, camera.relative(rider));
        }
    }
}

/// The square on the map that reaches `metres` to each side of a point.
pub(super) fn around(middle: DVec3, metres: f32) -> Area {
    let reach = DVec3::splat(metres.into());
    Area::spanning(map_position(middle - reach), map_position(middle + reach))
}

/// The pines that stand on the lane in an area.
pub(super) fn pines(course: &Course, area: Area) -> Vec<Obstacle> {
    let mut pines = Vec::new();
    course.obstacles(area, 0, &mut |obstacle| {
        if obstacle.kind == ObstacleKind::Pine {
            pines.push(*obstacle);
        }
    });
    pines
}

/// The model is stretched from the foot to the lip that are ridden, and up to the kicker's own height.
fn queue_kicker(list: &mut DrawList, course: &Course, kicker: &Kicker) {
    let section = |along: Fx| CrossSection::new(course, real(kicker.progress + along), list.camera.eye);
    let [foot, under_lip] = [Fx::ZERO, kicker::LENGTH].map(|along| section(along).at(real(kicker.offset)));
    let across = section(kicker::LENGTH / 2).across_snow();
    let up = Vec3::Y * real(kicker.size.height()) / real(kicker::HEIGHT);
    let along = (under_lip - foot) / real(kicker::LENGTH);
    let placed = Affine3A::from_cols(across.into(), up.into(), along.into(), foot.into());
    list.models.queue(Model::Kicker, placed, Vec3::ONE);
}

/// It grows out of the snow in the distance, and dissolves where it would hide the `rider`.
fn queue_pine(list: &mut DrawList, pine: &Obstacle, rider: Vec3) {
    /// It is full-grown by this share of the distance at which it first shows.
    const GROWN_BY: f32 = 0.8;
    /// Only within this many metres of the eye can it be in the way.
    const DISSOLVES_WITHIN: f32 = 20.0;
    const DEAD_TREES: f32 = 0.0;

    let mut rng = CosmeticRng::new(pine.look.into());
    let tree = Tree::random(&mut rng, DEAD_TREES);
    let turn = Quat::from_rotation_y(rng.within(0.0..TAU));
    let foot = list.camera.relative(world_position(pine.foot));
    let distance = foot.length();
    let grown = smoothstep(distance, LEVEL_DISTANCE, LEVEL_DISTANCE * GROWN_BY);
    let [radius, height] = [pine.radius, pine.height].map(|metres| real(metres) * grown);
    let is_detailed = distance < list.quality.detail().simple_pine_distance && list.quality != Quality::Low;
    let opacity = if distance < DISSOLVES_WITHIN { dissolve::opacity(foot, radius, height, rider) } else { 1.0 };
    let placed = models::pine_transform(foot, radius, height, turn);
    list.models.queue_dithered(tree.model(is_detailed), placed, models::random_tint(&mut rng), opacity);
}

//! The gondola lifts: their terminals, towers, ropes and cabins.

use crate::camera::Camera;
use crate::math::{Ramp, SIDES, fixed, precise, radians, real, world_position};
use crate::models::Model;
use crate::palette::{DARK_STEEL, GOLD, SIGNAL, STEEL};
use crate::scene::DrawList;
use glam::{Affine3A, Quat, Vec3};
use powderline_sim::mountain::{Lift, Terrain};
use powderline_sim::{Fx, Obstacle, ObstacleKind};
use std::ops::Range;

/// The metres down the run from the eye within which a lift's parts are drawn. The haze hides them by the end.
const DRAWN: Range<f64> = -130.0..1500.0;
/// The lift that is nearest to each of these many metres down the run is drawn.
const SOUGHT_AT: [f64; 2] = [-80.0, DRAWN.end];

pub(super) fn queue(list: &mut DrawList, terrain: &Terrain, clock: f64) {
    let [near, far] = SOUGHT_AT.map(|ahead| Lift::near(terrain, fixed(list.camera.eye.z + ahead)));
    queue_lift(list, terrain, &near, clock);
    if far != near {
        queue_lift(list, terrain, &far, clock);
    }
}

fn queue_lift(list: &mut DrawList, terrain: &Terrain, lift: &Lift, clock: f64) {
    let camera = list.camera;
    for structure in lift.structures(terrain).filter(|structure| is_drawn(camera, structure.foot.z)) {
        let foot = camera.relative(world_position(structure.foot));
        if structure.kind == ObstacleKind::Terminal {
            list.models.queue(Model::Terminal, Affine3A::from_translation(foot), Vec3::ONE);
        } else {
            queue_tower(list, &structure, foot);
        }
    }
    queue_ropes(list, terrain, lift);
    queue_cabins(list, terrain, lift, clock);
}

fn is_drawn(camera: &Camera, depth: Fx) -> bool {
    DRAWN.contains(&(precise(depth) - camera.eye.z))
}

/// A mast, with padding round its foot.
fn queue_tower(list: &mut DrawList, tower: &Obstacle, foot: Vec3) {
    // In metres.
    const MAST_SUNK: f32 = 3.0;
    const MAST_UNDER_HEAD: f32 = 0.5;
    const PADDING_HEIGHT: f32 = 2.2;
    /// As a share of the padding's radius.
    const MAST_RADIUS: f32 = 0.75;

    let head = foot + Vec3::Y * real(tower.height);
    let radius = real(tower.radius);
    list.models.queue_rod(foot - Vec3::Y * MAST_SUNK, head - Vec3::Y * MAST_UNDER_HEAD, radius * MAST_RADIUS, STEEL);
    list.models.queue_rod(foot - Vec3::Y, foot + Vec3::Y * PADDING_HEIGHT, radius, SIGNAL);
    list.models.queue(Model::TowerHead, Affine3A::from_translation(head), Vec3::ONE);
}

/// A rope is thicker with distance, so that it stays a line rather than breaking into dots; then it thins away.
fn queue_ropes(list: &mut DrawList, terrain: &Terrain, lift: &Lift) {
    const PIECES_PER_SPAN: i32 = 4;
    const RADIUS: f32 = 0.05;
    const RADIUS_PER_METRE_AWAY: f32 = 0.000_55;
    const THINNING: Ramp = Ramp { zero_at: 650.0, one_at: 400.0 };
    const PALING: Ramp = Ramp { zero_at: 60.0, one_at: 400.0 };

    let pieces = lift.spans() * PIECES_PER_SPAN;
    let points: Vec<Vec3> = (0..=pieces)
        .map(|piece| lift.from + (lift.to - lift.from) * piece / pieces)
        .filter(|&depth| is_drawn(list.camera, depth))
        .map(|depth| list.camera.relative(world_position(lift.rope(terrain, depth))))
        .collect();
    for ends in points.windows(2) {
        let distance = ends[0].length();
        let radius = (RADIUS + distance * RADIUS_PER_METRE_AWAY) * THINNING.at(distance);
        if radius <= 0.0 {
            continue;
        }
        for side in SIDES {
            let aside = Vec3::X * side * real(Lift::WHEEL);
            list.models.queue_rod(
                ends[0] + aside,
                ends[1] + aside,
                radius,
                DARK_STEEL.lerp(STEEL, PALING.at(distance)),
            );
        }
    }
}

fn queue_cabins(list: &mut DrawList, terrain: &Terrain, lift: &Lift, clock: f64) {
    const SWAY_ANGLE: f32 = 0.035;
    const SWAY_TICKS_PER_RADIAN: f64 = 45.0;
    const SWAY_PHASE_PER_CABIN: f64 = 1.7;
    const ONE_GOLD_IN: usize = 4;

    let camera = list.camera;
    for (index, cabin) in lift.cabins(fixed(clock)).enumerate().filter(|(_, cabin)| is_drawn(camera, cabin.grip.z)) {
        let grip = camera.relative(world_position(cabin.grip.at_height(lift.rope(terrain, cabin.grip.z).y)));
        let phase = clock / SWAY_TICKS_PER_RADIAN + index as f64 * SWAY_PHASE_PER_CABIN;
        let turn =
            Quat::from_rotation_y(radians(cabin.heading)) * Quat::from_rotation_z(phase.sin() as f32 * SWAY_ANGLE);
        let colour = if index % ONE_GOLD_IN == 0 { GOLD } else { SIGNAL };
        list.models.queue(Model::Cabin, Affine3A::from_rotation_translation(turn, grip), colour);
    }
}

//! The people on the mountain who are not racing: those who have stopped, and hikers.

use crate::math::{CosmeticRng, ticks_to_seconds, world_position};
use crate::palette::{BYSTANDERS, Outfit};
use crate::rider::{Figure, Pose};
use crate::scene::DrawList;
use glam::{DVec3, Quat};
use powderline_sim::mountain::{Chunk, Hiker, HikerPhase, Terrain};
use powderline_sim::{Obstacle, ObstacleKind};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// People further off than this many metres are too small to see.
pub(super) const DRAW_DISTANCE: f32 = 260.0;
/// A sphere of this many metres holds a person and their shadow.
const CULLING_RADIUS: f32 = 6.0;

pub(super) fn queue_in_chunk(list: &mut DrawList, terrain: &Terrain, chunk: &Chunk, clock: f64) {
    for obstacle in &chunk.obstacles {
        if obstacle.kind == ObstacleKind::Stander {
            queue_stander(list, obstacle, clock);
        }
    }
    if let Some(hiker) = &chunk.hiker {
        queue_hiker(list, terrain, hiker, clock);
    }
}

/// Somebody who stands across the slope, as anybody who stops on a board does.
fn queue_stander(list: &mut DrawList, stander: &Obstacle, clock: f64) {
    /// This bit of their look says which way they face.
    const FACING_BIT: u32 = 8;
    const YAW_JITTER: f32 = 0.3;

    let foot = world_position(stander.foot);
    if !in_picture(list, foot) {
        return;
    }
    let across = if stander.look & FACING_BIT == 0 { FRAC_PI_2 } else { -FRAC_PI_2 };
    let yaw = across + CosmeticRng::new(stander.look.into()).jitter(YAW_JITTER);
    let seconds_out_of_step = f32::from(stander.look as u8);
    let pose = Pose::waiting(idle_seconds(clock) + seconds_out_of_step);
    Figure::new(foot, Quat::from_rotation_y(yaw), outfit(stander.look as usize)).queue_on_board(list, &pose);
}

fn queue_hiker(list: &mut DrawList, terrain: &Terrain, hiker: &Hiker, clock: f64) {
    /// Metres covered by a step of each foot.
    const STRIDE_LENGTH: f64 = 1.3;

    let tick = clock as u32;
    let now = hiker.obstacle(terrain, tick);
    let next = hiker.obstacle(terrain, tick + 1);
    let foot = world_position(now.foot).lerp(world_position(next.foot), clock.fract());
    if !in_picture(list, foot) {
        return;
    }
    let phase = (foot.z % STRIDE_LENGTH) as f32 / STRIDE_LENGTH as f32 * TAU;
    let figure = |yaw: f32| Figure::new(foot, Quat::from_rotation_y(yaw), outfit(now.look as usize));
    match stride_at(hiker, tick) {
        HikerPhase::Resting => figure(resting_yaw(hiker, tick)).queue_hiking(list, None),
        HikerPhase::Up => figure(PI).queue_hiking(list, Some(-phase)),
        HikerPhase::Down => figure(0.0).queue_hiking(list, Some(phase)),
    }
}

/// A resting hiker turns round, from the way they came to the way they will go.
fn resting_yaw(hiker: &Hiker, tick: u32) -> f32 {
    const SAMPLES_EACH_WAY: i32 = 6;
    const TICKS_APART: i32 = 10;
    let samples = (-SAMPLES_EACH_WAY..=SAMPLES_EACH_WAY).map(|step| tick.wrapping_add_signed(step * TICKS_APART));
    let climbing = samples.filter(|&tick| stride_at(hiker, tick) == HikerPhase::Up).count();
    let share_climbing = climbing as f32 / (2 * SAMPLES_EACH_WAY + 1) as f32;
    // From a third of the way round to all of it.
    PI * (0.5 + share_climbing) / 1.5
}

fn stride_at(hiker: &Hiker, tick: u32) -> HikerPhase {
    let (_position, stride) = hiker.walk(tick);
    stride
}

fn in_picture(list: &DrawList, foot: DVec3) -> bool {
    let foot = list.camera.relative(foot);
    foot.length() < DRAW_DISTANCE && list.camera.sees_sphere(foot, CULLING_RADIUS)
}

fn outfit(number: usize) -> Outfit {
    BYSTANDERS[number % BYSTANDERS.len()]
}

/// The race clock in seconds, wrapped so that an `f32` keeps its precision.
fn idle_seconds(clock: f64) -> f32 {
    const WRAP: f64 = 1000.0;
    (ticks_to_seconds(clock) % WRAP) as f32
}

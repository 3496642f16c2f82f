//! The people on the mountain who are not racing: those who have stopped, hikers, and onlookers at the finish.

use crate::math::{CosmeticRng, SIDES, ticks_to_seconds, world_position};
use crate::palette::{BYSTANDERS, Outfit};
use crate::rider::{Figure, Pose};
use crate::run_shape::outer_edge;
use crate::scene::DrawList;
use glam::{DVec3, Quat};
use powderline_sim::mountain::{Chunk, Hiker, HikerPhase, Terrain};
use powderline_sim::{Obstacle, ObstacleKind};
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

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

/// People to either side of the finish `line`, where there is no fence for a crowd to stand behind.
pub(super) fn queue_onlookers(list: &mut DrawList, line: f64, clock: f64) {
    const EACH_SIDE: usize = 12;
    const SEEDS: [u64; 2] = [4, 6];
    // In metres.
    const PAST_LINE: Range<f32> = -10.0..26.0;
    const OUTSIDE_RUN: Range<f32> = 1.5..5.0;
    const LINE_DISTANCE: f64 = 240.0;
    const PERSON_DISTANCE: f32 = 200.0;
    const PERSON_RADIUS: f32 = 3.0;
    /// The angle by which they turn from up the run towards its middle.
    const TURN_INWARDS: f32 = 0.8;
    /// They wave more eagerly than those who have only stopped, and each this many seconds out of step with the last.
    const EAGERNESS: f32 = 2.0;
    const STAGGER: f32 = 1.7;

    if (line - list.camera.eye.z).abs() > LINE_DISTANCE {
        return;
    }
    for (side, seed) in SIDES.into_iter().zip(SEEDS) {
        let mut rng = CosmeticRng::new(seed);
        for person in 0..EACH_SIDE {
            let progress = line + f64::from(rng.within(PAST_LINE));
            let offset = outer_edge(list.ground, progress, side.into()) + f64::from(side * rng.within(OUTSIDE_RUN));
            let foot = list.track_point(progress, offset);
            if foot.length() < PERSON_DISTANCE && list.camera.sees_sphere(foot, PERSON_RADIUS) {
                let facing = Quat::from_rotation_y(FRAC_PI_2 + side * TURN_INWARDS);
                let pose = Pose::waiting(idle_seconds(clock) * EAGERNESS + person as f32 * STAGGER);
                Figure::new(list.camera.eye + foot.as_dvec3(), facing, outfit(person)).queue_on_board(list, &pose);
            }
        }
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

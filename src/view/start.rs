//! What riders wait in during the countdown: gates, or slings.

use super::RaceView;
use super::course::point;
use super::math::{precise, smoothstep};
use super::models::Model;
use super::palette::{BARK, DARK_STEEL, GOLD, SIGNAL, STEEL, TIMBER};
use super::rider::Puppet;
use super::scene::Frame;
use glam::{Quat, Vec2, Vec3};
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::{COUNTDOWN_TICKS, SLING_RANGE};
use powderline_sim::{Race, Rider};

/// A sling's forks stand this many metres past the line.
const FORKS: f64 = 1.6;

pub(super) fn put_gates(frame: &mut Frame, race: &Race, clock: f64) {
    let open = smoothstep((clock - f64::from(COUNTDOWN_TICKS)) as f32, -2.0, 7.0);
    let (slots, spacing) = (race.riders().len() as u32, precise(race.slot_spacing()));
    let right = (point(frame, 0.0, 1.0) - point(frame, 0.0, 0.0)).with_y(0.0);
    for fence in 0..=slots {
        let offset = precise(race.slot_offset(fence)) - spacing / 2.0;
        let [back, front] = [-0.9, 1.1].map(|progress| point(frame, progress, offset));
        let top = Vec3::Y * 0.95;
        [back, front]
            .into_iter()
            .for_each(|foot| frame.solids.put_between(Model::Rod, foot - top, foot + top, 0.06, DARK_STEEL));
        frame.solids.put_between(Model::Rod, back + top, front + top, 0.07, STEEL);
        if fence < slots {
            let (hinge, swing) = (front + Vec3::Y * 0.5, Quat::from_rotation_y(-open * 1.5));
            frame.solids.put_between(Model::Rod, hinge, hinge + swing * right * (spacing as f32 - 0.15), 0.05, SIGNAL);
        }
    }
}

/// A sling for each rider, whose bands pass behind them until they leave, and then twang.
pub(super) fn put_slings(frame: &mut Frame, stage: &RaceView, puppets: &[Puppet]) {
    let race = stage.race();
    let since = ((stage.clock() - f64::from(COUNTDOWN_TICKS)) / 60.0).max(0.0) as f32;
    let half = if race.riders().len() == 1 { 1.9 } else { precise(race.slot_spacing()) / 2.0 };
    for (seat, ((rider, run), puppet)) in race.riders().iter().zip(race.runs()).zip(puppets).enumerate() {
        let slot = precise(race.slot_offset(run.slot));
        let feet = [-half, half].map(|side| point(frame, FORKS, slot + side));
        let tips = feet.map(|foot| foot + Vec3::Y * 1.7);
        let (slack, forward) = (tips[0].midpoint(tips[1]), (feet[1] - feet[0]).normalize().cross(Vec3::Y));
        let held = frame.camera.relative(puppet.board) + Vec3::Y * 0.62 - forward * 0.42;
        let twang = forward * (since * 24.0).cos() * 1.2 * (-since * 3.0).exp();
        let pouch = if (held - slack).dot(forward) < 0.0 { held } else { slack - Vec3::Y * 0.3 + twang };
        let ends = [-0.3, 0.3].map(|side| pouch + (feet[1] - feet[0]).normalize() * side + forward * 0.08);
        for ((foot, tip), end) in feet.into_iter().zip(tips).zip(ends) {
            frame.solids.put_between(Model::Rod, foot - Vec3::Y, tip + Vec3::Y * 0.25, 0.14, TIMBER);
            frame.solids.put_between(Model::Rod, tip - Vec3::Y * 0.12, tip + Vec3::Y * 0.12, 0.17, SIGNAL);
            // Rubber thins as it stretches.
            frame.solids.put_between(Model::Rod, tip, end, 0.1 / tip.distance(end).max(1.0).sqrt(), SIGNAL);
        }
        frame.solids.put_between(Model::Limb, ends[0], ends[1], 0.12, BARK);
        if seat == stage.focus && rider.mode() == RiderMode::Gate {
            put_aim(frame, rider, slot, stage.scenery_clock());
        }
    }
}

/// Arrowheads that march from the rider to the mark that they are aimed at. A harder pull lights more of them.
fn put_aim(frame: &mut Frame, rider: &Rider, slot: f64, clock: f64) {
    const ARROWS: i32 = 7;
    let (range, aim) = (precise(SLING_RANGE), precise(rider.aim));
    for arrow in 0..ARROWS {
        let share = (f64::from(arrow) + (clock / 30.0).fract()) / f64::from(ARROWS);
        let colour = if share < precise(rider.pull()) { SIGNAL } else { GOLD };
        let colour = colour.extend(smoothstep(share as f32, 0.05, 0.2) * smoothstep(share as f32, 1.0, 0.9) * 0.9);
        for side in [-0.55, 0.55] {
            let corner = |(back, out): (f64, f64)| {
                let progress = range * share - back * 0.6 - out * 0.7;
                (point(frame, progress, slot + aim * progress / range + out * side), Vec2::ZERO, colour)
            };
            let corners = [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)].map(corner);
            frame.soft.mark(corners, 1.0);
        }
    }
    let mark = point(frame, range, slot + aim);
    let [along, across] =
        [(1.4, 0.0), (0.0, 0.8)].map(|(on, aside)| point(frame, range + on, slot + aim + aside) - mark);
    frame.soft.blot(mark, along, across, SIGNAL.extend(0.9), 6.0);
}

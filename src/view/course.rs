//! Puts the race's own furniture into the frame: poles, the start gate, checkpoints and the finish.
//!
//! All of it is placed by asking the ground, in the coordinates that the race is counted in.

use super::finish;
use super::models::Model;
use super::palette::{DARK_STEEL, DYE, GOLD, NIGHT, PAPER, SIGNAL, STEEL};
use super::scene::Frame;
use super::units::{ease, fixed, map, place, precise, real};
use glam::{Affine3A, Quat, Vec2, Vec3};
use powderline_sim::tuning::{COUNTDOWN_TICKS, SLOT_SPACING};
use powderline_sim::{CHECKPOINTS, Ground, Race, Run};
use std::f32::consts::PI;

const POLE_SPACING: f64 = 20.0;
const POLES_AHEAD: i32 = 22;
/// Furniture further off than this is lost in the haze.
const RANGE: f64 = 900.0;

pub(super) fn put(frame: &mut Frame, race: &Race, clock: f64) {
    let here = precise(frame.mountain.track(map(frame.camera.eye)).progress);
    let half_width = precise(frame.mountain.half_width());
    let first = (here / POLE_SPACING).floor() as i32 - 1;
    for (pole, (side, colour)) in
        (first..first + POLES_AHEAD).flat_map(|pole| [(-1.0, DYE), (1.0, SIGNAL)].map(|side| (pole, side)))
    {
        let progress = f64::from(pole) * POLE_SPACING;
        let grown = ease((here - progress) as f32 / POLE_SPACING as f32 + POLES_AHEAD as f32, 3.0, 6.0);
        let flutter = (clock / 14.0 + progress).sin() as f32 * 0.18 + if side < 0.0 { PI } else { 0.0 };
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(grown.max(0.01)),
            Quat::from_rotation_y(flutter),
            point(frame, progress, side * half_width),
        );
        frame.solids.put(Model::Flag, transform, colour);
    }
    if here < 60.0 {
        put_start(frame, race, clock);
    }
    for index in 0..CHECKPOINTS {
        let line = precise(Run::checkpoint(race.length(), index));
        if !(-80.0..RANGE).contains(&(line - here)) {
            continue;
        }
        if index == CHECKPOINTS - 1 {
            put_gantry(frame, line, half_width + 2.0, 10.5, 4.2, Model::FinishSign);
            finish::dress(frame, line, (line - here) as f32, half_width, clock);
            // The line is counted where the chequers begin.
            paint_across(frame, line, half_width + 2.0, 6, |row, column| {
                (if (row + column) % 2 == 0 { NIGHT } else { PAPER }).extend(0.92)
            });
        } else {
            paint_across(frame, line, half_width, 1, |_, _| DYE.extend(0.55));
            for side in [-1.0, 1.0] {
                let foot = point(frame, line, side * half_width);
                frame.solids.put_between(Model::Rod, foot - Vec3::Y, foot + Vec3::Y * 7.0, 0.12, DARK_STEEL);
                frame.solids.put(
                    Model::Cloth,
                    Affine3A::from_scale_rotation_translation(
                        Vec3::new(1.5, 5.0, 0.06),
                        Quat::IDENTITY,
                        foot + Vec3::new(side as f32 * 0.85, 4.4, 0.0),
                    ),
                    GOLD,
                );
            }
        }
    }
}

/// The snow at a spot on the run, off the eye.
pub(super) fn point(frame: &Frame, progress: f64, offset: f64) -> Vec3 {
    let at = frame.mountain.point(fixed(progress), fixed(offset));
    frame.camera.relative(place(at.at_height(frame.mountain.patch(at).height)))
}

fn put_start(frame: &mut Frame, race: &Race, clock: f64) {
    let open = ease((clock - f64::from(COUNTDOWN_TICKS)) as f32, -2.0, 7.0);
    let (slots, spacing) = (race.riders().len() as u32, precise(SLOT_SPACING));
    for fence in 0..=slots {
        let offset = precise(race.slot_offset(fence)) - spacing / 2.0;
        let [back, front] = [-0.9, 1.1].map(|progress| point(frame, progress, offset));
        let top = Vec3::Y * 0.95;
        [(back - top, back + top), (front - top, front + top)]
            .into_iter()
            .for_each(|(a, b)| frame.solids.put_between(Model::Rod, a, b, 0.06, DARK_STEEL));
        frame.solids.put_between(Model::Rod, back + top, front + top, 0.07, STEEL);
        if fence < slots {
            let (hinge, swing) = (front + Vec3::Y * 0.5, Quat::from_rotation_y(-open * 1.5));
            frame.solids.put_between(
                Model::Rod,
                hinge,
                hinge + swing * Vec3::X * (real(SLOT_SPACING) - 0.15),
                0.05,
                SIGNAL,
            );
        }
    }
    put_gantry(frame, 15.0, (f64::from(slots) * spacing / 2.0 + 2.5).max(8.0), 7.4, 1.9, Model::StartSign);
}

/// Two legs and a banner of `depth`, whose middle is `height` above the snow and which reads from both sides.
fn put_gantry(frame: &mut Frame, progress: f64, half_width: f64, height: f32, depth: f32, sign: Model) {
    let middle = point(frame, progress, 0.0) + Vec3::Y * height;
    let slab = |frame: &mut Frame, offset: Vec3, size: Vec3, colour| {
        frame.solids.put(
            Model::Cloth,
            Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, middle + offset),
            colour,
        );
    };
    let span = 2.0 * half_width as f32;
    slab(frame, Vec3::ZERO, Vec3::new(span, depth, 0.3), SIGNAL);
    for side in [-1.0, 1.0] {
        slab(frame, Vec3::Y * side * depth * 0.53, Vec3::new(span, depth * 0.09, 0.5), NIGHT);
        let foot = point(frame, progress, f64::from(side) * half_width);
        frame.solids.put_between(
            Model::Rod,
            foot - Vec3::Y * 2.0,
            Vec3::new(foot.x, middle.y + depth * 0.7, foot.z),
            depth * 0.19,
            NIGHT,
        );
        let turn = Quat::from_rotation_y(if side < 0.0 { 0.0 } else { PI });
        frame.solids.put(
            sign,
            Affine3A::from_scale_rotation_translation(Vec3::splat(depth * 0.66), turn, middle + Vec3::Z * side * 0.3),
            PAPER,
        );
        // Chequers fill what the word leaves.
        let square = depth / 3.0;
        for (row, column) in
            (0..3).flat_map(|row| (0..((span / 2.0 - depth * 3.2) / square) as i32).map(move |column| (row, column)))
        {
            let offset =
                Vec3::new(side * (span / 2.0 - (column as f32 + 0.5) * square), (row - 1) as f32 * square, 0.0);
            slab(frame, offset, Vec3::new(square, square, 0.55), if (row + column) % 2 == 0 { PAPER } else { NIGHT });
        }
    }
}

/// Paints `rows` of squares across the run, from `progress` on.
fn paint_across(frame: &mut Frame, progress: f64, half_width: f64, rows: i32, colour: impl Fn(i32, i32) -> glam::Vec4) {
    const SQUARE: f64 = 1.25;
    let columns = (half_width / SQUARE) as i32;
    for (row, column) in (0..rows).flat_map(|row| (0..2 * columns).map(move |column| (row, column))) {
        let paint = colour(row, column) * frame.daylight.sunlit.extend(1.0);
        let corner = |(down, across): (i32, i32)| {
            (
                point(frame, progress + f64::from(row + down) * SQUARE, f64::from(column + across - columns) * SQUARE),
                Vec2::ZERO,
                paint,
            )
        };
        let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(corner);
        frame.soft.mark(corners, 1.0);
    }
}

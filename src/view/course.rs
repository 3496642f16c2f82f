//! Puts the race's own furniture into the frame: poles, the start, checkpoints and the finish.
//!
//! All of it is placed by asking the ground, in the coordinates that the race is counted in.

use super::math::{fixed, map, place, precise, smoothstep};
use super::models::Model;
use super::palette::{DARK_STEEL, DYE, GOLD, NIGHT, PAPER, SIGNAL};
use super::prints::Motif;
use super::rider::Puppet;
use super::scene::Frame;
use super::{RaceView, finish, start};
use glam::{Affine3A, Quat, Vec2, Vec3};
use powderline_sim::tuning::SLOT_SPACING;
use powderline_sim::{CHECKPOINTS, Run, StartKind};
use std::f32::consts::PI;

const POLE_SPACING: f64 = 20.0;
const POLES_AHEAD: i32 = 22;
/// Furniture further off than this is lost in the haze.
const RANGE: f64 = 900.0;
/// A run that is no wider than this to each side is spanned by a checkpoint's banner.
const SPANNED: f64 = 24.0;

/// Marks the edges of a run that has no fence.
pub(super) fn put_poles(frame: &mut Frame, clock: f64) {
    let here = precise(frame.ground.track(map(frame.camera.eye)).progress);
    let half_width = precise(frame.ground.half_width());
    let first = (here / POLE_SPACING).floor() as i32 - 1;
    for (pole, (side, colour)) in
        (first..first + POLES_AHEAD).flat_map(|pole| [(-1.0, DYE), (1.0, SIGNAL)].map(|side| (pole, side)))
    {
        let progress = f64::from(pole) * POLE_SPACING;
        let grown = smoothstep((here - progress) as f32 / POLE_SPACING as f32 + POLES_AHEAD as f32, 3.0, 6.0);
        let flutter = (clock / 14.0 + progress).sin() as f32 * 0.18 + if side < 0.0 { PI } else { 0.0 };
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(grown.max(0.01)),
            Quat::from_rotation_y(flutter),
            point(frame, progress, side * half_width),
        );
        frame.solids.put(Model::Flag, transform, colour);
    }
}

pub(super) fn put(frame: &mut Frame, stage: &RaceView, puppets: &[Puppet]) {
    let (race, clock) = (stage.race(), stage.clock());
    let here = precise(frame.ground.track(map(frame.camera.eye)).progress);
    if here < 60.0 {
        match frame.ground.start() {
            StartKind::Gate => start::put_gates(frame, race, clock),
            StartKind::Sling => start::put_slings(frame, stage, puppets),
        }
        let field = (race.riders().len() as f64 * precise(SLOT_SPACING) / 2.0 + 2.5).max(8.0);
        let half_width = frame.ground.lane(fixed(15.0)).map_or(field, |lane| precise(lane.fence) + 0.4);
        put_gantry(frame, 15.0, half_width, 7.4, 1.9, Model::StartSign);
    }
    for index in 0..CHECKPOINTS {
        let line = precise(Run::checkpoint(race.length(), index));
        if !(-80.0..RANGE).contains(&(line - here)) {
            continue;
        }
        let half_width = edge(frame, line);
        if index == CHECKPOINTS - 1 {
            put_gantry(frame, line, half_width + 2.0, 10.5, 4.2, Model::FinishSign);
            finish::dress(frame, line, (line - here) as f32, half_width, stage.scenery_clock());
            // The line is counted where the chequers begin.
            paint_across(frame, line, half_width + if half_width > SPANNED { 2.0 } else { 0.0 }, 6, |row, column| {
                (if (row + column) % 2 == 0 { NIGHT } else { PAPER }).extend(0.92)
            });
        } else {
            paint_across(frame, line, half_width, 1, |_, _| DYE.extend(0.55));
            put_checkpoint(frame, line, half_width);
        }
    }
}

/// A mast with a banner to each side, and over a narrow run a banner between them.
fn put_checkpoint(frame: &mut Frame, line: f64, half_width: f64) {
    let (feet, turn) = ([-1.0, 1.0].map(|side| point(frame, line, side * half_width)), heading(frame, line));
    let spanned = half_width <= SPANNED;
    let top = feet[0].y.max(feet[1].y) + 8.5;
    for (side, foot) in [-1.0, 1.0].into_iter().zip(feet) {
        let head = if spanned { foot.with_y(top) } else { foot + Vec3::Y * 7.0 };
        frame.solids.put_between(Model::Rod, foot - Vec3::Y, head, 0.12, DARK_STEEL);
        let middle = head + turn * Vec3::new(side * 0.85, -2.6, 0.0);
        frame.solids.put(
            Model::Cloth,
            Affine3A::from_scale_rotation_translation(Vec3::new(1.5, 5.0, 0.06), turn, middle),
            GOLD,
        );
    }
    if spanned {
        let ends = feet.map(|foot| foot.with_y(top - 0.1));
        frame.solids.put_between(Model::Rod, ends[0], ends[1], 0.08, DARK_STEEL);
        let middle = ends[0].midpoint(ends[1]) - Vec3::Y * 1.05;
        // It furls for a rider who flies at it.
        let hang = smoothstep(middle.length(), 8.0, 30.0).max(smoothstep(middle.y, 0.5, 2.0));
        frame.prints.put(
            middle + Vec3::Y * (1.0 - hang),
            turn * Vec3::X * 5.2,
            Vec3::Y * hang,
            (Motif::Checkpoint, GOLD, NIGHT),
        );
    }
}

/// How far the run reaches to either side of its middle: to the fence, if it has one.
pub(super) fn edge(frame: &Frame, progress: f64) -> f64 {
    precise(frame.ground.lane(fixed(progress)).map_or(frame.ground.half_width(), |lane| lane.fence))
}

/// Turns `x` to lie across the run, to the right.
pub(super) fn heading(frame: &Frame, progress: f64) -> Quat {
    let right = point(frame, progress, 4.0) - point(frame, progress, -4.0);
    Quat::from_rotation_y((-right.z).atan2(right.x))
}

/// The snow at a spot on the run, off the eye.
pub(super) fn point(frame: &Frame, progress: f64, offset: f64) -> Vec3 {
    let at = frame.ground.point(fixed(progress), fixed(offset));
    frame.camera.relative(place(at.at_height(frame.ground.patch(at).height)))
}

/// Two legs and a banner of `depth`, whose middle is `height` above the snow and which reads from both sides.
fn put_gantry(frame: &mut Frame, progress: f64, half_width: f64, height: f32, depth: f32, sign: Model) {
    let (middle, heading) = (point(frame, progress, 0.0), heading(frame, progress));
    // On a bank it goes up until there is room under its higher end.
    let higher = point(frame, progress, -half_width).y.max(point(frame, progress, half_width).y);
    let middle = middle.with_y((middle.y + height).max(higher + depth / 2.0 + 3.0));
    let slab = |frame: &mut Frame, offset: Vec3, size: Vec3, colour| {
        frame.solids.put(
            Model::Cloth,
            Affine3A::from_scale_rotation_translation(size, heading, middle + heading * offset),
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
        let turn = heading * Quat::from_rotation_y(if side < 0.0 { 0.0 } else { PI });
        frame.solids.put(
            sign,
            Affine3A::from_scale_rotation_translation(
                Vec3::splat(depth * 0.66),
                turn,
                middle + heading * Vec3::Z * side * 0.3,
            ),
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

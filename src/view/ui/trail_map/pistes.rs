//! The lines of a trail map, in the colours that the mountain's signs use: blue for the run and its safe ways, and
//! orange for the bold ones. A ride is picked out in gold.

use super::projection::Projection;
use super::ride_log::Step;
use super::survey::Survey;
use crate::palette::{DYE, GOLD, NIGHT, PAPER, SIGNAL, WARNING};
use crate::ui::painter::Painter;
use crate::ui::{Canvas, Rect};
use glam::{Vec2, Vec3};

/// The run's width is this share of the map's height, within these bounds in layout units. All else follows from it.
const WIDTH_SHARE: f32 = 0.009;
const WIDTHS: [f32; 2] = [2.0, 3.0];
const CASING: f32 = 1.7;
const BOLD_WAY_WIDTH: f32 = 0.85;
const RIDE_WIDTH: f32 = 2.4;
const START_RADIUS: f32 = 1.5;
const FLAG_SQUARE: f32 = 1.3;
/// In layout units.
const WIPEOUT_RADIUS: f32 = 5.0;

pub fn paint(painter: &mut Painter, survey: &Survey, projection: &Projection, ride: &[Step]) {
    let width = (painter.frame.height() * WIDTH_SHARE).clamp(WIDTHS[0], WIDTHS[1]);
    let frame = painter.frame;
    let place = |position: Vec2| {
        let share = projection.point(position).clamp(Vec2::ZERO, Vec2::ONE);
        frame.at(share.x, share.y)
    };
    let line = |positions: &[Vec2]| -> Vec<Vec2> { positions.iter().copied().map(place).collect() };
    let canvas = &mut *painter.canvas;

    let ride = &ride[..ride.partition_point(|step| step.progress <= survey.metres)];
    let ridden: Vec<Vec2> = ride.iter().map(|step| place(step.at)).collect();
    let run = line(&survey.run);
    let mut ways: Vec<(Vec<Vec2>, f32, Vec3)> =
        survey.bold_ways.iter().map(|way| (line(way), width * BOLD_WAY_WIDTH, SIGNAL)).collect();
    ways.push((run.clone(), width, DYE));
    for (points, width, _) in &ways {
        canvas.stroke(points, width * CASING, PAPER.extend(1.0));
    }
    canvas.stroke(&ridden, width * RIDE_WIDTH, GOLD.extend(1.0));
    for (points, width, colour) in &ways {
        canvas.stroke(points, *width, colour.extend(1.0));
    }

    canvas.disc(run[0], width * START_RADIUS + 1.0, PAPER.extend(1.0));
    canvas.disc(run[0], width * START_RADIUS, DYE.extend(1.0));
    let end = run[run.len() - 1];
    if survey.has_finish {
        draw_finish(canvas, end, (width * FLAG_SQUARE).round());
    } else {
        canvas.arrowhead(end, Vec2::Y * width * 2.0, DYE.extend(1.0));
    }
    for step in ride.iter().filter(|step| step.wiped_out) {
        draw_wipeout(canvas, place(step.at));
    }
}

pub fn draw_wipeout(canvas: &mut Canvas, at: Vec2) {
    canvas.disc(at, WIPEOUT_RADIUS + 1.0, PAPER.extend(1.0));
    canvas.disc(at, WIPEOUT_RADIUS, WARNING.extend(1.0));
    for arm in [Vec2::ONE, Vec2::new(1.0, -1.0)].map(|way| way * WIPEOUT_RADIUS * 0.45) {
        canvas.stroke(&[at - arm, at + arm], 1.6, PAPER.extend(1.0));
    }
}

fn draw_finish(canvas: &mut Canvas, at: Vec2, square: f32) {
    const COLUMNS: usize = 6;
    const ROWS: usize = 2;
    let banner = Rect::from_centre(at, Vec2::new(COLUMNS as f32, ROWS as f32) * square);
    canvas.fill(banner.outset(1.0), NIGHT.extend(1.0));
    for row in 0..ROWS {
        for column in (row % 2..COLUMNS).step_by(2) {
            let corner = banner.min + Vec2::new(column as f32, row as f32) * square;
            canvas.fill(Rect::from_corner(corner, Vec2::splat(square)), PAPER.extend(1.0));
        }
    }
}

//! A line down the left of the HUD, with a marker for how far each rider has got.

use super::SHADE;
use crate::RaceView;
use crate::math::real;
use crate::palette::{GOLD, PAPER, SPECTRE, cloth};
use crate::ui::{Canvas, Rect, rgba};
use glam::{Vec2, Vec4};
use powderline_sim::{CHECKPOINTS, Fx, LookPart};

/// From the top left corner of the HUD's area.
const LINE_OFFSET: Vec2 = Vec2::new(8.0, 100.0);
/// What the line leaves free beneath it, for the panel in the corner.
const BOTTOM_CLEARANCE: f32 = 70.0;
const MAX_LINE_LENGTH: f32 = 300.0;
const LINE_WIDTH: f32 = 4.0;
const LINE_BORDER: f32 = 1.0;
const RIDDEN_COLOUR: Vec4 = rgba(PAPER, 0.95);
const CHECKPOINT_SIZE: Vec2 = Vec2::new(10.0, 2.0);
const FINISH_SIZE: Vec2 = Vec2::new(16.0, 4.0);

const OWN_RADIUS: f32 = 6.5;
const RIVAL_RADIUS: f32 = 4.5;
const MARKER_BORDER: f32 = 2.0;
const GHOST_INDENT: f32 = 11.0;
/// Rivals are dealt into columns beside the line, so that a close pack can be told apart.
const RIVAL_INDENT: f32 = 12.0;
const RIVAL_COLUMNS: usize = 4;
const RIVAL_COLUMN_PITCH: f32 = 8.0;
/// A triangle is drawn this much larger, to look as big as the other shapes.
const TRIANGLE_SCALE: f32 = 1.25;

/// Each seat has a shape as well as a colour, for players who cannot tell the colours apart.
const SHAPES: [Shape; 8] = [
    Shape { sides: 16, degrees: 0.0 },
    Shape { sides: 3, degrees: 90.0 },
    Shape { sides: 4, degrees: 45.0 },
    Shape { sides: 4, degrees: 0.0 },
    Shape { sides: 5, degrees: -90.0 },
    Shape { sides: 3, degrees: -90.0 },
    Shape { sides: 6, degrees: 0.0 },
    Shape { sides: 3, degrees: 0.0 },
];

/// A regular polygon, and the direction of its first corner.
#[derive(Clone, Copy)]
struct Shape {
    sides: usize,
    degrees: f32,
}

pub fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView) {
    let race = view.race();
    let length = (area.height() - LINE_OFFSET.y - BOTTOM_CLEARANCE).min(MAX_LINE_LENGTH);
    let line = Rect::from_corner(area.min + LINE_OFFSET, Vec2::new(LINE_WIDTH, length));
    let point_at = |progress: Fx| line.at(0.5, (real(progress) / real(race.length())).clamp(0.0, 1.0));

    draw_course(canvas, line);
    for ghost in view.ghosts {
        let centre = point_at(ghost.progress) + Vec2::X * GHOST_INDENT;
        canvas.disc(centre, RIVAL_RADIUS + MARKER_BORDER, SHADE);
        canvas.disc(centre, RIVAL_RADIUS, SPECTRE.extend(1.0));
    }
    let own = point_at(race.runs()[view.focus].progress);
    canvas.fill(Rect { min: line.min, max: Vec2::new(line.max.x, own.y) }, RIDDEN_COLOUR);
    for seat in (0..view.riders.len()).filter(|&seat| seat != view.focus) {
        let indent = RIVAL_INDENT + RIVAL_COLUMN_PITCH * (seat % RIVAL_COLUMNS) as f32;
        let centre = point_at(race.runs()[seat].progress) + Vec2::X * indent;
        draw_marker(canvas, view, seat, centre, RIVAL_RADIUS, SHADE);
    }
    draw_marker(canvas, view, view.focus, own, OWN_RADIUS, PAPER.extend(1.0));
}

fn draw_course(canvas: &mut Canvas, line: Rect) {
    canvas.fill(line.outset(LINE_BORDER), SHADE);
    for checkpoint in 1..CHECKPOINTS {
        let centre = line.at(0.5, checkpoint as f32 / CHECKPOINTS as f32);
        canvas.fill(Rect::from_centre(centre, CHECKPOINT_SIZE), PAPER.extend(1.0));
    }
    canvas.fill(Rect::from_centre(line.at(0.5, 1.0), FINISH_SIZE), GOLD.extend(1.0));
}

fn draw_marker(canvas: &mut Canvas, view: &RaceView, seat: usize, centre: Vec2, radius: f32, border_colour: Vec4) {
    let Shape { sides, degrees } = SHAPES[seat % SHAPES.len()];
    let tip = Vec2::from_angle(degrees.to_radians()) * if sides == 3 { TRIANGLE_SCALE } else { 1.0 };
    let jacket = cloth(view.riders[seat].look, LookPart::Jacket);
    canvas.regular_polygon(centre, tip * (radius + MARKER_BORDER), sides, border_colour);
    canvas.regular_polygon(centre, tip * radius, sides, jacket.extend(1.0));
}

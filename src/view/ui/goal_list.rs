//! A list of goals with their stars, as a menu and the HUD both show it.

use super::{Align, Canvas, Rect, TextStyle};
use crate::palette::{BAD, GOLD, GOOD, MIST, NIGHT, PAPER};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// Shares of a line's height.
const TEXT_SIZE: f32 = 0.72;
const MARK_RADIUS: f32 = 0.4;
const TEXT_INDENT: f32 = 1.1;
const FIGURE_GAP: f32 = 0.4;
/// A star's notches, and the hole in one that has not been won, as shares of its radius.
const STAR_NOTCH: f32 = 0.48;
const STAR_HOLE: f32 = 0.62;
/// A tick and a cross, in radii from the middle.
const TICK: [Vec2; 3] = [Vec2::new(-0.7, 0.0), Vec2::new(-0.2, 0.55), Vec2::new(0.75, -0.6)];
const CROSS_ARM: f32 = 0.5;
const STROKE_WIDTH: f32 = 0.32;

/// One goal.
#[derive(Clone, Debug)]
pub struct GoalLine {
    pub text: String,
    /// How far it has got, such as "2/5". It may be empty.
    pub figure: String,
    /// How it stands in this run.
    pub state: GoalState,
    /// Whether its star has been won, in this run or an earlier one.
    pub is_held: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GoalState {
    #[default]
    Open,
    Met,
    Missed,
}

/// The width that `goals` would like, in lines that are `line_height` apart.
pub fn width(canvas: &mut Canvas, goals: &[GoalLine], line_height: f32) -> f32 {
    let style = TextStyle::plain(line_height * TEXT_SIZE);
    let mut widest: f32 = 0.0;
    for goal in goals {
        // Room is kept for a tick, so that the list does not grow when one comes.
        let figure = canvas.text_width(&goal.figure, style).max(line_height);
        widest = widest.max(canvas.text_width(&goal.text, style) + figure);
    }
    widest + line_height * (TEXT_INDENT + FIGURE_GAP)
}

/// Shares `area` equally between the goals.
pub fn draw(canvas: &mut Canvas, area: Rect, goals: &[GoalLine]) {
    let height = area.height() / goals.len() as f32;
    let radius = height * MARK_RADIUS;
    let style = TextStyle::plain(height * TEXT_SIZE);
    for (index, goal) in goals.iter().enumerate() {
        let line = Rect::new(area.min.x, area.min.y + height * index as f32, area.width(), height);
        let is_won = goal.is_held || goal.state == GoalState::Met;
        draw_star(canvas, line.at(0.0, 0.5) + Vec2::X * radius, radius, is_won);

        let mark = line.at(1.0, 0.5) - Vec2::X * radius;
        let mut end = mark.x - radius;
        if goal.state == GoalState::Met {
            canvas.stroke(&TICK.map(|point| mark + point * radius), radius * STROKE_WIDTH, GOOD.extend(1.0));
        } else if !goal.figure.is_empty() {
            let colour = if goal.state == GoalState::Missed { BAD } else { GOLD };
            end = canvas.text(&goal.figure, line.at(1.0, 0.5), style.colour(colour).align(Align::Right)).min.x;
        } else if goal.state == GoalState::Missed {
            for arm in [Vec2::ONE, Vec2::new(1.0, -1.0)].map(|arm| arm * radius * CROSS_ARM) {
                canvas.stroke(&[mark - arm, mark + arm], radius * STROKE_WIDTH, BAD.extend(1.0));
            }
        }
        let colour = match goal.state {
            GoalState::Open => PAPER,
            GoalState::Met => GOOD,
            GoalState::Missed => MIST,
        };
        let start = line.at(0.0, 0.5) + Vec2::X * height * TEXT_INDENT;
        canvas.text(&goal.text, start, style.colour(colour).max_width(end - start.x - height * FIGURE_GAP / 2.0));
    }
}

/// A gold star, or the outline of one that is still to be won.
pub fn draw_star(canvas: &mut Canvas, centre: Vec2, radius: f32, is_won: bool) {
    fill_star(canvas, centre, radius, if is_won { GOLD } else { MIST });
    if !is_won {
        fill_star(canvas, centre, radius * STAR_HOLE, NIGHT);
    }
}

/// A canvas draws only convex shapes, so each point is a kite that reaches to the notch across from it.
pub fn fill_star(canvas: &mut Canvas, centre: Vec2, radius: f32, colour: Vec3) {
    const CORNERS: usize = 10;
    let corner = |index: usize| {
        let reach = if index.is_multiple_of(2) { radius } else { radius * STAR_NOTCH };
        centre + Vec2::from_angle(index as f32 / CORNERS as f32 * TAU).rotate(Vec2::NEG_Y) * reach
    };
    for tip in (0..CORNERS).step_by(2) {
        canvas.polygon(&[tip, tip + 1, tip + 5, tip + 9].map(corner), colour.extend(1.0));
    }
}

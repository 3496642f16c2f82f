//! The goals of a run, on a small panel at the left edge.

use super::SHADE;
use super::layout::{self, GAP, SIDE_INDENT};
use crate::ui::{Canvas, GoalLine, Rect, goal_list};
use glam::Vec2;

/// The heights of a line that are tried in turn. A list of one is the lesson's, and is larger.
const LINE_HEIGHTS: [f32; 2] = [21.0, 17.0];
const LONE_LINE_HEIGHT: f32 = 32.0;
const PADDING: Vec2 = Vec2::new(9.0, 4.0);

/// Draws it under the top left corner, which reaches down to `top_left_end`, or else as low as it can go. Returns how
/// far down the corner then reaches.
pub fn draw(canvas: &mut Canvas, area: Rect, goals: &[GoalLine], top_left_end: f32, has_lower_panel: bool) -> f32 {
    if goals.is_empty() {
        return top_left_end;
    }
    let ahead = layout::view_ahead(&canvas.space);
    let left = area.min.x + SIDE_INDENT;
    let lower_panel = layout::lower_left_panel(area);
    let is_wide = canvas.space.is_wide();
    let widest = if is_wide { ahead.min.x - GAP } else { layout::speedometer(area).min.x - GAP } - left;

    let mut size = Vec2::ZERO;
    for line_height in if goals.len() == 1 { &[LONE_LINE_HEIGHT][..] } else { &LINE_HEIGHTS } {
        size =
            Vec2::new(goal_list::width(canvas, goals, *line_height), line_height * goals.len() as f32) + 2.0 * PADDING;
        if size.x <= widest {
            break;
        }
    }
    size.x = size.x.min(widest);
    let high = Rect::from_corner(Vec2::new(left, top_left_end + GAP), size);
    let fits_high = if is_wide { high.max.y < lower_panel.min.y } else { high.max.y < ahead.min.y };
    // An upright screen keeps its top for messages, wherever its lower corner is free.
    let is_high = fits_high && (is_wide || has_lower_panel);
    let floor = if has_lower_panel { lower_panel.min.y - GAP } else { area.max.y };
    let panel = if is_high { high } else { Rect::from_corner(Vec2::new(left, floor - size.y), size) };

    canvas.panel(panel, SHADE);
    canvas.reserve(panel);
    goal_list::draw(canvas, Rect { min: panel.min + PADDING, max: panel.max - PADDING }, goals);
    if is_high { panel.max.y } else { top_left_end }
}

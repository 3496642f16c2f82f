//! The top left corner for a lone rider, with what they are up against: the avalanche or a ghost, and a goal.

use super::gap::gap_to_ghost;
use super::layout::{SIDE_INDENT, TOP_LEFT_WIDTH, TOP_ROW_HEIGHT};
use super::whiteout::{LOOMING_LEAD, lead_on_avalanche};
use super::{HudInfo, SHADE};
use crate::RaceView;
use crate::math::real;
use crate::palette::{BAD, GOLD, GOOD, MIST, PAPER};
use crate::ui::{Canvas, Rect, TextStyle};
use glam::{Vec2, Vec3};
use powderline_ports::isolated;
use powderline_sim::tuning::AVALANCHE_MAX_LEAD;

const PANEL_HEIGHT: f32 = TOP_ROW_HEIGHT;
const PANEL_GAP: f32 = 4.0;
const TEXT_WIDTH: f32 = 86.0;
const LABEL_STYLE: TextStyle = TextStyle::plain(12.0).colour(MIST).centred().max_width(TEXT_WIDTH);
const VALUE_STYLE: TextStyle = TextStyle::bold(22.0).centred().max_width(TEXT_WIDTH);
/// Shares of the way across and down the panel, which follow its lean.
const LABEL_AT: Vec2 = Vec2::new(0.52, 0.24);
const VALUE_AT: Vec2 = Vec2::new(0.48, 0.66);

/// From this share of the greatest lead on the avalanche, the gauge is green.
const COMFORTABLE_SHARE: f32 = 0.7;
const LEAD_BAR_HEIGHT: f32 = 3.0;
/// The share of the panel's width that a full bar takes.
const LEAD_BAR_WIDTH: f32 = 0.96;

/// Returns how far down it reaches.
pub fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView, info: &HudInfo) -> f32 {
    let first = Rect::new(area.min.x + SIDE_INDENT, area.min.y, TOP_LEFT_WIDTH, PANEL_HEIGHT);
    let mut goal_panel = first.translated(Vec2::Y * (PANEL_HEIGHT + PANEL_GAP));
    if let Some(lead) = lead_on_avalanche(view) {
        draw_avalanche(canvas, first, lead);
    } else if let Some(ghost) = view.ghosts.first() {
        let gap = gap_to_ghost(view, ghost);
        draw_panel(canvas, first, &isolated(ghost.setup.name.as_str()), &gap.text(), gap.colour());
    } else {
        goal_panel = first;
    }
    if let Some((label, value)) = &info.goal {
        draw_panel(canvas, goal_panel, label, value, PAPER);
        return goal_panel.max.y;
    }
    first.max.y
}

fn draw_avalanche(canvas: &mut Canvas, panel: Rect, lead_metres: f32) {
    let share = (lead_metres / real(AVALANCHE_MAX_LEAD)).clamp(0.0, 1.0);
    let colour = if lead_metres < LOOMING_LEAD {
        BAD
    } else if share < COMFORTABLE_SHARE {
        GOLD
    } else {
        GOOD
    };
    draw_panel(canvas, panel, "Avalanche", &format!("{:.0} m", lead_metres.max(0.0)), colour);
    let bar = Rect { min: panel.at(0.0, 1.0) - Vec2::Y * LEAD_BAR_HEIGHT, max: panel.max };
    canvas.fill(bar.left_part(share * LEAD_BAR_WIDTH), colour.extend(1.0));
}

fn draw_panel(canvas: &mut Canvas, panel: Rect, label: &str, value: &str, colour: Vec3) {
    canvas.panel(panel, SHADE);
    canvas.reserve(panel);
    canvas.text(&label.to_uppercase(), panel.at(LABEL_AT.x, LABEL_AT.y), LABEL_STYLE);
    canvas.text(value, panel.at(VALUE_AT.x, VALUE_AT.y), VALUE_STYLE.colour(colour));
}

//! The panel in the lower left corner on a laned course: the crowd's hype, or the coins.

use super::{SHADE, layout};
use crate::RaceView;
use crate::math::real;
use crate::palette::{GOLD, MIST, NIGHT, SIGNAL};
use crate::ui::{Align, Canvas, Rect, TextStyle, rgba};
use glam::{Vec2, Vec4};
use powderline_sim::tuning::MAX_CRATES;

/// Shares of the way across the panel.
const HYPE_LABEL_START: f32 = 0.08;
const HYPE_FIGURE_END: f32 = 0.93;
const MIN_HYPE_FILL: f32 = 0.02;
const COIN_CENTRE: f32 = 0.19;
const COIN_COUNT_END: f32 = 0.66;

const HYPE_LABEL_STYLE: TextStyle = TextStyle::bold(16.0).outlined();
const HYPE_FIGURE_STYLE: TextStyle = TextStyle::bold(28.0).align(Align::Right).outlined();
const HYPE_OPACITY: f32 = 0.8;
const CRATE_PIP_WIDTH: f32 = 13.0;
const CRATE_PIP_PITCH: f32 = 15.0;

const COIN_RADIUS: f32 = 12.0;
const COIN_STAMP_SIZE: Vec2 = Vec2::new(3.0, 12.0);
const COIN_STAMP_COLOUR: Vec4 = rgba(NIGHT, 0.35);
const COIN_COUNT_STYLE: TextStyle = TextStyle::bold(30.0).align(Align::Right).max_width(40.0);
const COIN_TOTAL_STYLE: TextStyle = TextStyle::plain(15.0).colour(MIST);
/// From the end of the count's baseline.
const COIN_TOTAL_OFFSET: Vec2 = Vec2::new(3.0, -5.0);

pub fn is_shown(view: &RaceView) -> bool {
    view.race().rules().crowd || !view.ground.coins().is_empty()
}

pub fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView) {
    let panel = layout::lower_left_panel(area);
    if view.race().rules().crowd {
        draw_hype(canvas, panel, view);
        draw_crates(canvas, layout::meter_under(panel), view);
    } else if !view.ground.coins().is_empty() {
        draw_coins(canvas, panel, view);
    }
}

fn draw_hype(canvas: &mut Canvas, panel: Rect, view: &RaceView) {
    let hype = view.race().hype(view.focus);
    let level = real(hype.level);
    let is_hushed = hype.hush > 0;
    let colour = if is_hushed { MIST } else { GOLD.lerp(SIGNAL, level) };
    canvas.panel(panel, SHADE);
    canvas.reserve(panel);
    canvas.panel(panel.left_part(level.max(MIN_HYPE_FILL)), colour.extend(HYPE_OPACITY));
    canvas.text(if is_hushed { "HUSH" } else { "HYPE" }, panel.at(HYPE_LABEL_START, 0.5), HYPE_LABEL_STYLE);
    canvas.text(&format!("{:.0}%", level * 100.0), panel.at(HYPE_FIGURE_END, 0.5), HYPE_FIGURE_STYLE);
}

fn draw_crates(canvas: &mut Canvas, meter: Rect, view: &RaceView) {
    let held = view.race().riders()[view.focus].crates;
    for slot in 0..MAX_CRATES {
        let pip = Rect::new(meter.min.x + CRATE_PIP_PITCH * slot as f32, meter.min.y, CRATE_PIP_WIDTH, meter.height());
        canvas.panel(pip, if slot < held { GOLD.extend(1.0) } else { SHADE });
    }
}

fn draw_coins(canvas: &mut Canvas, panel: Rect, view: &RaceView) {
    let coin = panel.at(COIN_CENTRE, 0.5);
    canvas.panel(panel, SHADE);
    canvas.reserve(panel);
    canvas.disc(coin, COIN_RADIUS, GOLD.extend(1.0));
    canvas.fill(Rect::from_centre(coin, COIN_STAMP_SIZE), COIN_STAMP_COLOUR);
    let taken = view.race().runs()[view.focus].coins();
    let count = canvas.text(&taken.to_string(), panel.at(COIN_COUNT_END, 0.5), COIN_COUNT_STYLE);
    canvas.text(&format!("/{}", view.ground.coins().len()), count.max + COIN_TOTAL_OFFSET, COIN_TOTAL_STYLE);
}

//! The top left corner in a race with others: the rider's place, and the gap to the nearest rival in the order.

use super::SHADE;
use super::gap::{Gap, seconds_to_cover};
use super::layout::{SIDE_INDENT, TOP_LEFT_WIDTH};
use crate::RaceView;
use crate::math::real;
use crate::palette::{GOLD, MIST, PAPER};
use crate::ui::{Align, Canvas, Rect, TextStyle, ordinal};
use glam::Vec2;
use powderline_sim::Race;
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};

/// Places mean nothing until the field has been riding for this long.
const SETTLING_TICKS: u32 = 30;

const PANEL_HEIGHT: f32 = 52.0;
/// A share of the way across the panel.
const PLACE_END: f32 = 0.68;
const PLACE_STYLE: TextStyle = TextStyle::bold(40.0).align(Align::Right).max_width(62.0);
const FIELD_STYLE: TextStyle = TextStyle::bold(18.0).colour(MIST);
/// From the end of the place's baseline.
const FIELD_OFFSET: Vec2 = Vec2::new(3.0, -6.0);

/// From the panel's lower left corner, along its lean.
const GAP_STRIP_OFFSET: Vec2 = Vec2::new(-4.0, 3.0);
const GAP_STRIP_SIZE: Vec2 = Vec2::new(TOP_LEFT_WIDTH, 22.0);
const GAP_STYLE: TextStyle = TextStyle::bold(16.0).centred().max_width(90.0);

pub fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView) {
    let standings = view.race().standings();
    let has_settled = view.race().tick() > COUNTDOWN_TICKS + SETTLING_TICKS;
    let place = standings.iter().position(|&seat| seat == view.focus).filter(|_| has_settled);

    let panel = Rect::new(area.min.x + SIDE_INDENT, area.min.y, TOP_LEFT_WIDTH, PANEL_HEIGHT);
    canvas.panel(panel, SHADE);
    let style = PLACE_STYLE.colour(if place == Some(0) { GOLD } else { PAPER });
    let figure = canvas.text(&place.map_or("–".into(), ordinal), panel.at(PLACE_END, 0.5), style);
    canvas.text(&format!("/{}", standings.len()), figure.max + FIELD_OFFSET, FIELD_STYLE);

    if let Some(gap) = place.and_then(|place| gap_to_neighbour(view.race(), &standings, place)) {
        let strip = Rect::from_corner(panel.at(0.0, 1.0) + GAP_STRIP_OFFSET, GAP_STRIP_SIZE);
        canvas.panel(strip, SHADE);
        canvas.text(&gap.text(), strip.centre(), GAP_STYLE.colour(gap.colour()));
    }
}

/// To the rider ahead or, from the lead, to the next. There is none while only one of the two has finished.
fn gap_to_neighbour(race: &Race, standings: &[usize], place: usize) -> Option<Gap> {
    let chaser_place = place.max(1);
    let leader = &race.runs()[standings[chaser_place - 1]];
    let chaser = &race.runs()[standings[chaser_place]];
    let chaser_speed = race.riders()[standings[chaser_place]].speed();
    let seconds = match (leader.finish(), chaser.finish()) {
        (Some(leader_ticks), Some(chaser_ticks)) => real(chaser_ticks - leader_ticks) / TICK_RATE as f32,
        (None, None) => seconds_to_cover(leader.progress - chaser.progress, chaser_speed),
        _ => return None,
    };
    Some(Gap { seconds: seconds.abs(), is_ahead: place == 0 })
}

//! The one-line rows that are only read: headings, large figures, facts and medals.

use crate::palette::{GOLD, MEDALS, MIST, NIGHT};
use crate::ui::{Canvas, Rect, TextStyle, rgba};
use glam::{Vec2, Vec4};

const HEADING_STYLE: TextStyle = TextStyle::bold(32.0);
/// A share of the way down the row.
const HEADING_LEVEL: f32 = 0.45;

const FIGURE_STYLE: TextStyle = TextStyle::bold(78.0).colour(GOLD);
const FIGURE_LABEL_STYLE: TextStyle = TextStyle::bold(22.0);
/// Shares of the row's width.
const FIGURE_WIDTH: f32 = 0.6;
const FIGURE_LABEL_WIDTH: f32 = 0.36;
/// A share of the way down the figure.
const FIGURE_LABEL_LEVEL: f32 = 0.85;
const FIGURE_LABEL_GAP: f32 = 12.0;

const FACT_NAME_STYLE: TextStyle = TextStyle::bold(16.0).colour(GOLD);
const FACT_VALUE_STYLE: TextStyle = TextStyle::plain(16.0);
/// Shares of the row's width.
const FACT_NAME_END: f32 = 0.36;
const FACT_VALUE_START: f32 = 0.39;

const MEDAL_TIME_STYLE: TextStyle = TextStyle::bold(17.0);
const MEDAL_RADIUS: f32 = 10.0;
/// A medal that has not been earned is a ring round this hole. One that has bears a diamond.
const MEDAL_HOLE_RADIUS: f32 = 7.5;
const MEDAL_DIAMOND_RADIUS: f32 = 5.5;
const MEDAL_DIAMOND_COLOUR: Vec4 = rgba(NIGHT, 0.55);
/// From the left of a medal's third of the row to its centre, and to its time.
const MEDAL_INDENT: f32 = 11.0;
const MEDAL_TIME_INDENT: f32 = 27.0;
const MEDAL_TIME_PADDING: f32 = 7.0;

pub fn draw_heading(canvas: &mut Canvas, rect: Rect, text: &str) {
    canvas.text(&text.to_uppercase(), rect.at(0.0, HEADING_LEVEL), HEADING_STYLE.max_width(rect.width()));
}

pub fn draw_figure(canvas: &mut Canvas, rect: Rect, value: &str, label: &str) {
    let figure = canvas.text(value, rect.at(0.0, 0.5), FIGURE_STYLE.max_width(rect.width() * FIGURE_WIDTH));
    let label_start = figure.at(1.0, FIGURE_LABEL_LEVEL) + Vec2::X * FIGURE_LABEL_GAP;
    canvas.text(&label.to_uppercase(), label_start, FIGURE_LABEL_STYLE.max_width(rect.width() * FIGURE_LABEL_WIDTH));
}

pub fn draw_fact(canvas: &mut Canvas, rect: Rect, name: &str, value: &str) {
    let value_width = rect.width() * (1.0 - FACT_VALUE_START);
    canvas.text(name, rect.at(0.0, 0.5), FACT_NAME_STYLE.max_width(rect.width() * FACT_NAME_END));
    canvas.text(value, rect.at(FACT_VALUE_START, 0.5), FACT_VALUE_STYLE.max_width(value_width));
}

pub fn draw_medals(canvas: &mut Canvas, rect: Rect, times: &[String; 3], best_earned: Option<usize>) {
    let pitch = rect.width() / times.len() as f32;
    for (index, (time, metal)) in times.iter().zip(MEDALS).enumerate() {
        let start = rect.at(0.0, 0.5) + Vec2::X * pitch * index as f32;
        let centre = start + Vec2::X * MEDAL_INDENT;
        let is_earned = best_earned.is_some_and(|best| best <= index);
        canvas.disc(centre, MEDAL_RADIUS, metal.extend(1.0));
        if is_earned {
            canvas.regular_polygon(centre, Vec2::NEG_Y * MEDAL_DIAMOND_RADIUS, 4, MEDAL_DIAMOND_COLOUR);
        } else {
            canvas.disc(centre, MEDAL_HOLE_RADIUS, NIGHT.extend(1.0));
        }
        let style = MEDAL_TIME_STYLE.colour(if is_earned { metal } else { MIST });
        let width = pitch - MEDAL_TIME_INDENT - MEDAL_TIME_PADDING;
        canvas.text(time, start + Vec2::X * MEDAL_TIME_INDENT, style.max_width(width));
    }
}

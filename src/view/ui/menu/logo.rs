//! The game's name, with a carved line under it. Its lengths are shares of the row's width.

use crate::palette::SIGNAL;
use crate::ui::{Canvas, Rect, TextStyle};
use glam::Vec2;

const HEIGHT: f32 = 0.27;
const TEXT_SIZE: f32 = 0.2;
/// The middle of the name, as a share of the way down the row.
const TEXT_LEVEL: f32 = 0.36;
/// How far the line lies below the name, how far it sways, and half its greatest thickness.
const LINE_DROP: f32 = 0.052;
const LINE_SWAY: f32 = 0.016;
const LINE_HALF_THICKNESS: f32 = 0.009;
/// The sway is this many times `LINE_SWAY` at the start, and loses `SWAY_DECAY` of that by the end.
const SWAY_AT_START: f32 = 1.2;
const SWAY_DECAY: f32 = 0.5;
/// The phases, in radians, that the sway and the thickness go through from end to end.
const SWAY_RADIANS: f32 = 9.0;
const THICKNESS_RADIANS: f32 = 3.0;
const SEGMENTS: usize = 40;

pub fn height(width: f32) -> f32 {
    width * HEIGHT
}

pub fn draw(canvas: &mut Canvas, rect: Rect) {
    let width = rect.width();
    let name = canvas.text(
        "POWDERLINE",
        rect.at(0.0, TEXT_LEVEL),
        TextStyle::bold(width * TEXT_SIZE).outlined().max_width(width),
    );
    // The line thickens and thins as the track of a turn does.
    let edges = |joint: usize| {
        let along = joint as f32 / SEGMENTS as f32;
        let sway = (along * SWAY_RADIANS).sin() * LINE_SWAY * (SWAY_AT_START - along * SWAY_DECAY);
        let middle = name.at(along, 1.0) + Vec2::Y * width * (LINE_DROP + sway);
        let half_thickness = Vec2::Y * width * LINE_HALF_THICKNESS * (along * THICKNESS_RADIANS).sin();
        [middle - half_thickness, middle + half_thickness]
    };
    for segment in 0..SEGMENTS {
        let [top_left, bottom_left] = edges(segment);
        // Each segment laps over the next, which hides the smoothed edge between them.
        let [top_right, bottom_right] = edges(segment + 1).map(|corner| corner + Vec2::X);
        canvas.polygon(&[top_left, top_right, bottom_right, bottom_left], SIGNAL.extend(1.0));
    }
}

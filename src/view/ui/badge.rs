//! A letter or a number on a rider's colour.

use super::{Canvas, Rect, TextStyle};
use crate::palette::{NIGHT, PAPER};
use glam::Vec3;

/// How much red, green and blue each add to a colour's lightness.
const LUMA_WEIGHTS: Vec3 = Vec3::new(0.3, 0.59, 0.11);
/// A colour lighter than this takes dark text.
const LIGHT_LUMA: f32 = 0.6;
/// The size of the text, as a share of the badge's height.
const TEXT_SHARE: f32 = 0.66;

pub fn draw_badge(canvas: &mut Canvas, rect: Rect, colour: Vec3, text: &str) {
    canvas.panel(rect, colour.extend(1.0));
    canvas.text(text, rect.centre(), TextStyle::bold(rect.height() * TEXT_SHARE).colour(ink_on(colour)).centred());
}

/// The colour of text that can be read on `colour`.
pub fn ink_on(colour: Vec3) -> Vec3 {
    if colour.dot(LUMA_WEIGHTS) > LIGHT_LUMA { NIGHT } else { PAPER }
}

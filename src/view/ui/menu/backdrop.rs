//! The dark ground on which a menu is read.

use super::Anchor;
use super::layout::MARGIN;
use crate::palette::{NIGHT, SIGNAL};
use crate::ui::{Canvas, Rect, rgba};
use glam::{Vec2, Vec4};

const GROUND: Vec4 = rgba(NIGHT, 0.88);
/// Over the whole picture, behind a menu in the middle.
const DIMMING: Vec4 = rgba(NIGHT, 0.3);
const PADDING: f32 = MARGIN + 6.0;
/// The ground runs this far off the screen, so that its smoothed edges are not seen.
const BLEED: f32 = 2.0;
/// The edge of a sheet at the left leans this far across for each unit up.
const SIDE_SHEET_SLANT: f32 = 0.13;
/// The edge of a sheet at the bottom is this much higher at the left than at the right.
const BOTTOM_SHEET_RISE: f32 = 22.0;
/// From a sheet's edge to the far side of the stripe along it.
const SIDE_STRIPE: Vec2 = Vec2::new(7.0, 0.0);
const BOTTOM_STRIPE: Vec2 = Vec2::new(0.0, -5.0);

/// `frame` is the box round the menu's rows.
pub fn draw(canvas: &mut Canvas, anchor: Anchor, frame: Rect) {
    let padded = frame.outset(PADDING);
    let screen = canvas.space.screen.outset(BLEED);
    match anchor {
        Anchor::Middle => {
            canvas.fill(screen, DIMMING);
            canvas.fill(padded, GROUND);
        }
        Anchor::Head => {
            let bar = Rect { min: screen.min, max: Vec2::new(screen.max.x, frame.max.y + MARGIN) };
            canvas.fill(bar, GROUND);
        }
        Anchor::Aside | Anchor::Steady { .. } if canvas.space.is_wide() => {
            let top = Vec2::new(padded.max.x + screen.height() * SIDE_SHEET_SLANT, screen.min.y);
            let bottom = Vec2::new(padded.max.x, screen.max.y);
            draw_sheet(canvas, [top, bottom, screen.at(0.0, 1.0), screen.min], SIDE_STRIPE);
        }
        Anchor::Aside | Anchor::Steady { .. } => {
            let left = Vec2::new(screen.min.x, padded.min.y - BOTTOM_SHEET_RISE);
            let right = Vec2::new(screen.max.x, padded.min.y);
            draw_sheet(canvas, [left, right, screen.max, screen.at(0.0, 1.0)], BOTTOM_STRIPE);
        }
    }
}

/// A sheet with a stripe along the edge between its first two corners.
fn draw_sheet(canvas: &mut Canvas, corners: [Vec2; 4], stripe: Vec2) {
    let [from, to, ..] = corners;
    canvas.polygon(&corners, GROUND);
    canvas.polygon(&[from, from + stripe, to + stripe, to], SIGNAL.extend(1.0));
}

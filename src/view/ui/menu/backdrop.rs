//! The dark ground on which a menu is read.

use super::layout::MARGIN;
use super::{Anchor, MenuLayout, Workbench};
use crate::palette::{NIGHT, SIGNAL};
use crate::ui::{Canvas, Rect, rgba};
use glam::{Vec2, Vec4};

/// Between the rows and the edge of the ground.
pub const PADDING: f32 = MARGIN + 6.0;
const GROUND: Vec4 = rgba(NIGHT, 0.93);
/// Over the whole picture, behind a menu in the middle.
const DIMMING: Vec4 = rgba(NIGHT, 0.3);
/// The ground runs this far off the screen, so that its smoothed edges are not seen.
const BLEED: f32 = 2.0;
/// The edge of a sheet at the side leans this far across for each unit up: alone, and as one of two.
const SIDE_SHEET_SLANT: f32 = 0.13;
const FLANK_SLANT: f32 = 0.05;
/// The edge of a sheet at the bottom is this much higher at the left than at the right.
const BOTTOM_SHEET_RISE: f32 = 22.0;
/// From a sheet's edge to the far side of the stripe along it.
const SIDE_STRIPE: Vec2 = Vec2::new(7.0, 0.0);
const BOTTOM_STRIPE: Vec2 = Vec2::new(0.0, -5.0);

pub fn draw(canvas: &mut Canvas, layout: &MenuLayout) {
    let screen = canvas.space.screen.outset(BLEED);
    let clear = uncovered(layout);
    match layout.anchor {
        // Whatever is worked on draws the ground, between its picture and its charts.
        Anchor::Workbench => {}
        Anchor::Middle => {
            canvas.fill(screen, DIMMING);
            canvas.fill(layout.frame.outset(PADDING), GROUND);
        }
        Anchor::Head => canvas.fill(Rect { min: screen.min, max: Vec2::new(screen.max.x, clear.min.y) }, GROUND),
        _ if canvas.space.is_wide() => {
            let half_lean = half_lean(layout);
            let top = Vec2::new(clear.min.x + half_lean, screen.min.y);
            let bottom = Vec2::new(clear.min.x - half_lean, screen.max.y);
            draw_sheet(canvas, [top, bottom, screen.at(0.0, 1.0), screen.min], SIDE_STRIPE);
            if layout.flank_width.is_some() {
                let across = Vec2::X * clear.width();
                draw_sheet(canvas, [bottom + across, top + across, screen.at(1.0, 0.0), screen.max], -SIDE_STRIPE);
            }
        }
        _ => {
            let left = Vec2::new(screen.min.x, clear.max.y - BOTTOM_SHEET_RISE / 2.0);
            let right = Vec2::new(screen.max.x, clear.max.y + BOTTOM_SHEET_RISE / 2.0);
            draw_sheet(canvas, [left, right, screen.max, screen.at(0.0, 1.0)], BOTTOM_STRIPE);
        }
    }
}

/// What the ground leaves of the screen, up to the middle of each leaning edge. A dimmed picture is all in view.
pub fn uncovered(layout: &MenuLayout) -> Rect {
    let mut clear = layout.space.screen;
    let frame = layout.frame;
    match layout.anchor {
        Anchor::Middle => {}
        Anchor::Workbench => clear = Workbench::new(layout.space).picture,
        Anchor::Head => clear.min.y = frame.max.y + MARGIN,
        _ if !layout.space.is_wide() => clear.max.y = frame.min.y - PADDING - BOTTOM_SHEET_RISE / 2.0,
        _ => match layout.flank_width {
            Some(width) => {
                clear.min.x = frame.min.x + width + MARGIN + half_lean(layout);
                clear.max.x = frame.max.x - width - MARGIN - half_lean(layout);
            }
            None => clear.min.x = frame.max.x + PADDING + half_lean(layout),
        },
    }
    clear
}

/// From the middle of a side sheet's edge to either end of it, across.
fn half_lean(layout: &MenuLayout) -> f32 {
    let slant = if layout.flank_width.is_some() { FLANK_SLANT } else { SIDE_SHEET_SLANT };
    layout.space.screen.height() * slant / 2.0
}

/// A sheet with a stripe along the edge between its first two corners.
fn draw_sheet(canvas: &mut Canvas, corners: [Vec2; 4], stripe: Vec2) {
    let [from, to, ..] = corners;
    canvas.polygon(&corners, GROUND);
    canvas.polygon(&[from, from + stripe, to + stripe, to], SIGNAL.extend(1.0));
}

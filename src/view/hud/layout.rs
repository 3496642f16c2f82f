//! The places that more than one part of the HUD must know, in layout units.

use crate::ui::{LayoutSpace, Rect};
use glam::Vec2;

/// Between the HUD and the edge of the screen.
const MARGIN: f32 = 12.0;
/// Panels at the sides stand in by this much, for their leaning corners.
pub const SIDE_INDENT: f32 = 3.0;
/// The width of the panels in the top left corner.
pub const TOP_LEFT_WIDTH: f32 = 100.0;

const CLOCK_SIZE: Vec2 = Vec2::new(112.0, 38.0);
/// In an area narrower than this, the clock moves right to keep clear of the top left corner.
const NARROW_WIDTH: f32 = 480.0;
const NARROW_CLOCK_SHIFT: f32 = 26.0;

/// The panel in each lower corner, and how far its top is from the bottom of the area.
const CORNER_PANEL_SIZE: Vec2 = Vec2::new(118.0, 48.0);
const CORNER_PANEL_RISE: f32 = 62.0;
const LEFT_PANEL_INDENT: f32 = 7.0;
/// From such a panel's lower left corner to the meter beneath it, which follows its lean.
const METER_OFFSET: Vec2 = Vec2::new(-4.5, 3.0);
const METER_HEIGHT: f32 = 11.0;

/// The part of the screen that the HUD keeps within.
pub fn area(space: &LayoutSpace) -> Rect {
    space.safe.inset(MARGIN)
}

pub fn clock(area: Rect) -> Rect {
    let shift = if area.width() < NARROW_WIDTH { NARROW_CLOCK_SHIFT } else { 0.0 };
    Rect::from_centre(area.at(0.5, 0.0) + Vec2::new(shift, CLOCK_SIZE.y / 2.0), CLOCK_SIZE)
}

/// The panel in the lower right corner.
pub fn speedometer(area: Rect) -> Rect {
    let corner = area.max - Vec2::new(SIDE_INDENT + CORNER_PANEL_SIZE.x, CORNER_PANEL_RISE);
    Rect::from_corner(corner, CORNER_PANEL_SIZE)
}

/// The panel for coins or hype.
pub fn lower_left_panel(area: Rect) -> Rect {
    Rect::from_corner(area.at(0.0, 1.0) + Vec2::new(LEFT_PANEL_INDENT, -CORNER_PANEL_RISE), CORNER_PANEL_SIZE)
}

/// The strip beneath a panel in a lower corner.
pub fn meter_under(panel: Rect) -> Rect {
    Rect::from_corner(panel.at(0.0, 1.0) + METER_OFFSET, Vec2::new(panel.width(), METER_HEIGHT))
}

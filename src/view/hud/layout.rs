//! The places that more than one part of the HUD must know, in layout units.

use crate::ui::{LayoutSpace, Rect};
use glam::Vec2;

/// Between the HUD and the edge of the screen.
const MARGIN: f32 = 12.0;
/// The progress line runs along the top, and the rest of the HUD starts this much lower for it.
const PROGRESS_LINE_ROOM: f32 = 8.0;
/// Between one thing and the next.
pub const GAP: f32 = 7.0;
/// Panels at the sides stand in by this much, for their leaning corners.
pub const SIDE_INDENT: f32 = 3.0;
/// The width of the panels in the top left corner.
pub const TOP_LEFT_WIDTH: f32 = 100.0;
pub const TOP_ROW_HEIGHT: f32 = 38.0;

/// Where the run lies ahead of the rider, in shares of the screen.
const VIEW_AHEAD_WIDE: Rect = Rect { min: Vec2::new(0.3, 0.22), max: Vec2::new(0.7, 0.62) };
const VIEW_AHEAD_UPRIGHT: Rect = Rect { min: Vec2::new(0.16, 0.31), max: Vec2::new(0.84, 0.62) };

const CLOCK_SIZE: Vec2 = Vec2::new(112.0, TOP_ROW_HEIGHT);

/// The panel in each lower corner, and how far its top is from the bottom of the area.
const CORNER_PANEL_SIZE: Vec2 = Vec2::new(118.0, 48.0);
const CORNER_PANEL_RISE: f32 = 62.0;
const LEFT_PANEL_INDENT: f32 = 7.0;
/// From such a panel's lower left corner to the meter beneath it, which follows its lean.
const METER_OFFSET: Vec2 = Vec2::new(-4.5, 3.0);
const METER_HEIGHT: f32 = 11.0;
const SPEED_CAPTION_HEIGHT: f32 = 18.0;

/// The part of the screen that the HUD keeps within.
pub fn area(space: &LayoutSpace) -> Rect {
    let mut area = space.safe.inset(MARGIN);
    area.min.y += PROGRESS_LINE_ROOM;
    area
}

/// The middle of the picture, where the run vanishes. No text goes there.
pub fn view_ahead(space: &LayoutSpace) -> Rect {
    space.screen.part(if space.is_wide() { VIEW_AHEAD_WIDE } else { VIEW_AHEAD_UPRIGHT })
}

/// Beside the top left corner, since the signs over the run pass through the top of the middle.
pub fn clock(area: Rect) -> Rect {
    Rect::from_corner(area.min + Vec2::X * (SIDE_INDENT + TOP_LEFT_WIDTH + GAP), CLOCK_SIZE)
}

/// The panel in the lower right corner.
pub fn speedometer(area: Rect) -> Rect {
    let corner = area.max - Vec2::new(SIDE_INDENT + CORNER_PANEL_SIZE.x, CORNER_PANEL_RISE);
    Rect::from_corner(corner, CORNER_PANEL_SIZE)
}

/// The strip above the speedometer, which says what is speeding the rider up.
pub fn speed_caption(area: Rect) -> Rect {
    let panel = speedometer(area);
    Rect { min: panel.min - Vec2::Y * SPEED_CAPTION_HEIGHT, max: panel.at(1.0, 0.0) }
}

/// The panel for coins or hype.
pub fn lower_left_panel(area: Rect) -> Rect {
    Rect::from_corner(area.at(0.0, 1.0) + Vec2::new(LEFT_PANEL_INDENT, -CORNER_PANEL_RISE), CORNER_PANEL_SIZE)
}

/// The strip beneath a panel in a lower corner.
pub fn meter_under(panel: Rect) -> Rect {
    Rect::from_corner(panel.at(0.0, 1.0) + METER_OFFSET, Vec2::new(panel.width(), METER_HEIGHT))
}

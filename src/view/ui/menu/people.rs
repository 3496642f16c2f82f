//! A rider in a list, on a line of any size.

use crate::palette::MIST;
use crate::ui::{Align, Canvas, Rect, TextStyle, draw_badge, rgba};
use glam::{Vec2, Vec3, Vec4};
use powderline_ports::isolated;

/// A line that is lower than this has no room for small type under the name.
const MIN_TWO_LINE_HEIGHT: f32 = 26.0;
/// Where the text has less width than this, the status takes the place of the detail.
const MIN_WIDTH_FOR_DETAIL: f32 = 160.0;

const PLATE: Vec4 = rgba(MIST, 0.1);
const OWN_PLATE: Vec4 = rgba(MIST, 0.3);
/// The badge's width, and the padding round the text, as shares of the line's height.
const BADGE_ASPECT: f32 = 1.1;
const PADDING_SHARE: f32 = 0.24;
/// The most of the line's width that the status may take.
const STATUS_SHARE: f32 = 0.36;

const NAME_SIZE: f32 = 17.0;
const NARROW_NAME_SIZE: f32 = 14.0;
const DETAIL_STYLE: TextStyle = TextStyle::plain(12.0).colour(MIST);
const BRIEF_STATUS_SIZE: f32 = 12.5;
/// Type is no larger than this share of the line's height.
const TYPE_SHARE: f32 = 0.74;
/// The same for a name that has another line under it.
const UPPER_TYPE_SHARE: f32 = 0.52;
/// Where two lines share the height, the shares of the way down at which they stand.
const NAME_LEVEL: f32 = 0.29;
const DETAIL_LEVEL: f32 = 0.77;

/// A rider in a list.
#[derive(Clone, Debug, Default)]
pub struct Person {
    /// A place or an initial, shown on their colour.
    pub badge: String,
    /// The colour of their jacket.
    pub colour: Vec3,
    /// Shown exactly as it is given.
    pub name: String,
    /// In small type under the name, where there is room.
    pub detail: String,
    /// At the right: a time, or whether they are ready.
    pub status: String,
    /// The colour of the status.
    pub status_colour: Vec3,
    /// Whether this is the player, whose row is lighter.
    pub own: bool,
}

impl Person {
    pub(super) fn texts(&self) -> [&String; 4] {
        [&self.badge, &self.name, &self.detail, &self.status]
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, line: Rect) {
        let text_area = self.draw_plate(canvas, line);
        self.draw_text(canvas, text_area);
    }

    /// Draws the plate and the badge, and returns what they leave for text.
    pub(super) fn draw_plate(&self, canvas: &mut Canvas, line: Rect) -> Rect {
        canvas.panel(line, self.plate_colour());
        let badge = badge_rect(line);
        draw_badge(canvas, badge, self.colour, &self.badge);
        let padding = Vec2::X * line.height() * PADDING_SHARE;
        Rect { min: badge.at(1.0, 0.0) + padding, max: line.max - padding }
    }

    pub(super) fn plate_colour(&self) -> Vec4 {
        if self.own { OWN_PLATE } else { PLATE }
    }

    /// Sets as much of the name, the detail and the status as `area` has room for.
    pub(super) fn draw_text(&self, canvas: &mut Canvas, area: Rect) {
        let name = isolated(&self.name);
        let has_two_lines = area.height() >= MIN_TWO_LINE_HEIGHT;
        let is_narrow = area.width() < MIN_WIDTH_FOR_DETAIL;
        let name_style = TextStyle::plain(type_size(area));
        let status_size = if is_narrow { BRIEF_STATUS_SIZE } else { type_size(area) };
        let status_style = TextStyle::bold(status_size).colour(self.status_colour);
        let upper_style = TextStyle::plain(NAME_SIZE.min(area.height() * UPPER_TYPE_SHARE));
        if has_two_lines && is_narrow && !self.status.is_empty() {
            canvas.text(&name, area.at(0.0, NAME_LEVEL), upper_style.max_width(area.width()));
            canvas.text(&self.status, area.at(0.0, DETAIL_LEVEL), status_style.max_width(area.width()));
            return;
        }
        let status_width = (area.width() + area.height()) * STATUS_SHARE;
        let status =
            canvas.text(&self.status, area.at(1.0, 0.5), status_style.align(Align::Right).max_width(status_width));
        let width = status.min.x - area.min.x - area.height() * PADDING_SHARE;
        if has_two_lines && !is_narrow && !self.detail.is_empty() {
            canvas.text(&name, area.at(0.0, NAME_LEVEL), upper_style.max_width(width));
            canvas.text(&self.detail, area.at(0.0, DETAIL_LEVEL), DETAIL_STYLE.max_width(width));
        } else {
            canvas.text(&name, area.at(0.0, 0.5), name_style.max_width(width));
        }
    }
}

/// The badge at the left of a line.
pub fn badge_rect(line: Rect) -> Rect {
    Rect::from_corner(line.min, Vec2::new(BADGE_ASPECT, 1.0) * line.height())
}

/// The size of a name on a line.
pub fn type_size(line: Rect) -> f32 {
    let largest = if line.width() < MIN_WIDTH_FOR_DETAIL { NARROW_NAME_SIZE } else { NAME_SIZE };
    largest.min(line.height() * TYPE_SHARE)
}

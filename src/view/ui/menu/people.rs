//! Riders in a list: one to a row, or a whole roster.

use super::layout::ROW_GAP;
use crate::palette::MIST;
use crate::ui::{Align, Canvas, LayoutSpace, Rect, TextStyle, draw_badge, rgba};
use glam::{Vec2, Vec3, Vec4};

pub const PERSON_HEIGHT: f32 = 34.0;
/// On an upright screen, a roster of more than this stands two abreast.
const MAX_SINGLE_FILE: usize = 4;

const PLATE: Vec4 = rgba(MIST, 0.1);
const OWN_PLATE: Vec4 = rgba(MIST, 0.26);
const BADGE_WIDTH: f32 = 36.0;
/// From the row's left side to the name.
const NAME_INDENT: f32 = 46.0;
/// After the name and the detail, and after the status.
const NAME_PADDING: f32 = 8.0;
const STATUS_PADDING: f32 = 12.0;
/// The most of the row's width that the status may take.
const STATUS_SHARE: f32 = 0.36;

const NAME_STYLE: TextStyle = TextStyle::plain(17.0);
const DETAIL_STYLE: TextStyle = TextStyle::plain(12.0).colour(MIST);
const STATUS_STYLE: TextStyle = TextStyle::bold(18.0).align(Align::Right);
const BRIEF_STATUS_STYLE: TextStyle = TextStyle::bold(14.0);
/// Where two lines share the row, the shares of the way down at which they stand.
const NAME_LEVEL: f32 = 0.31;
const DETAIL_LEVEL: f32 = 0.76;
const BRIEF_NAME_LEVEL: f32 = 0.29;
const BRIEF_STATUS_LEVEL: f32 = 0.75;

/// A rider in a list.
#[derive(Clone, Debug)]
pub struct Person {
    /// A place or an initial, shown on their colour.
    pub badge: String,
    /// The colour of their jacket.
    pub colour: Vec3,
    /// Shown exactly as it is given.
    pub name: String,
    /// In small type under the name.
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

    pub(super) fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        self.draw_plate(canvas, rect);
        let status_style = STATUS_STYLE.colour(self.status_colour).max_width(rect.width() * STATUS_SHARE);
        let status = canvas.text(&self.status, rect.at(1.0, 0.5) - Vec2::X * STATUS_PADDING, status_style);
        let width = status.min.x - rect.min.x - NAME_INDENT - NAME_PADDING;
        let name_level = if self.detail.is_empty() { 0.5 } else { NAME_LEVEL };
        canvas.text(&self.name, line_start(rect, name_level), NAME_STYLE.max_width(width));
        canvas.text(&self.detail, line_start(rect, DETAIL_LEVEL), DETAIL_STYLE.max_width(width));
    }

    /// In half a row, with the status in the place of the detail.
    fn draw_brief(&self, canvas: &mut Canvas, rect: Rect) {
        self.draw_plate(canvas, rect);
        let width = rect.width() - NAME_INDENT - NAME_PADDING;
        let status_style = BRIEF_STATUS_STYLE.colour(self.status_colour).max_width(width);
        canvas.text(&self.name, line_start(rect, BRIEF_NAME_LEVEL), NAME_STYLE.max_width(width));
        canvas.text(&self.status, line_start(rect, BRIEF_STATUS_LEVEL), status_style);
    }

    fn draw_plate(&self, canvas: &mut Canvas, rect: Rect) {
        canvas.panel(rect, if self.own { OWN_PLATE } else { PLATE });
        draw_badge(canvas, Rect::new(rect.min.x, rect.min.y, BADGE_WIDTH, rect.height()), self.colour, &self.badge);
    }
}

pub fn roster_height(people: &[Person], space: &LayoutSpace) -> f32 {
    let rows = people.len().div_ceil(abreast(people, space));
    rows as f32 * (PERSON_HEIGHT + ROW_GAP) - ROW_GAP
}

pub fn draw_roster(canvas: &mut Canvas, rect: Rect, people: &[Person]) {
    let abreast = abreast(people, &canvas.space);
    let pitch = Vec2::new((rect.width() + ROW_GAP) / abreast as f32, PERSON_HEIGHT + ROW_GAP);
    for (index, person) in people.iter().enumerate() {
        let cell = Vec2::new((index % abreast) as f32, (index / abreast) as f32);
        let place = Rect::from_corner(rect.min + pitch * cell, pitch - ROW_GAP);
        if abreast == 1 {
            person.draw(canvas, place);
        } else {
            person.draw_brief(canvas, place);
        }
    }
}

fn abreast(people: &[Person], space: &LayoutSpace) -> usize {
    if people.len() > MAX_SINGLE_FILE && !space.is_wide() { 2 } else { 1 }
}

fn line_start(rect: Rect, level: f32) -> Vec2 {
    rect.at(0.0, level) + Vec2::X * NAME_INDENT
}

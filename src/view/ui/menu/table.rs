//! A table of a race's results or of a cup's points, and the awards that go with it.

use super::heights::Extent;
use super::list::{LINE_GAP, List};
use super::people::{Person, type_size};
use crate::palette::{BAD, GOLD, GOOD, MIST};
use crate::ui::{Align, Canvas, Rect, TextStyle};
use glam::{Vec2, Vec3};
use powderline_ports::isolated;

/// The columns for movement and for points gained, and what is in them, in ems of the line's name.
const MOVEMENT_WIDTH_EMS: f32 = 0.75;
const MOVEMENT_RADIUS_EMS: f32 = 0.32;
const GAIN_WIDTH_EMS: f32 = 1.65;
const GAIN_SIZE_EMS: f32 = 0.85;

/// From one award to the next, with its reason on a line of its own, and with all on one line.
const AWARD_PITCH: f32 = 38.0;
const MIN_AWARD_PITCH: f32 = 19.0;
const MIN_TWO_LINE_AWARD_HEIGHT: f32 = 27.0;
const AWARD_TITLE_STYLE: TextStyle = TextStyle::bold(15.0).colour(GOLD);
const AWARD_NAME_STYLE: TextStyle = TextStyle::plain(15.0);
const AWARD_REASON_STYLE: TextStyle = TextStyle::plain(12.5).colour(MIST);
const AWARD_STRIPE_WIDTH: f32 = 5.0;
const AWARD_WORD_GAP: f32 = 7.0;
/// The most of a line's width that the title may take, and the least that is worth giving to the reason.
const AWARD_TITLE_SHARE: f32 = 0.5;
const MIN_REASON_SHARE: f32 = 0.3;

/// One line of a table.
#[derive(Clone, Debug)]
pub struct Standing {
    /// Their badge is their place, and their status is their time or their points.
    pub person: Person,
    /// The points that they have just gained, such as "+10", or nothing.
    pub gain: String,
    /// The places that they have just climbed, which are negative if they have fallen.
    pub movement: i8,
}

/// A prize for something other than winning.
#[derive(Clone, Debug)]
pub struct Award {
    pub title: String,
    /// Who has won it, and the colour of their jacket.
    pub name: String,
    pub colour: Vec3,
    /// What they did, in a few words. It is left out where there is no room.
    pub reason: String,
}

pub fn draw_table(canvas: &mut Canvas, area: Rect, standings: &[Standing]) {
    let has_movement = standings.iter().any(|standing| standing.movement != 0);
    let has_gains = standings.iter().any(|standing| !standing.gain.is_empty());
    for (standing, line) in standings.iter().zip(List::ordered(standings.len()).lines(area)) {
        let em = type_size(line);
        let mut text_area = standing.person.draw_plate(canvas, line);
        if has_movement {
            draw_movement(canvas, text_area.at(0.0, 0.5), em * MOVEMENT_RADIUS_EMS, standing.movement);
            text_area.min.x += em * MOVEMENT_WIDTH_EMS;
        }
        if has_gains {
            let style = TextStyle::bold(em * GAIN_SIZE_EMS).colour(GOOD).align(Align::Right);
            canvas.text(&standing.gain, text_area.at(1.0, 0.5), style.max_width(em * GAIN_WIDTH_EMS));
            text_area.max.x -= em * GAIN_WIDTH_EMS;
        }
        standing.person.draw_text(canvas, text_area);
    }
}

fn draw_movement(canvas: &mut Canvas, left: Vec2, radius: f32, movement: i8) {
    if movement != 0 {
        let (tip, colour) = if movement > 0 { (Vec2::NEG_Y, GOOD) } else { (Vec2::Y, BAD) };
        canvas.arrowhead(left + Vec2::X * radius / 2.0, tip * radius, colour.extend(1.0));
    }
}

pub fn awards_extent(count: usize) -> Extent {
    let height = |pitch: f32| (count as f32 * pitch - LINE_GAP).max(0.0);
    Extent { least: height(MIN_AWARD_PITCH), wanted: height(AWARD_PITCH) }
}

pub fn draw_awards(canvas: &mut Canvas, area: Rect, awards: &[Award]) {
    let pitch = (area.height() + LINE_GAP) / awards.len() as f32;
    for (index, award) in awards.iter().enumerate() {
        award.draw(canvas, Rect::new(area.min.x, area.min.y + pitch * index as f32, area.width(), pitch - LINE_GAP));
    }
}

impl Award {
    fn draw(&self, canvas: &mut Canvas, line: Rect) {
        let stripe = Rect::from_corner(line.min, Vec2::new(AWARD_STRIPE_WIDTH, line.height()));
        canvas.panel(stripe, self.colour.extend(1.0));
        let has_two_lines = line.height() >= MIN_TWO_LINE_AWARD_HEIGHT;
        let level = if has_two_lines { 0.27 } else { 0.5 };
        let after = |word: Rect| word.at(1.0, 0.5) + Vec2::X * AWARD_WORD_GAP;
        let start = stripe.at(1.0, level) + Vec2::X * AWARD_WORD_GAP;
        let title_style = AWARD_TITLE_STYLE.max_width(line.width() * AWARD_TITLE_SHARE);
        let title = canvas.text(&self.title.to_uppercase(), start, title_style);
        let name =
            canvas.text(&isolated(&self.name), after(title), AWARD_NAME_STYLE.max_width(line.max.x - after(title).x));
        let reason_start = if has_two_lines { Vec2::new(start.x, line.at(0.0, 0.77).y) } else { after(name) };
        let reason_width = line.max.x - reason_start.x;
        if reason_width > line.width() * MIN_REASON_SHARE {
            canvas.text(&self.reason, reason_start, AWARD_REASON_STYLE.max_width(reason_width));
        }
    }
}

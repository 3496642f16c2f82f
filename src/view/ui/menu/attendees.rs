//! Everybody in a room: the riders in a list, and the spectators in small type beneath them.

use super::heights::Extent;
use super::list::{LINE_GAP, List};
use super::people::{Person, badge_rect, type_size};
use crate::palette::{GOLD, MIST};
use crate::ui::{Canvas, Emote, Rect, TextStyle};
use glam::Vec2;
use powderline_ports::isolated;

const SPECTATORS_ABREAST: usize = 4;
const SPECTATOR_PITCH: f32 = 19.0;
const SPECTATOR_PADDING: f32 = 5.0;
const CAPTION_HEIGHT: f32 = 16.0;
const CAPTION_STYLE: TextStyle = TextStyle::bold(11.0).colour(MIST);
/// As shares of the size of the name beside it.
const CROWN_WIDTH: f32 = 0.9;
const CROWN_GAP: f32 = 0.25;
/// As a share of the line's height.
const EMOTE_RADIUS: f32 = 0.62;

/// Somebody who is in a room.
#[derive(Clone, Debug)]
pub struct Attendee<A> {
    pub person: Person,
    /// The host wears a crown.
    pub is_host: bool,
    /// It is shown in the place of their badge.
    pub emote: Option<Emote>,
    /// What pressing them asks for, if they can be pressed.
    pub action: Option<A>,
}

impl<A> Attendee<A> {
    pub(super) fn without_action(&self) -> Attendee<()> {
        let action = self.action.as_ref().map(|_| ());
        Attendee { person: self.person.clone(), is_host: self.is_host, emote: self.emote, action }
    }

    fn draw_as_rider(&self, canvas: &mut Canvas, line: Rect) {
        let badge = if self.emote.is_some() { String::new() } else { self.person.badge.clone() };
        let text_area = Person { badge, ..self.person.clone() }.draw_plate(canvas, line);
        if let Some(emote) = self.emote {
            emote.draw(canvas, badge_rect(line).centre(), line.height() * EMOTE_RADIUS);
        }
        let text_area = self.draw_crown(canvas, text_area);
        self.person.draw_text(canvas, text_area);
    }

    fn draw_as_spectator(&self, canvas: &mut Canvas, cell: Rect) {
        canvas.panel(cell, self.person.plate_colour());
        let padding = Vec2::X * SPECTATOR_PADDING;
        let mut area = self.draw_crown(canvas, Rect { min: cell.min + padding, max: cell.max - padding });
        if let Some(emote) = self.emote {
            let radius = cell.height() * EMOTE_RADIUS;
            emote.draw(canvas, area.at(1.0, 0.5) - Vec2::X * radius / 2.0, radius);
            area.max.x -= 2.0 * radius;
        }
        canvas.text(
            &isolated(&self.person.name),
            area.at(0.0, 0.5),
            TextStyle::plain(type_size(cell)).max_width(area.width()),
        );
    }

    /// Returns what the crown, if there is one, leaves of `area`.
    fn draw_crown(&self, canvas: &mut Canvas, mut area: Rect) -> Rect {
        if !self.is_host {
            return area;
        }
        let width = type_size(area) * CROWN_WIDTH;
        let crown = Rect::from_centre(area.at(0.0, 0.5) + Vec2::X * width / 2.0, Vec2::splat(width));
        for tip in [Vec2::new(0.0, 0.15), Vec2::new(0.5, 0.0), Vec2::new(1.0, 0.15)] {
            canvas.polygon(&[crown.at(tip.x, tip.y), crown.at(0.88, 0.88), crown.at(0.12, 0.88)], GOLD.extend(1.0));
        }
        area.min.x += width + type_size(area) * CROWN_GAP;
        area
    }
}

pub fn extent(riders: usize, spectators: usize, width: f32) -> Extent {
    let Extent { least, wanted } = List::pressable(riders).extent(width);
    Extent { least: least + spectators_height(spectators), wanted: wanted + spectators_height(spectators) }
}

/// Where each rider goes, and then each spectator.
pub fn places(area: Rect, riders: usize, spectators: usize) -> impl Iterator<Item = Rect> {
    let list_area = Rect { max: area.max - Vec2::Y * spectators_height(spectators), ..area };
    let list_end = List::pressable(riders).lines(list_area).map(|line| line.max.y).fold(area.min.y, f32::max);
    let corner = Vec2::new(area.min.x, list_end + LINE_GAP + CAPTION_HEIGHT);
    let pitch = Vec2::new((area.width() + LINE_GAP) / SPECTATORS_ABREAST as f32, SPECTATOR_PITCH);
    let cells = (0..spectators).map(move |index| {
        let cell = Vec2::new((index % SPECTATORS_ABREAST) as f32, (index / SPECTATORS_ABREAST) as f32);
        Rect::from_corner(corner + pitch * cell, pitch - LINE_GAP)
    });
    List::pressable(riders).lines(list_area).chain(cells)
}

pub fn draw(canvas: &mut Canvas, area: Rect, riders: &[Attendee<()>], spectators: &[Attendee<()>]) {
    let mut places = places(area, riders.len(), spectators.len());
    for (rider, line) in riders.iter().zip(&mut places) {
        rider.draw_as_rider(canvas, line);
    }
    for (index, (spectator, cell)) in spectators.iter().zip(places).enumerate() {
        if index == 0 {
            canvas.text("WATCHING", cell.min - Vec2::Y * CAPTION_HEIGHT / 2.0, CAPTION_STYLE);
        }
        spectator.draw_as_spectator(canvas, cell);
    }
}

fn spectators_height(count: usize) -> f32 {
    if count == 0 { 0.0 } else { CAPTION_HEIGHT + count.div_ceil(SPECTATORS_ABREAST) as f32 * SPECTATOR_PITCH }
}

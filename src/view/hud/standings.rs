//! The top left corner in a race with others: the rider's place, and the live order by name.

use super::SHADE;
use super::gap::{Gap, seconds_behind_ghost, seconds_to_cover};
use super::layout::{self, GAP, SIDE_INDENT, TOP_LEFT_WIDTH, TOP_ROW_HEIGHT};
use crate::RaceView;
use crate::math::{ascending, real};
use crate::palette::{BAD, GOLD, MIST, NIGHT, PAPER, WARNING, cloth};
use crate::ui::{Align, Canvas, Rect, TextStyle, ordinal, rgba};
use glam::{Vec2, Vec3, Vec4};
use powderline_ports::isolated;
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};
use powderline_sim::{Ending, LookPart, MAX_RIDERS, Race};

/// Places mean nothing until the field has been riding for this long.
const SETTLING_TICKS: u32 = 30;
/// The order is read this seldom, so that it does not flicker in a close pack.
const REFRESH_TICKS: u32 = 20;

/// A share of the way across the panel.
const PLACE_END: f32 = 0.66;
const PLACE_STYLE: TextStyle = TextStyle::bold(32.0).align(Align::Right).max_width(60.0);
const FIELD_STYLE: TextStyle = TextStyle::bold(16.0).colour(MIST);
/// From the end of the place's baseline.
const FIELD_OFFSET: Vec2 = Vec2::new(3.0, -5.5);

/// How many lines a rider is shown on a phone, and on a screen of at least `ROOMY_HEIGHT`.
const COMPACT_LINES: usize = 4;
const FULL_LINES: usize = 7;
const ROOMY_HEIGHT: f32 = 400.0;
const LIST_DROP: f32 = 4.0;
const LINE_PITCH: f32 = 18.0;
const LINE_HEIGHT: f32 = 17.0;
const MAX_LINE_WIDTH: f32 = 146.0;
/// Where places are left out, the next line drops by this much more.
const SKIP_GAP: f32 = 4.0;
/// Two files of lines leave this much at the right, for the buttons there.
const BUTTON_CLEARANCE: f32 = 44.0;
const FILE_GAP: f32 = 3.0;

/// From a line's left end to the end of the place, to the jacket's colour and to the name.
const PLACE_NUMBER_END: f32 = 17.0;
const JACKET_START: f32 = 20.0;
const JACKET_WIDTH: f32 = 5.0;
const NAME_START: f32 = 29.0;
const FIGURE_PADDING: f32 = 4.0;
const NUMBER_STYLE: TextStyle = TextStyle::bold(13.0).align(Align::Right);
const NAME_STYLE: TextStyle = TextStyle::plain(14.0);
const OWN_PLATE: Vec4 = rgba(PAPER, 0.92);
const DANGER_PLATE: Vec4 = rgba(WARNING, 0.85);

/// The order as it was last read.
#[derive(Default)]
pub struct Standings {
    /// From first to last. There are none until the field has settled.
    lines: Vec<Line>,
    read_at: Option<Moment>,
}

/// The order is read again when any of this changes.
#[derive(PartialEq)]
struct Moment {
    period: u32,
    focus: usize,
    riders_left: usize,
}

struct Line {
    /// Ghosts are numbered on from [`MAX_RIDERS`].
    seat: usize,
    /// Their points, or their gap to the followed rider.
    figure: String,
    figure_colour: Vec3,
    /// Whether the avalanche of a knockout will take them next, as things stand.
    is_in_danger: bool,
    is_out: bool,
}

impl Standings {
    pub fn follow(&mut self, view: &RaceView) {
        let race = view.race();
        let moment = Moment { period: race.tick() / REFRESH_TICKS, focus: view.focus, riders_left: race.riders_left() };
        if self.read_at.as_ref() == Some(&moment) {
            return;
        }
        self.read_at = Some(moment);
        self.lines.clear();
        if race.tick() > COUNTDOWN_TICKS + SETTLING_TICKS {
            self.lines.extend(race.standings().into_iter().map(|seat| Line::new(race, seat, view.focus)));
            if lists_ghosts(view) {
                self.add_ghosts(view);
            }
        }
    }

    /// Puts the ghosts round the lone rider's line.
    fn add_ghosts(&mut self, view: &RaceView) {
        let deficits: Vec<f32> = view.ghosts.iter().map(|ghost| -seconds_behind_ghost(view, ghost)).collect();
        for index in ascending(&deficits) {
            let gap = Gap::behind_by(deficits[index]);
            let figure = format!("{}{:.1}", gap.sign(), gap.seconds);
            let line =
                Line { seat: MAX_RIDERS + index, figure, figure_colour: MIST, is_in_danger: false, is_out: false };
            self.lines.insert(self.lines.len() - usize::from(gap.is_ahead), line);
        }
    }

    /// Returns how far down it reaches.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, view: &RaceView) -> f32 {
        let own_place = self.lines.iter().position(|line| line.seat == view.focus);
        let panel = Rect::new(area.min.x + SIDE_INDENT, area.min.y, TOP_LEFT_WIDTH, TOP_ROW_HEIGHT);
        draw_place(canvas, panel, own_place, view);
        let Some(own_place) = own_place else { return panel.max.y };

        let corner = Vec2::new(area.min.x, panel.max.y + LIST_DROP);
        let ahead = layout::view_ahead(&canvas.space);
        let (files, width, floor) = if canvas.space.is_wide() {
            (1, ahead.min.x - GAP - corner.x, layout::lower_left_panel(area).min.y - GAP)
        } else {
            (2, (area.width() - BUTTON_CLEARANCE - FILE_GAP) / 2.0, ahead.min.y)
        };
        let size = Vec2::new(width.min(MAX_LINE_WIDTH), LINE_HEIGHT);
        let wanted = if files > 1 || area.height() < ROOMY_HEIGHT { COMPACT_LINES } else { FULL_LINES };
        let room_for_lines = ((floor - corner.y) / LINE_PITCH) as usize * files;
        let places = self.places_to_show(own_place, wanted.min(room_for_lines));

        let mut end = panel.max.y;
        let mut pen = corner;
        for (index, &place) in places.iter().enumerate() {
            if index == places.len().div_ceil(files) {
                pen = corner + Vec2::X * (size.x + FILE_GAP);
            } else if files == 1 && index > 0 && places[index - 1] + 1 < place {
                pen.y += SKIP_GAP;
            }
            self.lines[place].draw(canvas, Rect::from_corner(pen, size), place, view);
            end = end.max(pen.y + size.y);
            pen.y += LINE_PITCH;
        }
        end
    }

    /// The `count` places that matter most, in order: the rider's own, the leader's, that of whoever is in danger,
    /// and then those nearest to the rider or to the lead.
    fn places_to_show(&self, own_place: usize, count: usize) -> Vec<usize> {
        let remoteness = |(place, line): (usize, &Line)| {
            if place == own_place {
                0.0
            } else if place == 0 || line.is_in_danger {
                0.5
            } else if line.is_out {
                f32::MAX
            } else {
                place.abs_diff(own_place).min(place + 1) as f32
            }
        };
        let mut chosen = ascending(&self.lines.iter().enumerate().map(remoteness).collect::<Vec<f32>>());
        chosen.truncate(count);
        (0..self.lines.len()).filter(|place| chosen.contains(place)).collect()
    }
}

/// Whether a lone rider races enough ghosts to the line for them to be a field. A rival and a record are not one.
pub fn lists_ghosts(view: &RaceView) -> bool {
    let race = view.race();
    view.ghosts.len() > 2 && race.riders().len() == 1 && race.rules().finish
}

fn draw_place(canvas: &mut Canvas, panel: Rect, place: Option<usize>, view: &RaceView) {
    let race = view.race();
    let starters = race.riders().len() + if lists_ghosts(view) { view.ghosts.len() } else { 0 };
    let still_in = if race.rules().knockout { race.riders_left() } else { starters };
    let field = if place.is_some_and(|place| place >= still_in) { starters } else { still_in };
    canvas.panel(panel, SHADE);
    canvas.reserve(panel);
    let style = PLACE_STYLE.colour(if place == Some(0) { GOLD } else { PAPER });
    let figure = canvas.text(&place.map_or("–".into(), ordinal), panel.at(PLACE_END, 0.5), style);
    canvas.text(&format!("/{field}"), figure.max + FIELD_OFFSET, FIELD_STYLE);
}

impl Line {
    fn new(race: &Race, seat: usize, focus: usize) -> Self {
        let run = &race.runs()[seat];
        let is_out = run.ending().is_some_and(|(ending, _)| !matches!(ending, Ending::Finished | Ending::Survived));
        let (figure, figure_colour) = if race.rules().tricks {
            (race.score(seat).to_string(), GOLD)
        } else if is_out {
            ("OUT".into(), BAD)
        } else if let Some(gap) = gap_to(race, seat, focus) {
            (format!("{}{:.1}", gap.sign(), gap.seconds), MIST)
        } else if run.finish().is_some() {
            ("FIN".into(), GOLD)
        } else {
            (String::new(), MIST)
        };
        let is_in_danger = race.ticks_to_next_knockout().is_some() && race.last_rider_left() == Some(seat);
        Self { seat, figure, figure_colour, is_in_danger, is_out }
    }

    fn draw(&self, canvas: &mut Canvas, rect: Rect, place: usize, view: &RaceView) {
        let (rider, colour) = match self.seat.checked_sub(MAX_RIDERS) {
            Some(ghost) => (&view.ghosts[ghost].setup, view.ghosts[ghost].colour),
            None => (&view.riders[self.seat], cloth(view.riders[self.seat].look, LookPart::Jacket)),
        };
        let (plate, ink, figure_ink) = if self.is_in_danger {
            (DANGER_PLATE, PAPER, PAPER)
        } else if self.seat == view.focus {
            (OWN_PLATE, NIGHT, NIGHT)
        } else {
            (SHADE, if self.is_out { MIST } else { PAPER }, self.figure_colour)
        };
        let along = |distance: f32| rect.at(0.0, 0.5) + Vec2::X * distance;
        canvas.fill(rect, plate);
        canvas.reserve(rect);
        let jacket = Rect::new(rect.min.x + JACKET_START, rect.min.y, JACKET_WIDTH, rect.height());
        canvas.fill(jacket, colour.extend(1.0));
        canvas.text(&(place + 1).to_string(), along(PLACE_NUMBER_END), NUMBER_STYLE.colour(ink));
        let figure = canvas.text(&self.figure, along(rect.width() - FIGURE_PADDING), NUMBER_STYLE.colour(figure_ink));
        let name_width = figure.min.x - FIGURE_PADDING - along(NAME_START).x;
        canvas.text(&isolated(rider.name.as_str()), along(NAME_START), NAME_STYLE.colour(ink).max_width(name_width));
    }
}

/// How far `seat` is behind `focus`. There is no gap while only one of the two has ended their run.
fn gap_to(race: &Race, seat: usize, focus: usize) -> Option<Gap> {
    let theirs = &race.runs()[seat];
    let ours = &race.runs()[focus];
    match (theirs.finish(), ours.finish()) {
        _ if seat == focus => None,
        (Some(theirs), Some(ours)) => Some(Gap::behind_by(real(theirs - ours) / TICK_RATE as f32)),
        (None, None) if ours.ending().is_none() => {
            Some(Gap::behind_by(seconds_to_cover(ours.progress - theirs.progress, race.riders()[focus].speed())))
        }
        _ => None,
    }
}

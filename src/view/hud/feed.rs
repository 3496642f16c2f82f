//! What has just happened to the others, a line at a time: who crashed, landed what, finished, is out, or emoted.

use super::figures::Figures;
use super::margins::Margins;
use super::{EMOTE_SECONDS, Emote, SHADE, ShownEmote};
use crate::RaceView;
use crate::math::smoothstep;
use crate::palette::{BAD, GOLD, GOOD, MIST, cloth};
use crate::ui::{Canvas, Rect, TextStyle};
use glam::{Vec2, Vec3};
use powderline_ports::isolated;
use powderline_sim::{Ending, Event, EventKind, LookPart, MAX_RIDERS};

const LIFE_SECONDS: f32 = 4.0;
const FADE_SECONDS: f32 = 0.3;
/// A trick is told only after the feed has been quiet for this long, and a wipeout after this long.
const TRICK_QUIET_SECONDS: f32 = 2.5;
const WIPEOUT_QUIET_SECONDS: f32 = 0.4;
const MAX_LINES: usize = 4;
const MAX_LINES_UPRIGHT: usize = 2;

const LINE_HEIGHT: f32 = 19.0;
const LINE_GAP: f32 = 2.0;
const JACKET_WIDTH: f32 = 5.0;
const PADDING: f32 = 5.0;
const NAME_STYLE: TextStyle = TextStyle::plain(14.0).max_width(90.0);
const DEED_STYLE: TextStyle = TextStyle::bold(14.0);

#[derive(Default)]
pub struct Feed {
    /// The newest first.
    entries: Vec<Entry>,
    /// By seat, whether their run had ended when it was last looked at, once it has been.
    ended: Option<[bool; MAX_RIDERS]>,
}

struct Entry {
    seat: usize,
    deed: String,
    colour: Vec3,
    age_seconds: f32,
}

struct Line<'a> {
    name: &'a str,
    jacket: Vec3,
    deed: &'a str,
    colour: Vec3,
    emote: Option<Emote>,
    seconds_left: f32,
}

impl Feed {
    pub fn follow(&mut self, view: &RaceView, seconds: f32) {
        for entry in &mut self.entries {
            entry.age_seconds += seconds;
        }
        self.entries.retain(|entry| entry.age_seconds < LIFE_SECONDS);
        for event in view.events.iter().filter(|event| event.rider() != view.focus) {
            self.follow_event(view, event);
        }
        let mut ended = [false; MAX_RIDERS];
        for (seat, run) in view.race().runs().iter().enumerate() {
            let Some((ending, _)) = run.ending() else { continue };
            ended[seat] = true;
            if seat != view.focus && self.ended.is_some_and(|before| !before[seat]) {
                match ending {
                    Ending::Finished => self.add(seat, "has finished".into(), GOLD),
                    Ending::Survived => self.add(seat, "is the last one riding".into(), GOLD),
                    _ => self.add(seat, "is out".into(), BAD),
                }
            }
        }
        self.ended = Some(ended);
    }

    /// Emotes come first, since a person has made each. Lines for which the shelf has no room are left out.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        margins: &mut Margins,
        figures: &Figures,
        view: &RaceView,
        emotes: &[ShownEmote],
    ) {
        let jacket = |seat: usize| view.riders.get(seat).map(|rider| cloth(rider.look, LookPart::Jacket));
        let emotes = emotes.iter().rev().map(|shown| Line {
            name: &shown.name,
            jacket: shown.seat.and_then(jacket).unwrap_or(MIST),
            deed: shown.emote.word(),
            colour: GOLD,
            emote: Some(shown.emote),
            seconds_left: EMOTE_SECONDS - shown.age_seconds,
        });
        let deeds = self.entries.iter().map(|entry| Line {
            name: view.riders[entry.seat].name.as_str(),
            jacket: jacket(entry.seat).unwrap_or(MIST),
            deed: &entry.deed,
            colour: entry.colour,
            emote: None,
            seconds_left: LIFE_SECONDS - entry.age_seconds,
        });
        let most = if canvas.space.is_wide() { MAX_LINES } else { MAX_LINES_UPRIGHT };
        for line in emotes.chain(deeds).take(most) {
            let size = Vec2::new(line.width(canvas).min(margins.shelf.width()), LINE_HEIGHT);
            let Some(spot) = margins.spot_on_shelf(size) else { return };
            margins.occupy(spot, LINE_GAP);
            let opacity = smoothstep(line.seconds_left, 0.0, FADE_SECONDS) * figures.clearance(spot);
            canvas.faded(opacity, |canvas| line.draw(canvas, spot));
        }
    }

    /// Sixteen riders do more than can be read, so a trick is told only if it is its rider's best so far.
    fn follow_event(&mut self, view: &RaceView, event: &Event) {
        let quiet_seconds = self.entries.first().map_or(LIFE_SECONDS, |entry| entry.age_seconds);
        let seat = event.rider();
        let is_their_best =
            view.race().riders().get(seat).is_some_and(|rider| event.amount >= rider.tricks.best_points);
        let is_person = view.riders.get(seat).is_some_and(|rider| rider.human);
        match event.kind() {
            EventKind::Wipeout if is_person || quiet_seconds >= WIPEOUT_QUIET_SECONDS => {
                self.add(seat, "wiped out".into(), BAD);
            }
            EventKind::Trick if is_their_best && quiet_seconds >= TRICK_QUIET_SECONDS => {
                self.add(seat, event.trick.to_string(), GOOD);
            }
            _ => {}
        }
    }

    fn add(&mut self, seat: usize, deed: String, colour: Vec3) {
        self.entries.retain(|entry| entry.seat != seat);
        self.entries.insert(0, Entry { seat, deed, colour, age_seconds: 0.0 });
        self.entries.truncate(MAX_LINES);
    }
}

impl Line<'_> {
    fn width(&self, canvas: &mut Canvas) -> f32 {
        let name = canvas.text_width(&isolated(self.name), NAME_STYLE).min(NAME_STYLE.max_width);
        JACKET_WIDTH + name + canvas.text_width(self.deed, DEED_STYLE) + self.emote_width() + 3.0 * PADDING
    }

    fn emote_width(&self) -> f32 {
        if self.emote.is_some() { LINE_HEIGHT } else { 0.0 }
    }

    fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        canvas.fill(rect, SHADE);
        canvas.reserve(rect);
        canvas.fill(Rect::from_corner(rect.min, Vec2::new(JACKET_WIDTH, LINE_HEIGHT)), self.jacket.extend(1.0));
        let name =
            canvas.text(&isolated(self.name), rect.at(0.0, 0.5) + Vec2::X * (JACKET_WIDTH + PADDING), NAME_STYLE);
        let start = name.at(1.0, 0.5) + Vec2::X * PADDING;
        let room = rect.max.x - start.x - self.emote_width() - PADDING / 2.0;
        canvas.text(self.deed, start, DEED_STYLE.colour(self.colour).max_width(room));
        if let Some(emote) = self.emote {
            let radius = LINE_HEIGHT / 2.0;
            emote.draw(canvas, rect.at(1.0, 0.5) - Vec2::X * radius, radius - 1.0);
        }
    }
}

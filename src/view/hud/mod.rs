//! What is shown over a race. Gauges keep to the edges. Passing words go against the sky or beside the rider, and
//! keep off both the view ahead and the riders.

mod announcements;
mod banner;
mod boardercross;
mod buttons;
mod checklist;
mod countdown_and_balance;
mod feed;
mod figures;
mod gap;
mod gauges;
mod goals;
mod layout;
mod margins;
mod messages;
mod name_tags;
mod progress_line;
mod standings;
mod terrain_warning;
mod watch_bar;
mod whiteout;

pub use crate::names::{ending_name, region_name};
pub use crate::ui::Emote;
pub use buttons::{HudButtons, buttons};
pub use gauges::clock_ms;

use crate::RaceView;
use crate::palette::NIGHT;
use crate::scene::HeadLocation;
use crate::ui::{Canvas, GoalLine, Rect, rgba};
use announcements::Announcements;
use feed::Feed;
use figures::Figures;
use glam::{Vec2, Vec4};
use margins::{Margins, SpotChoice};
use powderline_sim::Fx;
use standings::Standings;
use terrain_warning::TerrainWarning;
use watch_bar::WatchBar;

/// The colour of the HUD's panels.
const SHADE: Vec4 = rgba(NIGHT, 0.7);

/// How long an emote is shown for.
pub const EMOTE_SECONDS: f32 = 3.0;

/// What the HUD is told beside the race itself.
#[derive(Clone, Debug, Default)]
pub struct HudInfo {
    /// Whether speed is in miles an hour, rather than kilometres.
    pub miles: bool,
    /// A line of teaching.
    pub hint: Option<String>,
    /// What a lone rider is aiming for: a name and a figure.
    pub goal: Option<(String, String)>,
    /// The goals of a ride of the tour.
    pub checklist: Vec<GoalLine>,
    /// What the lesson asks for now. It is larger than a hint, and stands where the rider is looking.
    pub instruction: Option<String>,
    /// Whether there is a button to pause.
    pub can_pause: bool,
    /// Whether that button goes back to the course editor instead.
    pub is_test_ride: bool,
    /// Whether there is a button to restart.
    pub can_restart: bool,
    /// The connection's health from 1 to 3 bars, and a word on it.
    pub link: Option<(u8, String)>,
    /// Whether the finish of the followed rider is certain, so that their place may be told.
    pub finish_confirmed: bool,
    /// Whether the controls for fingers are shown.
    pub touch: bool,
    /// The centre of the stick and the finger that holds it, in device pixels.
    pub stick: Option<(Vec2, Vec2)>,
    /// The emotes of the last [`EMOTE_SECONDS`], oldest first.
    pub emotes: Vec<ShownEmote>,
    /// Whether there are buttons for emotes.
    pub can_emote: bool,
    /// Set while the followed rider is not the player's own.
    pub watching: Option<Watching>,
}

/// An emote that somebody has made.
#[derive(Clone, Debug)]
pub struct ShownEmote {
    pub emote: Emote,
    /// A spectator has none.
    pub seat: Option<usize>,
    pub name: String,
    pub age_seconds: f32,
}

/// How somebody else's race is being watched.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watching {
    /// Whether the game chooses whom to follow.
    pub is_broadcast: bool,
}

/// What the HUD remembers from frame to frame.
#[derive(Default)]
pub(crate) struct Hud {
    race_id: u64,
    announcements: Announcements,
    standings: Standings,
    feed: Feed,
    warning_spot: SpotChoice,
}

impl Hud {
    /// Keeps up with the race, whose followed rider is in the place or region named `locale`.
    /// Call it every frame, shown or not.
    pub fn follow(&mut self, view: &RaceView, locale: Option<&'static str>, seconds: f32) {
        if self.race_id != view.id {
            *self = Self { race_id: view.id, ..Self::default() };
        }
        self.announcements.follow(view, locale, seconds);
        self.standings.follow(view);
        self.feed.follow(view, seconds);
    }

    /// `locate_head` says where the rider in a seat is in the picture.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        view: &RaceView,
        info: &HudInfo,
        messages: &[&str],
        locate_head: impl Fn(usize) -> HeadLocation,
    ) {
        let area = layout::area(&canvas.space);
        whiteout::draw(canvas, view);
        let top_left_end = self.draw_gauges(canvas, area, view, info);

        // From here on, each thing gives way to those that are drawn before it.
        canvas.reserve(layout::view_ahead(&canvas.space));
        let figures = Figures::locate(view, &canvas.space, locate_head);
        let mut margins = Margins::new(&canvas.space, info, top_left_end);
        messages::draw(canvas, &mut margins, messages);
        match TerrainWarning::of(view).filter(|_| info.watching.is_none()) {
            Some(warning) => warning.draw(canvas, &mut margins, &figures, &mut self.warning_spot),
            None => self.warning_spot = SpotChoice::default(),
        }
        if let Some(instruction) = &info.instruction {
            messages::draw_instruction(canvas, &mut margins, instruction);
        }
        if let Some(hint) = &info.hint {
            messages::draw_hint(canvas, &mut margins, &figures, hint);
        }
        self.announcements.draw(canvas, &mut margins, &figures, view, info);
        self.feed.draw(canvas, &mut margins, &figures, view, &info.emotes);
        name_tags::draw(canvas, area, view, &figures, &info.emotes);
    }

    /// Draws all that keeps its place. Returns how far down the top left corner is taken.
    fn draw_gauges(&self, canvas: &mut Canvas, area: Rect, view: &RaceView, info: &HudInfo) -> f32 {
        let race = view.race();
        let top_left_end = if race.riders().len() > 1 || standings::lists_ghosts(view) {
            self.standings.draw(canvas, area, view)
        } else {
            goals::draw(canvas, area, view, info)
        };
        progress_line::draw(canvas, area, view);
        if countdown_and_balance::is_counting_down(view) {
            countdown_and_balance::draw_countdown(canvas, area, view);
        } else {
            gauges::draw_clock(canvas, area, view);
        }
        if let Some((bars, word)) = &info.link {
            gauges::draw_connection(canvas, area, *bars, word);
        }
        if info.watching.is_none() || WatchBar::leaves_corners(area) {
            gauges::draw_speedometer(canvas, area, view, info);
            boardercross::draw(canvas, area, view);
        }
        buttons::draw(canvas, area, info, race.riders()[view.focus].tricks.boost > Fx::ZERO);
        match info.watching {
            Some(watching) => watch_bar::draw(canvas, area, view, watching),
            None => countdown_and_balance::draw_balance(canvas, area, view),
        }
        checklist::draw(canvas, area, &info.checklist, top_left_end, boardercross::is_shown(view))
    }
}

#[cfg(test)]
mod ride_tests;
#[cfg(test)]
mod tests;

//! What is shown over a race. It keeps to the edges and the sky, and leaves the slope clear.

mod announcements;
mod banner;
mod boardercross;
mod buttons;
mod countdown_and_balance;
mod gap;
mod gauges;
mod goals;
mod layout;
mod messages;
mod name_tags;
mod progress_line;
mod standing;
mod terrain_warning;
mod watch_bar;
mod whiteout;

pub use crate::names::{ending_name, region_name};
pub use crate::ui::Emote;
pub use buttons::{HudButtons, buttons};
pub use gauges::clock_ms;
pub(crate) use messages::place_messages;

use crate::RaceView;
use crate::palette::NIGHT;
use crate::scene::HeadLocation;
use crate::ui::{Canvas, rgba};
use announcements::Announcements;
use glam::{Vec2, Vec4};
use powderline_sim::Fx;
use terrain_warning::TerrainWarning;

/// The colour of the HUD's panels.
const SHADE: Vec4 = rgba(NIGHT, 0.66);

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
    /// Whether there is a button to pause.
    pub can_pause: bool,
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
}

impl Hud {
    /// Keeps up with the race, whose followed rider is in the place or region named `locale`.
    /// Call it every frame, shown or not.
    pub fn follow(&mut self, view: &RaceView, locale: Option<&'static str>, seconds: f32) {
        if self.race_id != view.id {
            *self = Self { race_id: view.id, ..Self::default() };
        }
        self.announcements.follow(view, locale, seconds);
    }

    /// `locate_head` says where the rider in a seat is in the picture.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        view: &RaceView,
        info: &HudInfo,
        locate_head: impl Fn(usize) -> HeadLocation,
    ) {
        let race = view.race();
        let area = layout::area(&canvas.space);
        let warning = TerrainWarning::of(view);
        whiteout::draw(canvas, view);
        gauges::draw(canvas, area, view, info);
        if race.riders().len() > 1 {
            standing::draw(canvas, area, view);
        } else {
            goals::draw(canvas, area, view, info);
        }
        boardercross::draw(canvas, area, view);
        buttons::draw(canvas, area, info, race.riders()[view.focus].tricks.boost > Fx::ZERO);
        if let Some(watching) = info.watching {
            watch_bar::draw(canvas, area, view, watching);
        }
        if countdown_and_balance::is_counting_down(view) {
            countdown_and_balance::draw_countdown(canvas, area, view);
        } else {
            self.announcements.draw(canvas, area, view, info, matches!(warning, Some(TerrainWarning::Jump { .. })));
        }
        countdown_and_balance::draw_balance(canvas, area, view);
        if race.rules().finish {
            progress_line::draw(canvas, area, view);
        }
        // These come last, because they give way to any text that is there before them.
        if let Some(warning) = warning {
            warning.draw(canvas, area);
        }
        name_tags::draw(canvas, area, view, locate_head);
    }
}

#[cfg(test)]
mod tests;

//! What a room's screen holds. Its menus read this, and its presses change it.

use super::action::{Page, ResultsPage};
use super::cup_plan::CupPlan;
use super::emotes::RecentEmotes;
use super::following::Following;
use super::stranger::StrangerWatch;
use crate::context::Context;
use crate::screen::Activity;
use crate::session::RoomSession;
use crate::solo_setup::EarlierRun;
use crate::wardrobe::Wardrobe;
use powderline_net::{Profile, RoomSettings};

pub struct RoomScreen {
    pub(super) session: RoomSession,
    /// What it showed at the end of the last frame.
    pub(super) activity: Activity,
    pub(super) page: Page,
    pub(super) race: RaceOnScreen,
    /// The list that the host is making, from when they first open it.
    pub(super) cup_plan: Option<CupPlan>,
    pub(super) emotes: RecentEmotes,
    /// Whether a code was typed. A mistyped code must not make a room, as a link does.
    pub(super) needs_others: bool,
    pub(super) has_been_seated: bool,
    /// The last course that the room has named, once it has been looked for among the player's own.
    pub(super) sought_course: Option<u64>,
    pub(super) stranger: StrangerWatch,
    /// What the room was last told of the player.
    pub(super) profile: Profile,
    pub(super) wardrobe: Wardrobe,
    /// Stands for what was last stored of the room.
    pub(super) stored: Option<(u64, RoomSettings)>,
}

/// How the room's latest race is being looked at.
#[derive(Default)]
pub(super) struct RaceOnScreen {
    pub(super) id: Option<u32>,
    pub(super) following: Following,
    /// Whether the player has left it for the lobby: from its results or, as a spectator, while it is on.
    pub(super) is_put_away: bool,
    pub(super) results_page: ResultsPage,
    /// When the results turn to the cup's table by themselves.
    pub(super) turns_at: Option<f64>,
    /// Whether the table of the cup that it has ended has been printed.
    pub(super) has_printed_cup: bool,
    /// The player's run in it, once it has ended.
    pub(super) last_run: Option<EarlierRun>,
}

impl RoomScreen {
    pub fn share_invite(&self, context: &mut Context) {
        context.outbox.share(self.session.invite_link(), "The link is copied. Send it to a friend.");
    }
}

impl RaceOnScreen {
    pub fn turn_to(&mut self, page: ResultsPage) {
        self.results_page = page;
        self.turns_at = None;
    }
}

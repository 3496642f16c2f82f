//! What can be asked for in a room's lobby and on its results.

use crate::screens::race_options::RaceOption;
use powderline_net::PlayerId;
use powderline_view::ui::Emote;

/// A number is a step back or on.
#[derive(Clone, Copy)]
pub enum RoomAction {
    Show(Page),
    ShowResults(ResultsPage),
    /// Back to the race that a spectator has left for the lobby.
    Watch,
    ShareInvite,
    /// The link for the host's own network, while the invite is the one from outside.
    ShareHomeInvite,
    OpenToInternet(bool),
    TypeName,
    Rider(i8),
    Locker,
    Option(RaceOption),
    Room(RoomCommand),
    Cup(CupAction),
    CopyStandings,
    Replay,
    SaveDesyncReport,
    /// Back to the queue of a quick match.
    AnotherStranger,
    Leave,
}

/// What is asked of the room itself.
#[derive(Clone, Copy)]
pub enum RoomCommand {
    ToggleReady,
    ToggleSpectating,
    Emote(Emote),
    /// Picks another mountain, and readies up for it.
    NewMountain,
    ToggleCountdown,
    ToggleLock,
    HandOver(PlayerId),
    Remove(PlayerId),
}

/// What the host does to a cup, before it begins or between its races.
#[derive(Clone, Copy)]
pub enum CupAction {
    Mix(i8),
    Length(i8),
    /// Changes the event of a round.
    Event(usize, i8),
    Start,
    End,
}

/// A page of the lobby.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    /// The first. On a small screen it is the list of people, and otherwise the invite and the player's own rider.
    Home,
    Race,
    Cup,
    /// These two are parts of `Home` where there is room.
    Invite,
    You,
    /// These are the host's, and fill the screen.
    CupPlan,
    Member(PlayerId),
    EndCup,
}

/// A page of a race's results.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ResultsPage {
    #[default]
    Race,
    Cup,
    Awards,
}

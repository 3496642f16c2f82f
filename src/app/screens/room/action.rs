//! What can be asked for in a room's lobby and on its results.

use crate::screens::race_options::RaceOption;

#[derive(Clone, Copy)]
pub enum RoomAction {
    ShareInvite,
    TypeName,
    /// A step back or on through the looks.
    Rider(i8),
    Option(RaceOption),
    ToggleReady,
    /// From the results back to the lobby.
    Lobby,
    Replay,
    SaveDesyncReport,
    /// Back to the queue of a quick match.
    AnotherStranger,
    Leave,
}

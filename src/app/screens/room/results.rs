//! The results of a room's race.

use super::action::RoomAction;
use super::start_blockers::{stranger_is_missing, waiting_for};
use crate::context::Context;
use crate::screens::rows::{buttons, heading, note, primary};
use crate::screens::standings::Standings;
use crate::session::RoomSession;
use powderline_view::ui::{Menu, MenuRow};

pub fn menu(session: &RoomSession, has_replay: bool, context: &Context) -> Option<Menu<RoomAction>> {
    let room = session.room()?;
    let heat = room.heat()?;
    let outcome = room.outcome()?;
    let standings = Standings { setup: heat.setup(), race: &outcome.race, coin_count: heat.ground().coins().len() };
    let mut table = vec![heading(&standings.verdict())];
    table.extend(standings.riders().into_iter().map(|(_, person)| MenuRow::Person(person)));
    if !outcome.confirmed {
        table.push(note("Unconfirmed: riders out of reach may have seen another finish."));
    }
    if heat.was_overruled() {
        table.push(note("You were cut off from the others. Their race stands, and in it a bot rode for you."));
    }

    let next_race = if stranger_is_missing(session) {
        primary("Find another rider", RoomAction::AnotherStranger)
    } else {
        primary(if room.is_ready() { "Not ready" } else { "Rematch" }, RoomAction::ToggleReady)
    };
    let mut choices = vec![
        MenuRow::Status(waiting_for(session, room)),
        next_race,
        buttons([
            Some(("Lobby", RoomAction::Lobby)),
            has_replay.then_some(("Replay", RoomAction::Replay)),
            Some(("Leave", RoomAction::Leave)),
        ]),
    ];
    if session.desync_report().is_some() {
        choices.push(MenuRow::button("Save the desync report", RoomAction::SaveDesyncReport));
    }
    Some(standings.menu(table, choices, context))
}

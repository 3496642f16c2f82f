//! The lobby's list of people, and what its host can do about one of them.

use super::action::{Page, RoomAction, RoomCommand};
use super::emotes::RecentEmotes;
use super::start_blockers::is_attentive;
use crate::screens::rows::{buttons, dialog, heading, note};
use crate::session::RoomSession;
use crate::text::{counted, details};
use powderline_net::{Member, PlayerId, Room, seated};
use powderline_ports::isolated;
use powderline_sim::LookPart;
use powderline_view::palette::{GOLD, GOOD, MIST, cloth};
use powderline_view::ui::{Attendee, Menu, MenuRow, Person, initial};

/// In a longer list the unready are left unmarked, so that the ready stand out and the names have room.
const CROWD: usize = 8;

/// Whoever there is no seat for stands among the spectators.
pub fn list(session: &RoomSession, room: &Room, emotes: &RecentEmotes) -> MenuRow<RoomAction> {
    let paths = session.paths();
    let can_manage = room.is_host() && !session.invite().is_with_strangers();
    let mut riders = Vec::new();
    let mut spectators = Vec::new();
    let members = room.members();
    let is_crowded = members.len() > CROWD;
    for member in &members {
        let attendee = Attendee {
            person: person(member, paths.get(&member.id).copied(), is_crowded),
            is_host: member.is_host,
            emote: emotes.of(member.id),
            action: (can_manage && member.id != room.id()).then_some(RoomAction::Show(Page::Member(member.id))),
        };
        if seated(&members).any(|rider| rider.id == member.id) {
            riders.push(attendee);
        } else {
            spectators.push(attendee);
        }
    }
    MenuRow::Attendees { riders, spectators }
}

/// It has no primary button, so that a stray Enter removes nobody.
pub fn member_menu(room: &Room, id: PlayerId) -> Option<Menu<RoomAction>> {
    let member = room.members().into_iter().find(|member| member.id == id)?;
    let back = RoomAction::Show(Page::Home);
    let rows = vec![
        heading(&isolated(member.presence.profile.name.as_str())),
        note("The host chooses the races, and who may be here. Somebody who is removed cannot come back to this room."),
        buttons([
            Some(("Make host", RoomAction::Room(RoomCommand::HandOver(id)))),
            room.can_remove(id).then_some(("Remove", RoomAction::Room(RoomCommand::Remove(id)))),
            Some(("Back", back)),
        ]),
    ];
    dialog(rows, back)
}

/// `path` is how they are reached, which the local player has none of.
fn person(member: &Member, path: Option<&str>, is_crowded: bool) -> Person {
    let presence = &member.presence;
    let (status, status_colour) = if presence.racing && member.responding {
        ("Racing", GOLD)
    } else if !is_attentive(member) {
        ("Away", MIST)
    } else if !presence.has_ground {
        ("No course", MIST)
    } else if presence.ready {
        ("Ready", GOOD)
    } else if is_crowded {
        ("", MIST)
    } else {
        ("Not ready", MIST)
    };
    let link = match (path, member.ping) {
        (None, _) => "you".into(),
        (Some(path), None) => path.into(),
        (Some(path), Some(ping)) => format!("{ping} ms, {path}"),
    };
    Person {
        badge: initial(&presence.profile.name),
        colour: cloth(presence.profile.look, LookPart::Jacket),
        name: presence.profile.name.to_string(),
        detail: details([
            Some(link),
            presence.profile.autopilot.then(|| "autopilot".into()),
            (member.wins > 0).then(|| counted(member.wins, "win")),
        ]),
        status: status.into(),
        status_colour,
        own: path.is_none(),
    }
}

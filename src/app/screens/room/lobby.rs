//! A room's lobby.

use super::action::RoomAction;
use super::start_blockers::{is_attentive, waiting_for};
use crate::choices::RaceChoices;
use crate::context::Context;
use crate::screens::locker::NAME_FIELD;
use crate::screens::race_options::{RaceOption, RaceOptions};
use crate::screens::rows::{buttons, choice, field, heading, note, primary};
use crate::session::RoomSession;
use crate::text::{counted, details};
use crate::wardrobe::Wardrobe;
use powderline_net::{Member, Room};
use powderline_sim::{Look, LookPart};
use powderline_view::palette::{GOLD, GOOD, MIST, cloth};
use powderline_view::ui::{Anchor, Menu, MenuRow, Person, initial};

/// The height in rows of a host's lobby and of a guest's at their fullest, without the list of people.
const HOST_ROWS: usize = 15;
const GUEST_ROWS: usize = 12;
/// The list has room for two from the start, and never takes more than this many rows: past that, it is two abreast.
const ROSTER_ROWS: std::ops::RangeInclusive<usize> = 2..=4;

pub fn menu(session: &RoomSession, wardrobe: &Wardrobe, context: &Context) -> Menu<RoomAction> {
    let Some(room) = session.room() else { return connecting(session) };
    let invite = session.invite();
    let members = room.members();
    let mut left = if invite.is_with_strangers() {
        vec![heading("Quick match"), MenuRow::button("Find another rider", RoomAction::AnotherStranger)]
    } else {
        let share = MenuRow::button("Copy the invite link", RoomAction::ShareInvite);
        vec![MenuRow::Invite { code: invite.spoken(), link: invite.link() }, share]
    };
    left.push(field(NAME_FIELD, &context.store.settings.name, RoomAction::TypeName));
    left.push(choice("Rider", wardrobe.rider_name(racing_look(room, context)), RoomAction::Rider));

    let ground = room.ground();
    let options = RaceOptions {
        choices: &RaceChoices::from_room(room.settings()),
        ground: ground.as_ref(),
        bots_that_ride: room.settings().bots_that_ride(members.len().max(2)),
    };
    left.extend(if room.is_host() { options.rows(RoomAction::Option) } else { options.fixed_rows() });

    let paths = session.paths();
    let people = members.iter().map(|member| person(member, paths.get(&member.id).copied())).collect();
    let reseed = ("Another mountain", RoomAction::Option(RaceOption::RandomSeed));
    let right = vec![
        MenuRow::Roster(people),
        MenuRow::Status(waiting_for(session, room)),
        primary(if room.is_ready() { "Not ready" } else { "Ready" }, RoomAction::ToggleReady),
        buttons([(room.is_host() && options.is_seeded()).then_some(reseed), Some(("Leave", RoomAction::Leave))]),
    ];
    let roster_rows = members.len().clamp(*ROSTER_ROWS.start(), *ROSTER_ROWS.end());
    let rows = roster_rows + if room.is_host() { HOST_ROWS } else { GUEST_ROWS };
    Menu { columns: vec![left, right], anchor: Anchor::Steady { rows: rows as u8 }, back: None }
}

/// The look `step` riders on from the one that the player would race in, among those that nobody before them has.
pub fn step_rider(session: &RoomSession, wardrobe: &Wardrobe, step: i8, context: &Context) -> Look {
    let Some(room) = session.room() else { return context.store.settings.look };
    let members = room.members();
    let earlier = || members.iter().take_while(|member| member.id != room.id());
    let is_available = |look: Look| {
        let has_its_jacket =
            |member: &Member| member.presence.profile.look.get(LookPart::Jacket) == look.get(LookPart::Jacket);
        !Look::HOUSE.contains(&look) || !earlier().any(has_its_jacket)
    };
    wardrobe.step_rider(racing_look(room, context), step, is_available)
}

/// The player's look or, if somebody before them has that stock rider, the one that they are given instead.
fn racing_look(room: &Room, context: &Context) -> Look {
    let own = room.members().into_iter().find(|member| member.id == room.id());
    own.map_or(context.store.settings.look, |member| member.presence.profile.look)
}

/// It has no primary button, so that an early Enter, meant for "Ready", presses nothing.
fn connecting(session: &RoomSession) -> Menu<RoomAction> {
    let invite = session.invite();
    let looking = note(format!("Looking for room {} on {}.", invite.spoken(), invite.site.name()));
    let rows = vec![heading("Connecting"), looking, MenuRow::button("Leave", RoomAction::Leave)];
    Menu { columns: vec![rows], anchor: Anchor::Aside, back: Some(RoomAction::Leave) }
}

/// `path` is how they are reached, which the local player has none of.
fn person(member: &Member, path: Option<&str>) -> Person {
    let presence = &member.presence;
    let (status, status_colour) = if presence.racing && member.responding {
        ("Racing", GOLD)
    } else if !is_attentive(member) {
        ("Away", MIST)
    } else if !presence.has_ground {
        ("No course", MIST)
    } else if presence.ready {
        ("Ready", GOOD)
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

//! The lobby.

use super::{Action, Context};
use crate::platform::link::Invite;
use crate::view::palette::{GOLD, GOOD, MIST, cloth};
use crate::view::ui::{Anchor, Menu, MenuRow, Person, initial};
use powderline_net::{Member, PlayerId, RoomSettings};
use powderline_sim::LookPart;
use std::collections::BTreeMap;

/// A room, as its screens need it.
pub struct Lobby {
    pub invite: Invite,
    pub members: Vec<Member>,
    pub paths: BTreeMap<PlayerId, &'static str>,
    /// `None` until the server has seated us.
    pub plan: Option<RoomSettings>,
    pub is_host: bool,
    pub is_ready: bool,
    pub has_server: bool,
    /// Whether the last result is confirmed, and whether there is a desync to report.
    pub confirmed: bool,
    pub has_report: bool,
}

pub fn lobby(lobby: &Lobby, context: &Context) -> Menu<Action> {
    let leave = MenuRow::button("Leave", Action::Leave);
    let Some(plan) = lobby.plan.as_ref().filter(|_| !lobby.invite.queue) else {
        let (heading, note) = match lobby.invite.queue {
            true => ("Quick match", "Waiting for another rider to ask for one.".into()),
            false => {
                ("Connecting", format!("Looking for room {} on {}.", lobby.invite.spoken(), lobby.invite.home.name()))
            }
        };
        // It has no primary button, so that an early Enter, meant for "Ready", presses nothing.
        return Menu {
            columns: vec![vec![MenuRow::Heading(heading.into()), MenuRow::Note(note), leave]],
            anchor: Anchor::Aside,
            back: Some(Action::Leave),
        };
    };
    let room = [
        vec![
            MenuRow::Invite { code: lobby.invite.spoken(), link: lobby.invite.link() },
            MenuRow::button("Copy the invite link", Action::Share),
        ],
        context.plan_rows(plan, lobby.is_host),
        context.profile_rows().into(),
    ];
    let people = MenuRow::Roster(lobby.members.iter().map(|member| person(member, lobby)).collect());
    let ready = MenuRow::Primary(if lobby.is_ready { "Not ready" } else { "Ready" }.into(), Action::Ready);
    let last = if lobby.is_host && plan.ground.is_seeded() {
        MenuRow::pair(("Another mountain", Action::NewMountain), ("Leave", Action::Leave))
    } else {
        leave
    };
    Menu {
        columns: vec![room.concat(), vec![people, MenuRow::Status(lobby.waiting_for()), ready, last]],
        anchor: Anchor::Steady { rows: 18 },
        back: None,
    }
}

impl Lobby {
    /// What stands between now and the next race.
    pub(super) fn waiting_for(&self) -> String {
        let others = || self.members.iter().filter(|member| member.route.is_some()).map(|member| &member.presence);
        let names = |ready: bool| {
            others()
                .filter(|other| other.ready == ready && !other.away)
                .map(|other| other.profile.name.as_str())
                .collect::<Vec<_>>()
        };
        match (&names(true)[..], &names(false)[..]) {
            ([], []) if !self.has_server => "Reconnecting to the server…".into(),
            ([], []) if self.invite.home.is_local() => {
                "This link works only on this computer. For a friend elsewhere, open the game by its network address."
                    .into()
            }
            ([], []) => "Nobody else is here. Send a friend the link.".into(),
            _ if others().any(|other| other.racing) && !self.confirmed => {
                "A race is under way. You are in the next one.".into()
            }
            _ if !self.members.iter().any(|member| member.presence.has_ground) => {
                "Nobody here has this course. The first in can choose other ground.".into()
            }
            (_, []) if self.is_ready => "The race starts when everybody has its ground.".into(),
            (_, [one]) if self.is_ready => format!("Waiting for {one}."),
            (_, many) if self.is_ready => format!("Waiting for {} riders.", many.len()),
            ([one], _) => format!("{one} is ready."),
            ([], _) => "The race starts when everybody is ready.".into(),
            (many, _) => format!("{} riders are ready.", many.len()),
        }
    }
}

fn person(member: &Member, lobby: &Lobby) -> Person {
    let presence = &member.presence;
    let (status, status_colour) = match () {
        () if !member.responding || presence.away => ("Away", MIST),
        () if presence.racing => ("Racing", GOLD),
        () if !presence.has_ground => ("No course", MIST),
        () if presence.ready => ("Ready", GOOD),
        () => ("Not ready", MIST),
    };
    let link = lobby
        .paths
        .get(&member.id)
        .map(|path| format!("{}{path}", member.ping.map_or(String::new(), |ping| format!("{ping} ms, "))));
    let wins =
        (presence.wins > 0).then(|| format!("{} {}", presence.wins, if presence.wins == 1 { "win" } else { "wins" }));
    let details = [link.or(Some("you".into())), presence.profile.autopilot.then(|| "autopilot".into()), wins];
    Person {
        badge: initial(&presence.profile.name),
        colour: cloth(presence.profile.look, LookPart::Jacket),
        name: presence.profile.name.to_string(),
        detail: details.into_iter().flatten().collect::<Vec<_>>().join("  ·  "),
        status: status.into(),
        status_colour,
        own: member.route.is_none(),
    }
}

//! Says what stands between a room and its next race.

use crate::session::RoomSession;
use powderline_net::{Member, Room};

/// Whether this is a quick match in which nobody else is there and looking.
pub fn stranger_is_missing(session: &RoomSession) -> bool {
    let has_stranger = |room: &Room| others(room).iter().any(is_attentive);
    session.invite().is_with_strangers() && session.room().is_some_and(|room| !has_stranger(room))
}

/// One sentence, for beside the Ready button.
pub fn waiting_for(session: &RoomSession, room: &Room) -> String {
    let others = others(room);
    if others.is_empty() {
        return alone(session).into();
    }
    let has_confirmed_result = room.outcome().is_some_and(|outcome| outcome.confirmed);
    if others.iter().any(|other| other.presence.racing) && !has_confirmed_result {
        return "A race is under way. You are in the next one.".into();
    }
    if !room.members().iter().any(|member| member.presence.has_ground) {
        return "Nobody here has this course. The first in can choose other ground.".into();
    }
    // Those who have been away for long are not waited for, unless nobody else is left to race.
    let has_rival = others.iter().any(|other| !other.presence.away);
    let awaited = || others.iter().filter(|other| !has_rival || !other.presence.away);
    let absent: Vec<&Member> = awaited().filter(|other| !is_attentive(other)).collect();
    let unready: Vec<&Member> = awaited().filter(|other| !other.presence.ready).collect();
    let ready: Vec<&Member> = awaited().filter(|other| other.presence.ready).collect();
    if let [one] = absent[..] {
        let whereabouts = if one.responding { "is in another tab or app" } else { "is not answering" };
        return format!("Waiting for {}, who {whereabouts}.", name(one));
    }
    if !absent.is_empty() {
        return format!("Waiting for {} riders to come back.", absent.len());
    }
    match (room.is_ready(), &unready[..], &ready[..]) {
        (true, [], _) => "The race starts when everybody has its ground.".into(),
        (true, [one], _) => format!("Waiting for {}.", name(one)),
        (true, many, _) => format!("Waiting for {} riders.", many.len()),
        (false, _, []) => "The race starts when everybody is ready.".into(),
        (false, _, [one]) => format!("{} is ready.", name(one)),
        (false, _, many) => format!("{} riders are ready.", many.len()),
    }
}

fn alone(session: &RoomSession) -> &'static str {
    if !session.has_server() {
        "Reconnecting to the server…"
    } else if session.invite().is_with_strangers() {
        "The other rider is not here."
    } else if session.invite().site.is_local() {
        "This link works only on this computer. For a friend elsewhere, open the game by its network address."
    } else {
        "Nobody else is here. Send a friend the link."
    }
}

fn others(room: &Room) -> Vec<Member> {
    let mut members = room.members();
    members.retain(|member| member.id != room.id());
    members
}

/// Whether they can see the game, and are being heard from.
pub fn is_attentive(member: &Member) -> bool {
    member.responding && !member.presence.hidden
}

fn name(member: &Member) -> &str {
    member.presence.profile.name.as_str()
}

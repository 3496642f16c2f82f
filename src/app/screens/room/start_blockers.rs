//! Says what a room's next race is, and what stands between the room and it.

use super::action::{RoomAction, RoomCommand};
use super::cup_plan::under_way;
use crate::choices::TypedSeed;
use crate::context::Context;
use crate::screens::race_options::event_name;
use crate::session::RoomSession;
use crate::text::listed;
use powderline_net::{GroundId, Member, Room, rider_count, seated};
use powderline_ports::isolated;

/// This many of those who are being waited for are named, and more are counted.
const MOST_NAMED: usize = 3;

/// A short sentence.
pub fn next_race(room: &Room, context: &Context) -> String {
    let settings = room.settings();
    let event = event_name(settings.ground, room.ground().as_ref(), context);
    match under_way(room) {
        Some(progress) => format!("Race {} of {}: {event}.", progress.rounds_ridden + 1, progress.cup.events.len()),
        None if settings.ground == GroundId::Mountain => {
            format!("Next: {}, {}.", TypedSeed::new(settings.seed, settings.word.as_ref()), settings.length)
        }
        None => format!("Next: {event}."),
    }
}

/// The host's button for starting without the unready, in a room that is large enough to do without any.
pub fn countdown_button(room: &Room) -> Option<(&'static str, RoomAction)> {
    let label = if room.countdown().is_some() { "Hold on" } else { "Count down" };
    let riders = rider_count(&room.members());
    let is_of_use = (riders > 2 && !room.has_race_under_way()) || room.countdown().is_some();
    (room.is_host() && is_of_use).then_some((label, RoomAction::Room(RoomCommand::ToggleCountdown)))
}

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
    if let Some(seconds) = room.countdown() {
        let is_in = room.is_ready() || room.is_spectating();
        return format!("{} {seconds} s.", if is_in { "It starts in" } else { "Ready up, or watch it! It starts in" });
    }
    let members = room.members();
    let has_seat = seated(&members).any(|member| member.id == room.id());
    if !has_seat && !room.is_spectating() && !room.is_ready() {
        return "Every seat is taken. You ride if somebody sits it out.".into();
    }
    let has_confirmed_result = room.outcome().is_some_and(|outcome| outcome.confirmed);
    if others.iter().any(|other| other.presence.racing) && !has_confirmed_result {
        return if room.is_spectating() {
            "A race is under way."
        } else {
            "A race is under way. You are in the next one."
        }
        .into();
    }
    if !members.iter().any(|member| member.presence.has_ground) {
        return "Nobody here has this course. The host can choose other ground.".into();
    }
    let others: Vec<Member> = seated(&members).filter(|member| member.id != room.id()).cloned().collect();
    if others.len() + usize::from(has_seat) < 2 {
        return "A race takes two riders.".into();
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
    match (room.is_ready() || !has_seat, &unready[..], &ready[..]) {
        (true, [], _) if room.is_waiting_for_reload() => "Waiting a moment for a rider who may be reloading.".into(),
        (true, [], _) => "The race starts when everybody has its ground.".into(),
        (true, few, _) if few.len() <= MOST_NAMED => {
            let names: Vec<String> = few.iter().map(|member| name(member)).collect();
            format!("Waiting for {}.", listed(&names))
        }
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

fn name(member: &Member) -> String {
    isolated(member.presence.profile.name.as_str())
}

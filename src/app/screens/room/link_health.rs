//! How well the others are reached, as the HUD shows it.

use crate::session::RoomSession;

/// With this many ticks predicted the link has one bar of three, and with more than this many it has two.
const WAITING_TICKS: u32 = 45;
const STRAINED_TICKS: u32 = 15;

/// From one bar to three, and a word for it.
pub fn link_health(session: &RoomSession) -> Option<(u8, String)> {
    let members = session.room()?.members();
    let ping = members.iter().filter(|member| member.responding).filter_map(|member| member.ping).max();
    let predicted = session.heat()?.predicted_ticks();
    let path = if session.race_is_relayed() { " relay" } else { "" };
    Some(match ping {
        _ if predicted >= WAITING_TICKS => (1, "waiting".into()),
        None => (1, "alone".into()),
        Some(ping) => (if predicted > STRAINED_TICKS { 2 } else { 3 }, format!("{ping} ms{path}")),
    })
}

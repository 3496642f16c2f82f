//! The rooms that the player has lately been in, so that a reload finds each as it was even if nobody else is there.
//!
//! These files last for hours and hold nothing that a player made. So they are not exported, and one that cannot be
//! read or written is passed over in silence.

use super::files::{Files, short_hash};
use powderline_net::{PlayerId, RoomMemory};
use powderline_ports::Invite;
use serde::{Deserialize, Serialize};

pub(super) const PREFIX: &str = "visit-";
/// Longer than any evening.
const LIFETIME_SECONDS: u64 = 12 * 3600;

/// What one seat knew of its room.
#[derive(Serialize, Deserialize)]
pub struct Visit {
    pub player: PlayerId,
    pub unix_time: u64,
    pub memory: RoomMemory,
}

/// The visits to a room, of which each tab has its own.
pub fn to_room(files: &Files, invite: &Invite) -> Vec<Visit> {
    files.names(&room_prefix(invite)).iter().filter_map(|name| read(files, name)).collect()
}

pub fn save(files: &Files, invite: &Invite, visit: &Visit) {
    let name = format!("{}{:016x}.json", room_prefix(invite), visit.player.0);
    let _ = files.storage.save(&name, &serde_json::to_vec(visit).expect("a visit is plain data"));
}

pub fn forget_expired(files: &Files, unix_time: u64) {
    for name in files.names(PREFIX) {
        if read(files, &name).is_none_or(|visit| visit.unix_time.abs_diff(unix_time) > LIFETIME_SECONDS) {
            let _ = files.storage.remove(&name);
        }
    }
}

fn read(files: &Files, name: &str) -> Option<Visit> {
    serde_json::from_slice(&files.storage.load(name).ok()??).ok()
}

fn room_prefix(invite: &Invite) -> String {
    format!("{PREFIX}{:08x}-", short_hash(invite.link().as_bytes()))
}

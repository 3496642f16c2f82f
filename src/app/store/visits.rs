//! The rooms that the player has lately been in, so that a reload finds each as it was even if nobody else is there.
//!
//! A file holds the Unix time and the player's id, little-endian, and then the room's memory. It lasts for hours and
//! holds nothing that a player made. So it is not exported, and one that cannot be read or written is passed over.

use super::files::{Files, short_hash};
use powderline_net::{PlayerId, RoomMemory};
use powderline_ports::Invite;

pub(super) const PREFIX: &str = "visit-";
/// Longer than any evening.
const LIFETIME_SECONDS: u64 = 12 * 3600;

/// What one seat knew of its room.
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
    let name = format!("{}{:016x}.bin", room_prefix(invite), visit.player.0);
    let bytes = [&visit.unix_time.to_le_bytes()[..], &visit.player.0.to_le_bytes(), &visit.memory.to_bytes()].concat();
    let _ = files.storage.save(&name, &bytes);
}

pub fn forget_expired(files: &Files, unix_time: u64) {
    for name in files.names(PREFIX) {
        if read(files, &name).is_none_or(|visit| visit.unix_time.abs_diff(unix_time) > LIFETIME_SECONDS) {
            let _ = files.storage.remove(&name);
        }
    }
}

fn read(files: &Files, name: &str) -> Option<Visit> {
    let bytes = files.storage.load(name).ok()??;
    let (&unix_time, rest) = bytes.split_first_chunk()?;
    let (&player, memory) = rest.split_first_chunk()?;
    Some(Visit {
        player: PlayerId(u64::from_le_bytes(player)),
        unix_time: u64::from_le_bytes(unix_time),
        memory: RoomMemory::from_bytes(memory)?,
    })
}

fn room_prefix(invite: &Invite) -> String {
    format!("{PREFIX}{:08x}-", short_hash(invite.link().as_bytes()))
}

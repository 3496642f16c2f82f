//! Which runs the player rode themself. A name cannot tell: players rename themselves, and share names.

use super::files::Files;
use super::replays::ReplayCategory;
use anyhow::Result;
use powderline_sim::replay::Replay;
use xxhash_rust::xxh64::xxh64;

pub(super) const PREFIX: &str = "own-";
/// A mark's name says all that there is to say.
const MARK: &[u8] = br#"{"version":1}"#;

/// Whether `replay` is one of the player's recent runs or records, or has been [`mark`]ed.
pub fn is_own(files: &Files, replay: &Replay) -> bool {
    let name = mark_name(replay);
    let is_in = |list: ReplayCategory| {
        list.on_ground(files, replay.setup.record_id()).iter().any(|(_, stored)| mark_name(stored) == name)
    };
    files.exists(&name) || is_in(ReplayCategory::Records) || is_in(ReplayCategory::Recent)
}

/// Whether it has been [`mark`]ed, which is quicker to tell.
pub fn is_marked(files: &Files, replay: &Replay) -> bool {
    files.exists(&mark_name(replay))
}

/// Remembers a run as the player's, since a link, a file or a kept copy of it may outlast it in those lists.
pub fn mark(files: &Files, replay: &Replay) -> Result<()> {
    files.storage.save(&mark_name(replay), MARK).map(drop)
}

/// The same for a run in a file and in a link, and in any format.
fn mark_name(replay: &Replay) -> String {
    let rider = format!("{} {}", replay.setup.seat, replay.setup.own().name);
    format!("{PREFIX}{:016x}.json", xxh64(rider.as_bytes(), replay.hash))
}

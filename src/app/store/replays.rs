//! Stored replays, in their lists. Each is a file called `LIST-TIME-GROUND-HASH.powder`.

use super::files::{Files, short_hash};
use anyhow::Result;
use powderline_sim::replay::Replay;

/// This many of the latest races are stored without being asked for.
pub const RECENT_COUNT: usize = 20;

/// Why a replay is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReplayCategory {
    Recent,
    /// It is the best run on its ground under its rules.
    Records,
    /// The player asked for it.
    Kept,
    /// It is a row of a ground's table, and holds only one rider's ghost.
    Ghosts,
    /// It came with a course's link.
    Authors,
}

impl ReplayCategory {
    pub const ALL: [Self; 5] = [Self::Recent, Self::Records, Self::Kept, Self::Ghosts, Self::Authors];

    /// The list that a stored name is in.
    pub fn holding(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|list| name.starts_with(list.prefix()))
    }

    /// Its names, the newest first.
    pub fn names(self, files: &Files) -> Vec<String> {
        let mut names = files.names(self.prefix());
        names.reverse();
        names
    }

    /// Its replays on the ground with this record id, each with its name.
    pub fn on_ground(self, files: &Files, record_id: u64) -> Vec<(String, Replay)> {
        let mut names = self.names(files);
        names.retain(|name| record_id_in(name) == Some(record_id));
        names.into_iter().filter_map(|name| load(files, &name).map(|replay| (name, replay))).collect()
    }

    /// Adds a replay, unless it is there already, and gives its name.
    pub fn add(self, files: &Files, replay: &Replay, unix_time: u64) -> Result<String> {
        let record_id = replay.setup.record_id();
        if let Some((name, _)) = self.on_ground(files, record_id).into_iter().find(|(_, stored)| stored == replay) {
            return Ok(name);
        }
        let names = self.names(files);
        let bytes = replay.to_bytes();
        let name = self.file_name(record_id, &bytes, unix_time);
        files.storage.save(&name, &bytes)?;
        if self == Self::Recent {
            for oldest in names.iter().skip(RECENT_COUNT - 1) {
                files.storage.remove(oldest)?;
            }
        }
        Ok(name)
    }

    pub(super) fn file_name(self, record_id: u64, bytes: &[u8], unix_time: u64) -> String {
        format!("{}{unix_time:011}-{record_id:016x}-{:08x}.powder", self.prefix(), short_hash(bytes))
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Recent => "recent-",
            Self::Records => "record-",
            Self::Kept => "kept-",
            Self::Ghosts => "ghost-",
            Self::Authors => "author-",
        }
    }
}

pub fn load(files: &Files, name: &str) -> Option<Replay> {
    files.read(name, parse)
}

pub(super) fn parse(bytes: &[u8]) -> Result<Replay> {
    Ok(Replay::from_bytes(bytes)?)
}

/// When a replay was stored, by its name.
pub fn unix_time_in(name: &str) -> Option<u64> {
    name.split('-').nth(1)?.parse().ok()
}

pub(super) fn record_id_in(name: &str) -> Option<u64> {
    u64::from_str_radix(name.split('-').nth(2)?, 16).ok()
}

/// The part of a name that is the same for the same replay, whenever it was stored.
pub(super) fn identity_in(name: &str) -> Option<&str> {
    record_id_in(name).and(name.splitn(3, '-').nth(2))
}

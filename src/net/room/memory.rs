//! What a game keeps of a room over a reload, for when nobody else is there to tell it.

use super::Room;
use crate::policy::RoomPolicy;
use crate::{RaceResult, RoomSettings};
use serde::{Deserialize, Serialize};

/// Changes whenever the stored types do. A memory in another format is dropped, as its room runs another game.
const FORMAT: u8 = 1;

/// A room as one player last knew it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomMemory {
    pub(super) policy: RoomPolicy,
    pub(super) settings: RoomSettings,
    results: Vec<RaceResult>,
}

impl RoomMemory {
    /// The bytes to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, vec![FORMAT]).expect("it is plain data")
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes.strip_prefix(&[FORMAT])?).ok()
    }
}

impl Room {
    /// Changes whenever [`memory`](Self::memory) does, and costs far less.
    pub fn memory_stamp(&self) -> Option<(u64, RoomSettings)> {
        Some((self.presence.manifest?, self.presence.settings.clone()))
    }

    /// All that is worth keeping, once we have caught up with the room.
    pub fn memory(&self) -> Option<RoomMemory> {
        let policy = self.replica.policy()?.clone();
        let results = self.replica.results().cloned().collect();
        Some(RoomMemory { policy, settings: self.presence.settings.clone(), results })
    }

    /// Takes back the results of an earlier visit. Its policy and settings count only if we turn out to be first in.
    /// Call it before the first [`flush`](Self::flush).
    pub fn recall(&mut self, mut memory: RoomMemory) {
        for result in memory.results.drain(..).filter(RaceResult::is_valid) {
            self.replica.add_result(result, &mut self.blobs);
        }
        self.recalled = Some(memory).filter(|memory| memory.policy.is_valid());
    }
}

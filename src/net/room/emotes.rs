//! Emotes, which ride in a player's presence and never touch the race.

use super::Room;
use crate::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

/// The least time between two of a player's emotes.
const EMOTE_INTERVAL: Millis = 1500;
/// What is held against a peer. It is less, because the network may bunch two that were sent far enough apart.
const HEARD_INTERVAL: Millis = 1000;

/// The latest emote of a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EmoteSignal {
    /// Counts their emotes, so that the same one can be made twice.
    pub count: u8,
    /// Which one, as an index that the app gives a meaning to.
    pub kind: u8,
}

/// An emote to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Emoted {
    /// Who made it, which may be the local player.
    pub by: PlayerId,
    /// As [`EmoteSignal::kind`].
    pub kind: u8,
}

/// The emotes that are waiting to be shown, and when each player last made one.
#[derive(Default)]
pub(super) struct EmoteInbox {
    waiting: Vec<Emoted>,
    recent: Vec<(PlayerId, Millis)>,
}

impl Room {
    /// Makes an emote, unless the last was too recent.
    pub fn emote(&mut self, kind: u8) {
        if self.emotes.admit(Emoted { by: self.id, kind }, EMOTE_INTERVAL, self.now) {
            self.presence.emote = EmoteSignal { count: self.presence.emote.count.wrapping_add(1), kind };
        }
    }

    /// Each player's latest emote since the last call.
    pub fn take_emotes(&mut self) -> Vec<Emoted> {
        std::mem::take(&mut self.emotes.waiting)
    }
}

impl EmoteInbox {
    /// Takes note of what a peer's presence said before, and says now.
    pub fn hear(&mut self, by: PlayerId, before: EmoteSignal, signal: EmoteSignal, now: Millis) {
        // A reload takes the signal back to its default, which is no emote.
        if signal != before && signal != EmoteSignal::default() {
            self.admit(Emoted { by, kind: signal.kind }, HEARD_INTERVAL, now);
        }
    }

    fn admit(&mut self, emote: Emoted, interval: Millis, now: Millis) -> bool {
        self.recent.retain(|&(_, time)| now - time < EMOTE_INTERVAL);
        if self.recent.iter().any(|&(player, time)| player == emote.by && now - time < interval) {
            return false;
        }
        self.recent.push((emote.by, now));
        self.waiting.retain(|other| other.by != emote.by);
        self.waiting.push(emote);
        true
    }
}

//! What a room's host has decided, beyond the next race: who may be there, and which cup is on.

use crate::{Cup, PlayerId};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// This many players are remembered, both of those who have been let in and of those who have been removed.
pub(crate) const MAX_LISTED: usize = 96;

/// The host's decisions. Only the host changes them, and everybody keeps a copy, so they outlast any one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoomPolicy {
    /// When its first host came in, by the server's clock.
    pub founded: u64,
    /// Counts the changes.
    pub revision: u32,
    /// Somebody else stands in while they are out of reach.
    pub host: PlayerId,
    /// Everybody who has been let in, in the order in which they first came.
    pub arrivals: Vec<PlayerId>,
    pub removed: Vec<PlayerId>,
    /// Whether only those among `arrivals` may come in.
    pub locked: bool,
    /// The cup that is under way, or the last one until the host puts it away.
    pub cup: Option<Cup>,
}

impl RoomPolicy {
    pub fn new(host: PlayerId, founded: u64) -> Self {
        Self { founded, revision: 0, host, arrivals: vec![host], removed: Vec::new(), locked: false, cup: None }
    }

    pub fn admits(&self, player: PlayerId) -> bool {
        !self.removed.contains(&player) && (!self.locked || self.arrivals.contains(&player))
    }

    /// How many came before `player`. One who is not listed yet comes after all who are.
    pub fn arrival_rank(&self, player: PlayerId) -> usize {
        self.arrivals.iter().position(|&other| other == player).unwrap_or(MAX_LISTED)
    }

    /// Lists those of `present` who are new. If that is too many, the earliest of the absent are forgotten.
    pub fn list_arrivals(&mut self, present: &[PlayerId]) {
        for &player in present {
            if !self.arrivals.contains(&player) {
                self.arrivals.push(player);
            }
        }
        while self.arrivals.len() > MAX_LISTED {
            let first_absent = self.arrivals.iter().position(|player| !present.contains(player));
            self.arrivals.remove(first_absent.unwrap_or(MAX_LISTED));
        }
    }

    pub fn remove(&mut self, player: PlayerId) {
        self.arrivals.retain(|&other| other != player);
        if self.removed.len() == MAX_LISTED {
            self.removed.remove(0);
        }
        self.removed.push(player);
    }

    /// Of two copies, the higher is the one to keep: that of the room which was opened first, and then the later.
    pub fn precedence(&self) -> impl Ord + use<> {
        (Reverse(self.founded), self.revision, self.host)
    }

    /// Whether a peer's copy is within the bounds that an honest one keeps.
    pub fn is_valid(&self) -> bool {
        let has_valid_cup = self.cup.as_ref().is_none_or(Cup::is_valid);
        self.arrivals.len() <= MAX_LISTED && self.removed.len() <= MAX_LISTED && has_valid_cup
    }
}

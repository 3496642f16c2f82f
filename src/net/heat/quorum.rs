//! Which side of a split is primary, and so may confirm a result. At most one ever is, or there could be two winners.
//!
//! This is dynamic voting: a quorum is a majority of the last roster known to have been primary, and of every roster
//! that may have become primary since without our hearing of it.

use crate::seats::Seats;
use crate::wire::RosterMajority;
use std::cmp::Ordering;

pub(super) struct DynamicQuorum {
    /// The number of the last epoch that we were in and know to have been primary.
    pub last_primary: u16,
    /// That epoch's roster, then those that may have followed it.
    rosters: Vec<Seats>,
}

impl DynamicQuorum {
    pub fn new(last_primary: u16, roster: Seats) -> Self {
        Self { last_primary, rosters: vec![roster] }
    }

    /// The least share that `group` holds of any roster that counts.
    pub fn share(&self, group: Seats) -> RosterMajority {
        let share_of = |&roster: &Seats| match ((group & roster).count() * 2).cmp(&roster.count()) {
            Ordering::Less => RosterMajority::Minority,
            Ordering::Equal => RosterMajority::Half,
            Ordering::Greater => RosterMajority::Majority,
        };
        self.rosters.iter().map(share_of).min().unwrap_or(RosterMajority::Minority)
    }

    /// Everybody whose word could count against a group.
    pub fn voters(&self) -> Seats {
        self.rosters.iter().fold(Seats::default(), |all, &roster| all | roster)
    }

    /// We have entered an epoch that may become primary.
    pub fn record_attempt(&mut self, roster: Seats) {
        if !self.rosters.contains(&roster) {
            self.rosters.push(roster);
        }
    }

    /// That epoch has.
    pub fn record_primary(&mut self, number: u16, roster: Seats) {
        self.last_primary = number;
        self.rosters = vec![roster];
    }
}

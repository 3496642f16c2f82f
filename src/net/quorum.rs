//! Which side of a split speaks for the race. At most one ever may, or two winners could be confirmed.
//!
//! This is dynamic voting: a group needs a majority of the last roster known to have spoken for the
//! race, and of every roster that may have come to since without our hearing of it.

use crate::seats::Seats;
use serde::{Deserialize, Serialize};

/// Whether a group may confirm a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mandate {
    /// The others may outnumber it.
    Minority,
    /// It is exactly half, and may once it has shown that it is the half that kept the server.
    Tie,
    /// Nobody else can.
    Majority,
}

pub(crate) struct Quorum {
    /// The number of the last epoch known to have spoken for the race.
    pub base: u16,
    /// The highest base that anybody has claimed.
    pub known_base: u16,
    /// That epoch's roster, then those that may have followed it. There are only 256 rosters.
    rosters: Vec<Seats>,
}

impl Quorum {
    pub fn new(base: u16, roster: Seats) -> Self {
        Self { base, known_base: base, rosters: vec![roster] }
    }

    pub fn mandate(&self, group: Seats) -> Mandate {
        let within = |roster: &Seats| match ((group & *roster).count() * 2).cmp(&roster.count()) {
            std::cmp::Ordering::Less => Mandate::Minority,
            std::cmp::Ordering::Equal => Mandate::Tie,
            std::cmp::Ordering::Greater => Mandate::Majority,
        };
        self.rosters.iter().map(within).min().unwrap_or(Mandate::Minority)
    }

    /// Everybody whose word could count against a group.
    pub fn voters(&self) -> Seats {
        self.rosters.iter().fold(Seats::default(), |all, &roster| all | roster)
    }

    /// We have entered an epoch that may come to speak for the race.
    pub fn attempt(&mut self, roster: Seats) {
        if !self.rosters.contains(&roster) {
            self.rosters.push(roster);
        }
    }

    /// That epoch does.
    pub fn establish(&mut self, number: u16, roster: Seats) {
        *self = Self { known_base: self.known_base.max(number), ..Self::new(number, roster) };
    }
}

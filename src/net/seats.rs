//! Sets of seats. A seat is a player's index in one race, and their address in GGRS.

use powderline_sim::MAX_RIDERS;
use serde::{Deserialize, Serialize};
use std::ops::{BitAnd, BitOr, Sub};

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(u16);

const _: () = assert!(MAX_RIDERS <= u16::BITS as usize);

impl Seats {
    pub(crate) fn only(seat: usize) -> Self {
        Self(1 << seat)
    }

    /// The seats of a race of this many players.
    pub(crate) fn first(count: usize) -> Self {
        (0..count).collect()
    }

    pub(crate) fn has(self, seat: usize) -> bool {
        self.covers(Self::only(seat))
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self & other == other
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> + Clone {
        (0..MAX_RIDERS).filter(move |&seat| self.has(seat))
    }

    /// Higher for the set that has the lowest seat in which the two differ.
    pub(crate) fn seniority(self) -> u16 {
        self.0.reverse_bits()
    }

    /// Orders groups as every peer must: the larger is the stronger, and then the more senior.
    pub(crate) fn strength(self) -> impl Ord {
        (self.count(), self.seniority())
    }
}

impl FromIterator<usize> for Seats {
    fn from_iter<I: IntoIterator<Item = usize>>(seats: I) -> Self {
        seats.into_iter().fold(Self(0), |set, seat| set | Self::only(seat))
    }
}

impl BitOr for Seats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Seats {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Seats {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

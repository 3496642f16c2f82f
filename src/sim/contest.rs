//! What a race is run on, and what decides it.

use crate::{Ground, Length, Mountain, Pilot, Race, Seed};
use bytemuck::Contiguous;
use serde::{Deserialize, Serialize};

/// What a seed is ridden as. Replays store this, so a new kind goes at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Venue {
    /// The mountain, down to a finish.
    Mountain(Length),
    /// The mountain, ahead of an avalanche.
    Endless,
    /// The mountain, with nothing to beat.
    Free,
}

/// The ground of a venue, as the kind of thing that it is. Only what draws it needs to know.
pub enum Place {
    /// The open mountain.
    Mountain(Mountain),
}

/// The rules that a race has beyond riding to the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u64)]
pub enum Contest {
    /// None.
    Race,
    /// An avalanche follows, and a run is scored.
    Endless,
    /// There is no line to reach.
    Free,
}

impl Venue {
    /// Builds its ground.
    pub fn place(&self, seed: Seed) -> Place {
        Place::Mountain(Mountain::new(seed))
    }

    /// The race at its countdown, on the ground that [`place`](Self::place) gave for the same seed.
    pub fn race(&self, place: &Place, seed: Seed, pilots: &[Pilot]) -> Race {
        let (length, contest) = match *self {
            Self::Mountain(length) => (length, Contest::Race),
            Self::Endless => (Length::LONGEST, Contest::Endless),
            Self::Free => (Length::LONGEST, Contest::Free),
        };
        Race { contest: contest.into_integer(), ..Race::new(place.ground(), seed, length, pilots) }
    }
}

impl Place {
    /// What is ridden on.
    pub fn ground(&self) -> &dyn Ground {
        match self {
            Self::Mountain(mountain) => mountain,
        }
    }
}

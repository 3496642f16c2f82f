//! What a race is run on, and what decides it.

use crate::course::Design;
use crate::{Course, Ground, Length, Mountain, Pilot, Race, Seed};
use alloc::sync::Arc;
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
    /// The seed's generated course, before a crowd.
    Derby,
    /// A designed course. The seed deals only the start slots and the bots' luck.
    Course(Arc<Design>),
}

/// The ground of a venue, as the kind of thing that it is. Only what draws it needs to know.
#[allow(clippy::large_enum_variant, reason = "there is one to a race, and it is never in a list")]
pub enum Place {
    /// The open mountain.
    Mountain(Mountain),
    /// A laned course.
    Course(Course),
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
    /// A crowd throws crates.
    Derby,
    /// For a lone rider, a wipeout or a stall is the end. For several it is an ordinary race.
    Stage,
}

impl Venue {
    /// Builds its ground.
    pub fn place(&self, seed: Seed) -> Place {
        match self {
            Self::Mountain(_) | Self::Endless | Self::Free => Place::Mountain(Mountain::new(seed)),
            Self::Derby => Place::Course(Course::derby(seed)),
            Self::Course(design) => Place::Course(Course::new(design.clone())),
        }
    }

    /// The race at its countdown, on the ground that [`place`](Self::place) gave for the same seed.
    pub fn race(&self, place: &Place, seed: Seed, pilots: &[Pilot]) -> Race {
        let (length, contest) = match *self {
            Self::Mountain(length) => (length, Contest::Race),
            Self::Endless => (Length::LONGEST, Contest::Endless),
            Self::Free => (Length::LONGEST, Contest::Free),
            Self::Derby => (place.length(), Contest::Derby),
            Self::Course(_) => (place.length(), Contest::Stage),
        };
        Race { contest: contest.into_integer(), ..Race::new(place.ground(), seed, length, pilots) }
    }
}

impl Place {
    /// What is ridden on.
    pub fn ground(&self) -> &dyn Ground {
        match self {
            Self::Mountain(mountain) => mountain,
            Self::Course(course) => course,
        }
    }

    /// How far it can be ridden.
    fn length(&self) -> Length {
        match self {
            Self::Mountain(_) => Length::LONGEST,
            Self::Course(course) => course.design().metres().try_into().expect("a design's length is checked"),
        }
    }
}

//! The description of a race as format 1 of a replay stores it.

use crate::course::CourseDesign;
use crate::{GroundSpec, Length, Name, RiderSetup, Rules, Seed};
use alloc::sync::Arc;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct RaceSetup {
    pub seed: Seed,
    word: Option<Name>,
    pub venue: Venue,
    riders: Vec<RiderSetup>,
    seat: u8,
}

/// A ground and its rules in one.
#[derive(Serialize, Deserialize)]
pub(crate) enum Venue {
    Mountain(Length),
    Endless,
    Free,
    Derby,
    Course(Arc<CourseDesign>),
}

impl From<RaceSetup> for crate::RaceSetup {
    fn from(RaceSetup { seed, word, venue, riders, seat }: RaceSetup) -> Self {
        let (ground, rules) = match venue {
            Venue::Mountain(length) => (GroundSpec::Mountain(length), Rules::RACE),
            Venue::Endless => (GroundSpec::WHOLE_MOUNTAIN, Rules::ENDLESS),
            Venue::Free => (GroundSpec::WHOLE_MOUNTAIN, Rules::FREE),
            Venue::Derby => (GroundSpec::Derby, Rules::DERBY),
            Venue::Course(design) if riders.len() == 1 => (GroundSpec::Course(design), Rules::STAGE),
            Venue::Course(design) => (GroundSpec::Course(design), Rules::RACE),
        };
        Self { seed, word, ground, rules, riders, seat }
    }
}

impl From<crate::RaceSetup> for RaceSetup {
    fn from(crate::RaceSetup { seed, word, ground, rules, riders, seat }: crate::RaceSetup) -> Self {
        let venue = match ground {
            GroundSpec::Mountain(_) if rules.avalanche => Venue::Endless,
            GroundSpec::Mountain(_) if !rules.finish => Venue::Free,
            GroundSpec::Mountain(length) => Venue::Mountain(length),
            GroundSpec::Derby => Venue::Derby,
            GroundSpec::Course(design) => Venue::Course(design),
        };
        Self { seed, word, venue, riders, seat }
    }
}

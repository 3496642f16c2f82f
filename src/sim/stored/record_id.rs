//! The number under which a race's records are filed.

use super::encoding;
use super::replay1::RaceKind;
use super::replay2::{Ground, Rule};
use crate::{GroundSpec, RaceSetup, Rules};
use xxhash_rust::xxh64::xxh64;

/// Stands where the tag of a [`RaceKind`] would, and is none of them.
const NO_KIND: u8 = 0x7f;

impl RaceSetup {
    /// The same for all races whose runs can be compared: those on one ground, scored in one way. Stored
    /// records are filed under it, so it never changes for a race that could already be ridden.
    pub fn record_id(&self) -> u64 {
        let bytes = match self.format1_kind() {
            Some(kind) => encoding::to_bytes(&(self.seed.0, kind)),
            None => {
                // A course has one record, whether it is ridden alone or raced.
                let is_stage = matches!(self.ground, GroundSpec::Course(_)) && self.rules == Rules::STAGE;
                let rules = if is_stage { Rules::RACE } else { self.rules };
                encoding::to_bytes(&(self.seed.0, NO_KIND, Ground::from(&self.ground), Rule::list(rules)))
            }
        };
        xxh64(&bytes, 0)
    }

    /// What format 1 called this pair of a ground and its rules, if it had it. Its mountain is the open slope.
    fn format1_kind(&self) -> Option<RaceKind> {
        match (&self.ground, self.rules) {
            (GroundSpec::OpenSlope(length), Rules::RACE) => Some(RaceKind::Mountain { metres: length.metres() }),
            (ground, Rules::ENDLESS) if *ground == GroundSpec::WHOLE_OPEN_SLOPE => Some(RaceKind::Endless),
            (ground, Rules::FREE) if *ground == GroundSpec::WHOLE_OPEN_SLOPE => Some(RaceKind::Free),
            (GroundSpec::Derby, Rules::DERBY) => Some(RaceKind::Derby),
            (GroundSpec::Course(design), Rules::RACE | Rules::STAGE) if design.format() == 1 => {
                Some(RaceKind::Course(design.draft().into()))
            }
            _ => None,
        }
    }
}

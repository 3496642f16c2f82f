//! Format 1 of a replay's body, which is read but no longer written. These types are frozen.
//!
//! It has exactly eight seats and ten channels of poses, and names a ground and its rules in one.

use super::course1::Course;
use super::encoding::Reader;
use super::input_columns::{InputColumns, SeatColumns};
use super::pose_columns::PoseColumns;
use crate::course::CourseDesign;
use crate::replay::{self as live, Replay, ReplayError};
use crate::{GroundSpec, Length, Name, RaceSetup, RiderSetup, Rules, Seed};
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

const SEATS: usize = 8;
const POSE_CHANNELS: usize = 10;

pub(super) struct Body {
    header: Header,
    inputs: InputColumns,
    poses: Vec<PoseColumns>,
}

#[derive(Deserialize)]
struct Header {
    rules_id: u32,
    terrain_id: u32,
    seed: u64,
    word: Option<String>,
    kind: RaceKind,
    riders: Vec<Rider>,
    seat: u8,
    results: Vec<RiderResult>,
    hash: u64,
}

/// A ground and its rules. The ids of records are made from these bytes, so it is still written for them.
#[derive(Serialize, Deserialize)]
pub(super) enum RaceKind {
    Mountain {
        metres: u32,
    },
    Endless,
    Free,
    Derby,
    /// A stage for a lone rider, and otherwise a race.
    Course(Course),
}

#[derive(Deserialize)]
struct Rider {
    name: String,
    look_code: String,
    pilot: Pilot,
    human: bool,
}

#[derive(Deserialize)]
enum Pilot {
    Idle,
    Tuck,
    Random,
    Reckless,
    Easy,
    Medium,
    Hard,
    Plain,
    Rival,
}

/// Times are milliseconds from "go".
#[derive(Deserialize)]
struct RiderResult {
    splits: Vec<u32>,
    ending: Option<(Ending, u32)>,
    score: u32,
}

#[derive(Deserialize)]
enum Ending {
    Finished,
    Buried,
    WipedOut,
    OutOfSteam,
}

impl Body {
    pub fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        let mut reader = Reader(bytes);
        let header = reader.header()?;
        let ticks = reader.value()?;
        let seats = (0..SEATS).map(|_| SeatColumns::read(&mut reader)).collect::<Result<_, _>>()?;
        let poses = reader.list(SEATS, |reader| {
            (0..POSE_CHANNELS).map(|_| PoseColumns::read_channel(reader)).collect::<Result<_, _>>().map(PoseColumns)
        })?;
        reader.finish()?;
        Ok(Self { header, inputs: InputColumns { ticks, seats }, poses })
    }
}

impl TryFrom<Body> for Replay {
    type Error = ReplayError;

    fn try_from(Body { header, inputs, poses }: Body) -> Result<Self, ReplayError> {
        let (ground, rules) = header.kind.ground_and_rules(header.riders.len())?;
        let setup = RaceSetup {
            seed: Seed(header.seed),
            word: header.word.as_deref().map(Name::from_stored).transpose().map_err(|_| ReplayError::Damaged)?,
            ground,
            rules,
            riders: header.riders.into_iter().map(TryInto::try_into).collect::<Result<_, _>>()?,
            seat: header.seat,
        };
        Ok(Self {
            rules: header.rules_id,
            terrain: header.terrain_id,
            setup,
            results: header.results.into_iter().map(Into::into).collect(),
            hash: header.hash,
            poses: poses.into_iter().map(TryInto::try_into).collect::<Result<_, _>>()?,
            inputs: inputs.try_into()?,
        })
    }
}

impl RaceKind {
    /// The only mountain that this format knew is the open slope.
    fn ground_and_rules(self, rider_count: usize) -> Result<(GroundSpec, Rules), ReplayError> {
        Ok(match self {
            Self::Mountain { metres } => {
                let length = Length::try_from(metres).map_err(|_| ReplayError::Damaged)?;
                (GroundSpec::OpenSlope(length), Rules::RACE)
            }
            Self::Endless => (GroundSpec::WHOLE_OPEN_SLOPE, Rules::ENDLESS),
            Self::Free => (GroundSpec::WHOLE_OPEN_SLOPE, Rules::FREE),
            Self::Derby => (GroundSpec::Derby, Rules::DERBY),
            Self::Course(course) => {
                let design = CourseDesign::try_from(course).map_err(|_| ReplayError::Damaged)?;
                let rules = if rider_count == 1 { Rules::STAGE } else { Rules::RACE };
                (GroundSpec::Course(design.into()), rules)
            }
        })
    }
}

impl TryFrom<Rider> for RiderSetup {
    type Error = ReplayError;

    fn try_from(rider: Rider) -> Result<Self, ReplayError> {
        let pilot = match rider.pilot {
            Pilot::Idle => crate::Pilot::Idle,
            Pilot::Tuck => crate::Pilot::Tuck,
            Pilot::Random => crate::Pilot::Random,
            Pilot::Reckless => crate::Pilot::Reckless,
            Pilot::Easy => crate::Pilot::Easy,
            Pilot::Medium => crate::Pilot::Medium,
            Pilot::Hard => crate::Pilot::Hard,
            Pilot::Plain => crate::Pilot::Plain,
            Pilot::Rival => crate::Pilot::Rival,
        };
        Ok(Self {
            name: Name::from_stored(&rider.name).map_err(|_| ReplayError::Damaged)?,
            look: rider.look_code.parse().map_err(|_| ReplayError::Damaged)?,
            pilot,
            human: rider.human,
        })
    }
}

impl From<RiderResult> for live::RiderResult {
    fn from(RiderResult { splits, ending, score }: RiderResult) -> Self {
        let ending = ending.map(|(ending, time)| match ending {
            Ending::Finished => (crate::Ending::Finished, time),
            Ending::Buried => (crate::Ending::Buried, time),
            Ending::WipedOut => (crate::Ending::WipedOut, time),
            Ending::OutOfSteam => (crate::Ending::OutOfSteam, time),
        });
        Self { splits, ending, score }
    }
}

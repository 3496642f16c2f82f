//! Format 2 of a replay's body, which is the one that is written. These types are frozen.
//!
//! Every list has its count, so more seats, checkpoints, parts of a look or channels of a pose need no new format.
//! The ground and the rules are apart, so any pair of them is stored as it is.

use super::encoding::{self, Reader};
use super::input_columns::{InputColumns, MAX_SEATS};
use super::pose_columns::PoseColumns;
use super::{course1, course2};
use crate::course::CourseDesign;
use crate::replay::{self as live, PoseLog, Replay, ReplayError};
use crate::{CHECKPOINTS, GroundSpec, Length, Look, LookPart, MAX_RIDERS, Name, RaceSetup, RiderSetup, Rules, Seed};
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

pub(super) struct Body {
    header: Header,
    inputs: InputColumns,
    /// For each rider, or for none.
    poses: Vec<PoseColumns>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    rules_id: u32,
    terrain_id: u32,
    seed: u64,
    word: Option<String>,
    ground: Ground,
    rules: Vec<Rule>,
    riders: Vec<Rider>,
    seat: u8,
    results: Vec<RiderResult>,
    /// Little-endian. As a varint it would be longer.
    hash: [u8; 8],
}

#[derive(Serialize, Deserialize)]
pub(super) enum Ground {
    OpenSlope { metres: u32 },
    Derby,
    Course1(course1::Course),
    Mountain { metres: u32 },
    Park,
    Course2(course2::Course),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Rule {
    Finish,
    Avalanche,
    Crowd,
    SuddenDeath,
    CloseRacing,
    Knockout,
    Tricks,
}

#[derive(Serialize, Deserialize)]
struct Rider {
    name: String,
    /// The choice for each of [`LOOK_PARTS`].
    look: Vec<u8>,
    pilot: Pilot,
    human: bool,
}

/// A part that a replay leaves out is at its first choice, and any after these are passed over.
const LOOK_PARTS: [LookPart; 7] = [
    LookPart::Crest,
    LookPart::Jacket,
    LookPart::Pattern,
    LookPart::Trousers,
    LookPart::Trim,
    LookPart::Deck,
    LookPart::Graphic,
];

#[derive(Serialize, Deserialize)]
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
    Hopper,
}

/// Times are milliseconds from "go".
#[derive(Serialize, Deserialize)]
struct RiderResult {
    splits: Vec<u32>,
    ending: Option<(Ending, u32)>,
    score: u32,
}

#[derive(Serialize, Deserialize)]
enum Ending {
    Finished,
    Buried,
    WipedOut,
    OutOfSteam,
    Survived,
}

impl Body {
    pub fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        let mut reader = Reader(bytes);
        let header = reader.header()?;
        let inputs = InputColumns::read(&mut reader)?;
        let poses = reader.list(MAX_SEATS, PoseColumns::read)?;
        reader.finish()?;
        Ok(Self { header, inputs, poses })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = encoding::to_bytes(&self.header);
        self.inputs.write(&mut bytes);
        encoding::write_list(&mut bytes, &self.poses, PoseColumns::write);
        bytes
    }
}

// From the format to the live types.

impl TryFrom<Body> for Replay {
    type Error = ReplayError;

    fn try_from(Body { header, inputs, poses }: Body) -> Result<Self, ReplayError> {
        let too_many_riders = header.riders.len().max(poses.len()) > MAX_RIDERS;
        let too_many_splits = header.results.iter().any(|result| result.splits.len() > CHECKPOINTS);
        if too_many_riders || too_many_splits {
            return Err(ReplayError::Newer);
        }
        let most_ticks = Replay::most_ticks(header.riders.len().max(poses.len()));
        if inputs.ticks > most_ticks || poses.iter().any(|columns| columns.count() > PoseLog::count_after(most_ticks)) {
            return Err(ReplayError::TooLong);
        }
        let setup = RaceSetup {
            seed: Seed(header.seed),
            word: header.word.as_deref().map(Name::from_stored).transpose().map_err(|_| ReplayError::Damaged)?,
            ground: header.ground.try_into()?,
            rules: live_rules(&header.rules),
            riders: header.riders.into_iter().map(TryInto::try_into).collect::<Result<_, _>>()?,
            seat: header.seat,
        };
        Ok(Self {
            rules: header.rules_id,
            terrain: header.terrain_id,
            setup,
            results: header.results.into_iter().map(Into::into).collect(),
            hash: u64::from_le_bytes(header.hash),
            poses: poses.into_iter().map(TryInto::try_into).collect::<Result<_, _>>()?,
            inputs: inputs.try_into()?,
        })
    }
}

impl TryFrom<Ground> for GroundSpec {
    type Error = ReplayError;

    fn try_from(ground: Ground) -> Result<Self, ReplayError> {
        let spec = match ground {
            Ground::Mountain { metres } => Length::try_from(metres).ok().map(Self::Mountain),
            Ground::OpenSlope { metres } => Length::try_from(metres).ok().map(Self::OpenSlope),
            Ground::Park => Some(Self::Park),
            Ground::Derby => Some(Self::Derby),
            Ground::Course1(course) => CourseDesign::try_from(course).ok().map(|design| Self::Course(design.into())),
            Ground::Course2(course) => CourseDesign::try_from(course).ok().map(|design| Self::Course(design.into())),
        };
        spec.ok_or(ReplayError::Damaged)
    }
}

fn live_rules(listed: &[Rule]) -> Rules {
    let mut rules = Rules::FREE;
    for rule in listed {
        match rule {
            Rule::Finish => rules.finish = true,
            Rule::Avalanche => rules.avalanche = true,
            Rule::Crowd => rules.crowd = true,
            Rule::SuddenDeath => rules.sudden_death = true,
            Rule::CloseRacing => rules.close_racing = true,
            Rule::Knockout => rules.knockout = true,
            Rule::Tricks => rules.tricks = true,
        }
    }
    rules
}

impl TryFrom<Rider> for RiderSetup {
    type Error = ReplayError;

    fn try_from(rider: Rider) -> Result<Self, ReplayError> {
        let mut look = Look::default();
        for (index, part) in LOOK_PARTS.into_iter().enumerate() {
            look = look.with(part, rider.look.get(index).copied().unwrap_or(0));
        }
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
            Pilot::Hopper => crate::Pilot::Hopper,
        };
        let name = Name::from_stored(&rider.name).map_err(|_| ReplayError::Damaged)?;
        Ok(Self { name, look, pilot, human: rider.human })
    }
}

impl From<RiderResult> for live::RiderResult {
    fn from(RiderResult { splits, ending, score }: RiderResult) -> Self {
        let ending = ending.map(|(ending, time)| match ending {
            Ending::Finished => (crate::Ending::Finished, time),
            Ending::Buried => (crate::Ending::Buried, time),
            Ending::WipedOut => (crate::Ending::WipedOut, time),
            Ending::OutOfSteam => (crate::Ending::OutOfSteam, time),
            Ending::Survived => (crate::Ending::Survived, time),
        });
        Self { splits, ending, score }
    }
}

// From the live types to the format. Each names every live field, so that a new one cannot be forgotten.

impl From<&Replay> for Body {
    fn from(replay: &Replay) -> Self {
        let Replay { rules: rules_id, terrain: terrain_id, setup, results, hash, inputs, poses } = replay;
        let RaceSetup { seed, word, ground, rules, riders, seat } = setup;
        let header = Header {
            rules_id: *rules_id,
            terrain_id: *terrain_id,
            seed: seed.0,
            word: word.as_ref().map(|word| word.as_str().into()),
            ground: ground.into(),
            rules: Rule::list(*rules),
            riders: riders.iter().map(Into::into).collect(),
            seat: *seat,
            results: results.iter().map(Into::into).collect(),
            hash: hash.to_le_bytes(),
        };
        Self { header, inputs: inputs.into(), poses: poses.iter().map(Into::into).collect() }
    }
}

impl From<&GroundSpec> for Ground {
    fn from(spec: &GroundSpec) -> Self {
        match spec {
            GroundSpec::Mountain(length) => Self::Mountain { metres: length.metres() },
            GroundSpec::OpenSlope(length) => Self::OpenSlope { metres: length.metres() },
            GroundSpec::Park => Self::Park,
            GroundSpec::Derby => Self::Derby,
            GroundSpec::Course(design) if design.format() == 1 => Self::Course1(design.draft().into()),
            GroundSpec::Course(design) => Self::Course2(design.draft().into()),
        }
    }
}

impl Rule {
    /// Those of `rules` that are switched on.
    pub fn list(rules: Rules) -> Vec<Self> {
        let Rules { finish, avalanche, crowd, sudden_death, close_racing, knockout, tricks } = rules;
        let switches = [
            (Self::Finish, finish),
            (Self::Avalanche, avalanche),
            (Self::Crowd, crowd),
            (Self::SuddenDeath, sudden_death),
            (Self::CloseRacing, close_racing),
            (Self::Knockout, knockout),
            (Self::Tricks, tricks),
        ];
        switches.into_iter().filter_map(|(rule, is_on)| is_on.then_some(rule)).collect()
    }
}

impl From<&RiderSetup> for Rider {
    fn from(RiderSetup { name, look, pilot, human }: &RiderSetup) -> Self {
        let pilot = match pilot {
            crate::Pilot::Idle => Pilot::Idle,
            crate::Pilot::Tuck => Pilot::Tuck,
            crate::Pilot::Random => Pilot::Random,
            crate::Pilot::Reckless => Pilot::Reckless,
            crate::Pilot::Easy => Pilot::Easy,
            crate::Pilot::Medium => Pilot::Medium,
            crate::Pilot::Hard => Pilot::Hard,
            crate::Pilot::Plain => Pilot::Plain,
            crate::Pilot::Rival => Pilot::Rival,
            crate::Pilot::Hopper => Pilot::Hopper,
        };
        const { assert!(LOOK_PARTS.len() == LookPart::ALL.len(), "a new part goes at the end of LOOK_PARTS") };
        Self { name: name.as_str().into(), look: LOOK_PARTS.map(|part| look.get(part)).into(), pilot, human: *human }
    }
}

impl From<&live::RiderResult> for RiderResult {
    fn from(live::RiderResult { splits, ending, score }: &live::RiderResult) -> Self {
        let ending = ending.map(|(ending, time)| match ending {
            crate::Ending::Finished => (Ending::Finished, time),
            crate::Ending::Buried => (Ending::Buried, time),
            crate::Ending::WipedOut => (Ending::WipedOut, time),
            crate::Ending::OutOfSteam => (Ending::OutOfSteam, time),
            crate::Ending::Survived => (Ending::Survived, time),
        });
        Self { splits: splits.clone(), ending, score: *score }
    }
}

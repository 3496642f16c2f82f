//! The code in a course's link: the course, and then its author's run if there is one.
//!
//! The bytes are the format's version, the course's length in two, whether a run follows in one, the course as
//! [`link_course1`] has it, and four of XXH64 over all before them. Numbers are little-endian. The run is a replay's
//! file without its poses or its course. It has a checksum of its own, so a link that is cut there still gives its course.

use super::{link_course1, link_text};
use crate::GroundSpec;
use crate::course::{CourseDesign, CourseError};
use crate::replay::{Replay, ReplayError};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use xxhash_rust::xxh64::xxh64;

/// The format that is written, and the latest that is read.
const VERSION: u8 = 1;
/// Versions are counted no further than this, so a code that begins with more is something else.
const LAST_POSSIBLE_VERSION: u8 = 15;
const PREFIX_BYTES: usize = 4;
const CHECKSUM_BYTES: usize = 4;
/// Stands in the run for the course, which the link has already.
const NO_GROUND: GroundSpec = GroundSpec::Park;

/// What a course's link holds.
#[derive(Clone, Debug)]
pub struct CourseLink {
    /// It has passed the checks of its format.
    pub design: Arc<CourseDesign>,
    /// Its author's run, if one was sent, or why that did not arrive. Only [`Replay::check`] finds it true.
    pub run: Option<Result<Replay, ReplayError>>,
}

/// Why a link gives no course.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CourseLinkError {
    /// Past [`CourseLink::MAX_BYTES`].
    #[error("it is too large: a course's link has at most {} MB", CourseLink::MAX_BYTES / 1_000_000)]
    TooLarge,
    /// It does not begin as a course's code does.
    #[error("its code is not that of a course")]
    Foreign,
    /// Its format is a later one.
    #[error("it is from a newer Powderline")]
    Newer,
    /// It is shorter than it says.
    #[error("it has been cut short")]
    CutShort,
    /// Its checksum or its structure is wrong.
    #[error("part of it is missing or has been changed")]
    Damaged,
    /// It is whole, but its course breaks a limit.
    #[error("{0}")]
    Impossible(CourseError),
}

impl CourseLink {
    /// The longest code. The largest course takes 40 KB of it, and an hour of riding about 150 KB.
    pub const MAX_BYTES: usize = 1_000_000;

    /// The code for `design`, with a run that was ridden on it.
    pub fn code(design: &CourseDesign, run: Option<&Replay>) -> String {
        let course = link_course1::write(design.draft());
        let [low, high] = u16::try_from(course.len()).expect("a course's limits keep it to 30 KB").to_le_bytes();
        let mut bytes = [&[VERSION, low, high, run.is_some().into()], &course[..]].concat();
        bytes.extend(checksum(&bytes));
        if let Some(run) = run {
            let mut bare = Replay { poses: Vec::new(), ..run.clone() };
            bare.setup.ground = NO_GROUND;
            bytes.extend(bare.to_bytes());
        }
        link_text::encode(bytes)
    }

    /// Reads the code that `text` begins with. Line breaks inside it, and whatever follows it, are ignored.
    pub fn from_code(text: &str) -> Result<Self, CourseLinkError> {
        if text.len() > Self::MAX_BYTES {
            return Err(CourseLinkError::TooLarge);
        }
        let bytes = link_text::decode(text);
        let &[version, low, high, has_run] = bytes.first_chunk().ok_or(CourseLinkError::CutShort)?;
        if !(1..=LAST_POSSIBLE_VERSION).contains(&version) {
            return Err(CourseLinkError::Foreign);
        }
        if version > VERSION {
            return Err(CourseLinkError::Newer);
        }
        let covered_bytes = PREFIX_BYTES + usize::from(u16::from_le_bytes([low, high]));
        let (covered, rest) = bytes.split_at_checked(covered_bytes).ok_or(CourseLinkError::CutShort)?;
        let (stated, rest) = rest.split_first_chunk().ok_or(CourseLinkError::CutShort)?;
        if *stated != checksum(covered) {
            return Err(CourseLinkError::Damaged);
        }
        let draft = link_course1::read(&covered[PREFIX_BYTES..]).ok_or(CourseLinkError::Damaged)?;
        let design = Arc::new(CourseDesign::from_stored(draft).map_err(CourseLinkError::Impossible)?);
        let run = (has_run != 0).then(|| read_run(rest, &design));
        Ok(Self { design, run })
    }
}

fn read_run(bytes: &[u8], design: &Arc<CourseDesign>) -> Result<Replay, ReplayError> {
    let mut run = Replay::from_leading_bytes(bytes.into()).map_err(|error| match error {
        ReplayError::Foreign => ReplayError::Damaged,
        other => other,
    })?;
    run.setup.ground = GroundSpec::Course(design.clone());
    Ok(run)
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    (xxh64(bytes, 0) as u32).to_le_bytes()
}

//! A course as bytes, in the oldest format that can hold it, and the id that those bytes give it.

use super::{course1, course2, encoding};
use crate::course::limits::{FORMAT, MAX_PACKED_BYTES};
use crate::course::{CourseDesign, CourseDraft, CourseError};
use alloc::format;
use alloc::vec::Vec;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh64::xxh64;

/// Format 1 begins with the length of its name, which is never this. Later formats begin with it, and their number.
const LATER_FORMAT: u8 = 0;

impl CourseDraft {
    /// As bytes that can be sent.
    pub fn pack(&self) -> Vec<u8> {
        match self.format() {
            1 => encoding::to_bytes(&course1::Course::from(self)),
            _ => encoding::to_bytes(&(LATER_FORMAT, 2_u8, course2::Course::from(self))),
        }
    }
}

impl CourseDesign {
    /// Names the course for good: the XXH64 of what [`pack`](CourseDraft::pack) gives.
    pub fn id(&self) -> u64 {
        xxh64(&self.pack(), 0)
    }

    /// The course that [`pack`](CourseDraft::pack) gave `bytes` for. Its sender may have stored it long ago, so it
    /// is checked as a stored course is.
    pub fn unpack(bytes: &[u8]) -> Result<Self, CourseError> {
        if bytes.len() > MAX_PACKED_BYTES {
            return Err(CourseError::new("", "it is too large"));
        }
        match *bytes {
            [LATER_FORMAT, 2, ref rest @ ..] => read::<course2::Course>(rest)?.try_into(),
            [LATER_FORMAT, newer, ..] if u32::from(newer) > FORMAT => {
                Err(CourseError::new("", format!("it is in format {newer}, and needs a newer game")))
            }
            _ => read::<course1::Course>(bytes)?.try_into(),
        }
    }
}

/// Checks a course that was packed in `format`. It must be the one that it would be packed in again, or one course
/// would have two ids.
pub(super) fn checked(draft: CourseDraft, format: u32) -> Result<CourseDesign, CourseError> {
    if draft.format() != format {
        return Err(not_a_course());
    }
    CourseDesign::from_stored(draft)
}

pub(super) fn not_a_course() -> CourseError {
    CourseError::new("", "it is not a course")
}

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CourseError> {
    match postcard::take_from_bytes(bytes) {
        Ok((course, [])) => Ok(course),
        _ => Err(not_a_course()),
    }
}

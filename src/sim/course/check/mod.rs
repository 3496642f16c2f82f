//! What makes a course impossible.
//!
//! There are two sets of checks. Those of the formats hold every course, and never grow stricter: a replay holds its
//! course, so to refuse one that was once taken would lose a player's records. Any further check goes in
//! [`new_course`], which nothing that was stored or sent is ever put through.
//!
//! The formats' checks measure the [`CentreLine`], so a change to how that is laid out can tighten them unseen. The
//! samples hold a course at the very edge of each check, to catch that.

mod contents;
mod inspection;
mod pieces;
mod ranges;
mod slack;
mod track;

pub use inspection::{Fault, Inspection};
pub(super) use ranges::within;

use super::centre_line::CentreLine;
use super::error::refuse;
use super::limits::MAX_PACKED_BYTES;
use super::{CourseDraft, CourseError};
use crate::text::is_invisible;
use alloc::format;

type Checked = Result<(), CourseError>;

/// The checks of the formats. Counts and single numbers come first: they bound the work, and the arithmetic, of
/// all that follows.
pub(super) fn stored_course(draft: &CourseDraft) -> Checked {
    sections(draft)?;
    let centre_line = CentreLine::new(draft);
    track(draft, &centre_line)?;
    things(draft, &centre_line)?;
    packed_size(draft)
}

fn sections(draft: &CourseDraft) -> Checked {
    ranges::check(draft)?;
    pieces::check_counts(draft)?;
    pieces::check_drops(draft)?;
    slack::check_sections(draft)
}

fn track(draft: &CourseDraft, centre_line: &CentreLine) -> Checked {
    slack::check_climbs(draft, centre_line)?;
    track::check(draft, centre_line)
}

fn things(draft: &CourseDraft, centre_line: &CentreLine) -> Checked {
    contents::check(draft, centre_line)?;
    pieces::check_places(draft, centre_line)
}

fn packed_size(draft: &CourseDraft) -> Checked {
    let bytes = draft.pack().len();
    if bytes > MAX_PACKED_BYTES {
        let cause =
            format!("they pack into {bytes} bytes, and a course has {MAX_PACKED_BYTES} at most; take things out");
        return refuse("sections", cause);
    }
    Ok(())
}

/// The checks of a course that the game has not seen before.
pub(super) fn new_course(draft: &CourseDraft) -> Checked {
    stored_course(draft)?;
    if draft.name.chars().all(is_invisible) {
        return refuse("name", "it has only invisible characters");
    }
    Ok(())
}

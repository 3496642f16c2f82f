//! What makes a course impossible.
//!
//! There are two sets of checks. Those of format 1 hold every course, and never grow stricter: a replay holds its
//! course, so to refuse one that was once taken would lose a player's records. Any further check goes in
//! [`new_course`], which nothing that was stored or sent is ever put through.
//!
//! Format 1's checks measure the [`CentreLine`], so a change to how that is laid out can tighten them unseen. The
//! samples hold a course at the very edge of each check, to catch that.

mod contents;
mod ranges;
mod track;

pub(super) use ranges::within;

use super::centre_line::CentreLine;
use super::error::refuse;
use super::{CourseDraft, CourseError};
use crate::text::is_invisible;

type Checked = Result<(), CourseError>;

/// The checks of format 1. Counts and single numbers come first: they bound the work, and the arithmetic, of
/// all that follows.
pub(super) fn format1(draft: &CourseDraft) -> Checked {
    ranges::check(draft)?;
    let centre_line = CentreLine::new(draft);
    track::check(draft, &centre_line)?;
    contents::check(draft, &centre_line)
}

/// The checks of a course that the game has not seen before.
pub(super) fn new_course(draft: &CourseDraft) -> Checked {
    format1(draft)?;
    if draft.name.chars().all(is_invisible) {
        return refuse("name", "it has only invisible characters");
    }
    Ok(())
}

//! The formats in which replays, links and courses are stored and sent.
//!
//! Each format has frozen types of its own, which hold no live type, and one conversion forwards. So the game's
//! own types may change freely: the compiler then points at the conversions, and no stored byte changes its
//! meaning. To store something new, add a format. Never edit the types of one that has been released.

mod bit_coder;
mod column;
mod container;
mod course1;
mod course2;
mod course_link;
mod encoding;
mod input_columns;
mod link_course1;
mod link_text;
mod packed_course;
mod pose_columns;
mod record_id;
mod replay1;
mod replay2;

pub use course_link::{CourseLink, CourseLinkError};

use crate::replay::Replay;
use crate::{CHECKPOINTS, Length, MAX_RIDERS, Name};

// Whatever was once stored must still fit, so these limits may widen but never narrow.
const _: () = {
    assert!(MAX_RIDERS >= 8);
    assert!(CHECKPOINTS >= 4);
    assert!(Length::MIN <= 100 && Length::MAX >= 1_000_000);
    assert!(Name::MAX_CHARACTERS >= 20);
    assert!(Replay::MAX_TICKS >= 648_000);
    assert!(Replay::MAX_BYTES >= 16_000_000);
};

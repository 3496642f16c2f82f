//! The most and the least that a course may be. Lengths are metres, and angles are degrees.
//!
//! These are the limits of format 1, which stored courses are held to, so they may widen but never narrow.

use crate::{Fx, fx};
use core::ops::RangeInclusive;

/// The version of the file format that this build reads.
pub const FORMAT: u32 = 1;
/// The longest course file, in bytes of UTF-8.
pub const MAX_BYTES: usize = 1 << 20;
/// No [`CourseDesign`](super::CourseDesign) takes more bytes than this when it is packed.
pub const MAX_PACKED_BYTES: usize = 32_000;
/// Sections in a course.
pub const MAX_SECTIONS: usize = 500;
/// Rocks in a course.
pub const MAX_ROCKS: usize = 1000;
/// Coins in a course. Each is a bit of every rider's state.
pub const MAX_COINS: usize = 256;
/// Characters in the name of a course, or of its author.
pub const MAX_NAME: usize = 60;
/// Characters in a description.
pub const MAX_DESCRIPTION: usize = 400;
/// From the start to the finish.
pub const COURSE_LENGTH: RangeInclusive<Fx> = fx!(100)..=fx!(20000);
/// Of one section.
pub const LENGTH: RangeInclusive<Fx> = fx!(4)..=fx!(20000);
/// Of one section's turn, either way.
pub const TURN: RangeInclusive<Fx> = fx!(0)..=fx!(360);
/// Of a turn, which must also be no tighter than its lane is wide.
pub const RADIUS: RangeInclusive<Fx> = fx!(20)..=fx!(100000);
/// Of a section's fall. Powder needs more than the least to pull.
pub const GRADE: RangeInclusive<Fx> = fx!(1)..=fx!(35);
/// Of a bank. Below zero it leans out of the turn.
pub const BANK: RangeInclusive<Fx> = fx!(-10)..=fx!(35);
/// Of the lane. The narrowest still starts eight riders in a row, or sixteen in two.
pub const WIDTH: RangeInclusive<Fx> = fx!(10)..=fx!(40);
/// Between the coins of a row.
pub const SPACING: RangeInclusive<Fx> = fx!(1)..=fx!(200);
/// Of a coin above the snow.
pub const HEIGHT: RangeInclusive<Fx> = fx!(0.3)..=fx!(15);
/// Of a medal's time, in seconds.
pub const SECONDS: RangeInclusive<Fx> = fx!(1)..=fx!(3600);
/// No rock lies nearer to the start than this.
pub const CLEAR_START: Fx = fx!(20);
/// Between the fences of two stretches that pass each other, which leaves room for a hillside.
pub const GAP: Fx = fx!(45);
/// The most that this hillside may rise per metre: 56°.
pub const HILLSIDE: Fx = fx!(1.5);

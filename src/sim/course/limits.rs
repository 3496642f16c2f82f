//! The most and the least that a course may be. Lengths are metres, and angles are degrees.
//!
//! Stored courses are held to these limits, so they may widen but never narrow.

use crate::{Fx, fx};
use core::ops::RangeInclusive;

/// The newest version of the file format that this build reads.
pub const FORMAT: u32 = 2;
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

// What format 2 adds.

/// Kickers in a course.
pub const MAX_KICKERS: usize = 100;
/// Rails in a course.
pub const MAX_RAILS: usize = 100;
/// Trees in a course.
pub const MAX_TREES: usize = 500;
/// Of a rail.
pub const RAIL_LENGTH: RangeInclusive<Fx> = fx!(8)..=fx!(60);
/// Of a step down.
pub const DROP: RangeInclusive<Fx> = fx!(0)..=fx!(8);
/// The lowest grade, which is a climb.
pub const STEEPEST_CLIMB: Fx = fx!(-15);
/// The longest stretch of sections that are level or climb.
pub const LONGEST_SLACK: Fx = fx!(150);
/// The most that the track may rise above any earlier part of itself.
pub const HIGHEST_CLIMB: Fx = fx!(8);
/// The steepest bank of a turn that is level or climbs. Any more would press a slow rider to a stop on the fence.
pub const STEEPEST_SLACK_BANK: Fx = fx!(20);

//! The checks of a course's texts, counts and single numbers.

use super::Checked;
use crate::course::error::refuse;
use crate::course::limits::*;
use crate::course::{CourseDraft, Section};
use crate::text::is_control;
use crate::{Fx, fx};
use alloc::format;
use core::fmt::Display;
use core::ops::RangeInclusive;

/// A stated radius comes back from the length and the turn up to this many metres short.
const RADIUS_ROUNDING: Fx = fx!(0.01);

pub(super) fn texts_and_counts(draft: &CourseDraft) -> Checked {
    texts(draft)?;
    counts(draft)?;
    medals(draft)
}

pub(super) fn check(draft: &CourseDraft) -> Checked {
    texts_and_counts(draft)?;
    for (index, section) in draft.sections.iter().enumerate() {
        shape(index, section)?;
    }
    let length = Fx::int(draft.metres() as i32);
    if !COURSE_LENGTH.contains(&length) {
        let (least, most) = COURSE_LENGTH.into_inner();
        return refuse("sections", format!("they come to {length:?} m, and a course is {least:?} to {most:?} m long"));
    }
    Ok(())
}

/// Refuses a `value` that is outside `range`.
pub fn within(path: impl Display, value: Fx, range: &RangeInclusive<Fx>, unit: &str) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    refuse(path, format!("{value:?}{unit} is outside {:?} to {:?}{unit}", range.start(), range.end()))
}

fn texts(draft: &CourseDraft) -> Checked {
    text("name", &draft.name, MAX_NAME)?;
    text("author", &draft.author, MAX_NAME)?;
    text("description", &draft.description, MAX_DESCRIPTION)?;
    if draft.name.trim().is_empty() {
        return refuse("name", "a course needs a name");
    }
    Ok(())
}

fn text(key: &str, text: &str, most_characters: usize) -> Checked {
    if text.chars().nth(most_characters).is_some() {
        return refuse(key, format!("it is longer than {most_characters} characters"));
    }
    if let Some(control) = text.chars().find(|&character| is_control(character)) {
        return refuse(key, format!("it holds the control character U+{:04X}", u32::from(control)));
    }
    Ok(())
}

fn counts(draft: &CourseDraft) -> Checked {
    let sections = draft.sections.len();
    if !(1..=MAX_SECTIONS).contains(&sections) {
        return refuse("sections", format!("there are {sections}, and a course has 1 to {MAX_SECTIONS}"));
    }
    let mut rocks = 0;
    let mut coins = 0;
    for (index, section) in draft.sections.iter().enumerate() {
        rocks += section.rocks.len();
        if rocks > MAX_ROCKS {
            return refuse(format!("sections[{index}].rocks"), format!("these take the course past {MAX_ROCKS} rocks"));
        }
        for (number, row) in section.coins.iter().enumerate() {
            let path = format_args!("sections[{index}].coins[{number}].count");
            if row.count == 0 {
                return refuse(path, "a row has at least one coin");
            }
            coins += u64::from(row.count);
            if coins > MAX_COINS as u64 {
                return refuse(path, format!("these take the course past {MAX_COINS} coins"));
            }
        }
    }
    Ok(())
}

fn medals(draft: &CourseDraft) -> Checked {
    let Some(medals) = draft.medals else { return Ok(()) };
    let mut better = 0;
    for (key, milliseconds) in [("gold", medals.gold), ("silver", medals.silver), ("bronze", medals.bronze)] {
        let path = format_args!("medals.{key}");
        let seconds = Fx::from_bits(i64::from(milliseconds) << Fx::FRACTION_BITS) / 1000;
        within(path, seconds, &SECONDS, " s")?;
        if milliseconds < better {
            return refuse(path, "it is a shorter time than a better medal's");
        }
        better = milliseconds;
    }
    Ok(())
}

fn shape(index: usize, section: &Section) -> Checked {
    let path = |key: &str| format!("sections[{index}].{key}");
    // A turn's length may not be in the file, so its refusal says what the number is.
    if !LENGTH.contains(&section.length) {
        let (least, most) = LENGTH.into_inner();
        let cause = format!("a length of {:?} m is outside {least:?} to {most:?} m", section.length);
        return refuse(path("length"), cause);
    }
    within(path("right"), section.turn, &(-*TURN.end()..=*TURN.end()), "°")?;
    if index == 0 && section.is_slack() {
        let cause = "it is level or climbs, and the first section must fall; a grade is the degrees of fall, 1 or more";
        return refuse(path("grade"), cause);
    }
    within(path("grade"), section.grade, &(STEEPEST_CLIMB..=*GRADE.end()), "°")?;
    within(path("bank"), section.bank, &BANK, "°")?;
    within(path("width"), section.width, &WIDTH, " m")?;

    let Some(radius) = section.radius().map(|radius| radius + RADIUS_ROUNDING) else { return Ok(()) };
    for (least, what) in [(section.width, "its lane is wide"), (*RADIUS.start(), "the least")] {
        if radius < least {
            let cause = format!("a curve of radius {} m is tighter than {what}, {least:?} m", radius.floor());
            return refuse(path("radius"), cause);
        }
    }
    Ok(())
}

//! Format 1 of a packed course, as replays hold it and rooms send it. These types are frozen.
//!
//! A course's id is the hash of these bytes. When courses gain a field, one that leaves it at its default must
//! still be packed in this format, so that its id and its records stay where they are.

use super::packed_course::checked;
use crate::Fx;
use crate::course::{self as live, CourseDesign, CourseDraft, CourseError};
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Metres or degrees, in 65536ths.
pub(super) type Number = i64;

#[derive(Serialize, Deserialize)]
pub(super) struct Course {
    name: String,
    author: String,
    description: String,
    scenery: u32,
    /// Gold, silver and bronze, in milliseconds.
    medals: Option<[u32; 3]>,
    sections: Vec<Section>,
}

#[derive(Serialize, Deserialize)]
struct Section {
    length: Number,
    turn: Number,
    grade: Number,
    bank: Number,
    width: Number,
    surface: Surface,
    rocks: Vec<Rock>,
    coins: Vec<CoinRow>,
}

#[derive(Serialize, Deserialize)]
enum Surface {
    Snow,
    Powder,
    Ice,
}

#[derive(Serialize, Deserialize)]
struct Rock {
    progress: Number,
    offset: Number,
    size: RockSize,
}

#[derive(Serialize, Deserialize)]
enum RockSize {
    Slab,
    Low,
    Boulder,
}

#[derive(Serialize, Deserialize)]
struct CoinRow {
    progress: Number,
    first_offset: Number,
    last_offset: Number,
    height: Number,
    spacing: Number,
    count: u32,
}

impl TryFrom<Course> for CourseDesign {
    type Error = CourseError;

    fn try_from(course: Course) -> Result<Self, CourseError> {
        checked(course.into(), 1)
    }
}

impl From<Course> for CourseDraft {
    fn from(course: Course) -> Self {
        let Course { name, author, description, scenery, medals, sections } = course;
        let medals = medals.map(|[gold, silver, bronze]| live::Medals { gold, silver, bronze });
        let sections = sections.into_iter().map(Into::into).collect();
        Self { name, author, description, scenery, time: None, weather: None, medals, sections }
    }
}

impl From<Section> for live::Section {
    fn from(section: Section) -> Self {
        Self {
            length: Fx::from_bits(section.length),
            turn: Fx::from_bits(section.turn),
            grade: Fx::from_bits(section.grade),
            bank: Fx::from_bits(section.bank),
            width: Fx::from_bits(section.width),
            surface: match section.surface {
                Surface::Snow => crate::Surface::Snow,
                Surface::Powder => crate::Surface::Powder,
                Surface::Ice => crate::Surface::Ice,
            },
            rocks: section.rocks.into_iter().map(Into::into).collect(),
            coins: section.coins.into_iter().map(Into::into).collect(),
            shape: live::LaneShape::Flat,
            drop: Fx::ZERO,
            kickers: Vec::new(),
            rails: Vec::new(),
            trees: Vec::new(),
        }
    }
}

impl From<Rock> for live::Rock {
    fn from(rock: Rock) -> Self {
        let tier = match rock.size {
            RockSize::Slab => live::RockSize::Slab,
            RockSize::Low => live::RockSize::Low,
            RockSize::Boulder => live::RockSize::Boulder,
        };
        Self { progress: Fx::from_bits(rock.progress), offset: Fx::from_bits(rock.offset), tier }
    }
}

impl From<CoinRow> for live::CoinRow {
    fn from(row: CoinRow) -> Self {
        Self {
            progress: Fx::from_bits(row.progress),
            first_offset: Fx::from_bits(row.first_offset),
            last_offset: Fx::from_bits(row.last_offset),
            height: Fx::from_bits(row.height),
            spacing: Fx::from_bits(row.spacing),
            count: row.count,
        }
    }
}

// Each of these names every live field, so that a new one cannot be forgotten. Those that are passed over
// are held by format 2.

impl From<&CourseDraft> for Course {
    fn from(draft: &CourseDraft) -> Self {
        let CourseDraft { name, author, description, scenery, medals, sections, time: _, weather: _ } = draft;
        Self {
            name: name.clone(),
            author: author.clone(),
            description: description.clone(),
            scenery: *scenery,
            medals: medals.map(|live::Medals { gold, silver, bronze }| [gold, silver, bronze]),
            sections: sections.iter().map(Into::into).collect(),
        }
    }
}

impl From<&live::Section> for Section {
    fn from(section: &live::Section) -> Self {
        let live::Section {
            length,
            turn,
            grade,
            bank,
            width,
            surface,
            rocks,
            coins,
            shape: _,
            drop: _,
            kickers: _,
            rails: _,
            trees: _,
        } = section;
        Self {
            length: length.bits(),
            turn: turn.bits(),
            grade: grade.bits(),
            bank: bank.bits(),
            width: width.bits(),
            surface: match surface {
                crate::Surface::Snow => Surface::Snow,
                crate::Surface::Powder => Surface::Powder,
                crate::Surface::Ice => Surface::Ice,
            },
            rocks: rocks.iter().map(Into::into).collect(),
            coins: coins.iter().map(Into::into).collect(),
        }
    }
}

impl From<&live::Rock> for Rock {
    fn from(rock: &live::Rock) -> Self {
        let live::Rock { progress, offset, tier } = rock;
        let size = match tier {
            live::RockSize::Slab => RockSize::Slab,
            live::RockSize::Low => RockSize::Low,
            live::RockSize::Boulder => RockSize::Boulder,
        };
        Self { progress: progress.bits(), offset: offset.bits(), size }
    }
}

impl From<&live::CoinRow> for CoinRow {
    fn from(row: &live::CoinRow) -> Self {
        let live::CoinRow { progress, first_offset, last_offset, height, spacing, count } = *row;
        Self {
            progress: progress.bits(),
            first_offset: first_offset.bits(),
            last_offset: last_offset.bits(),
            height: height.bits(),
            spacing: spacing.bits(),
            count,
        }
    }
}

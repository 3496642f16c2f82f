//! The course file: which keys it has, and what a key that is left out means.
//!
//! `assets/courses/course.schema.json` and `docs/courses.md` say the same, and tests hold them to it.

use super::check::within;
use super::error::refuse;
use super::json::{Document, Node};
use super::limits::*;
use super::{
    CoinRow, CourseDesign, CourseDraft, CourseError, Kicker, KickerSize, LaneShape, Medals, Rail, Rock, RockSize,
    Section, Tree,
};
use crate::tuning::COIN_HEIGHT;
use crate::{Fx, Surface, TimeOfDay, Weather, fx};
use alloc::format;
use core::ops::RangeInclusive;

pub(super) const SURFACES: [(&str, Surface); 3] =
    [("snow", Surface::Snow), ("ice", Surface::Ice), ("powder", Surface::Powder)];
pub(super) const ROCK_SIZES: [(&str, RockSize); 3] =
    [("slab", RockSize::Slab), ("low", RockSize::Low), ("boulder", RockSize::Boulder)];
pub(super) const SHAPES: [(&str, LaneShape); 4] =
    [("flat", LaneShape::Flat), ("pipe", LaneShape::Pipe), ("ridge", LaneShape::Ridge), ("moguls", LaneShape::Moguls)];
pub(super) const KICKER_SIZES: [(&str, KickerSize); 3] =
    [("small", KickerSize::Small), ("medium", KickerSize::Medium), ("big", KickerSize::Big)];
/// Metres along a rail that does not say.
pub(super) const USUAL_RAIL: Fx = fx!(30);
/// Metres between the coins of a row that does not say.
pub(super) const COIN_SPACING: Fx = fx!(6);

impl CourseDesign {
    /// Reads and checks a course file that the game has not seen before.
    pub fn from_json(text: &str) -> Result<Self, CourseError> {
        read(text, Self::try_from)
    }

    /// Reads a course file that the game stored earlier. It is held only to the checks of its format, which
    /// never grow stricter.
    pub fn from_stored_json(text: &str) -> Result<Self, CourseError> {
        read(text, Self::from_stored)
    }
}

impl CourseDraft {
    /// Reads a course file that is still being made. It is held only to its [bounds](Self::check_bounds).
    pub fn from_json(text: &str) -> Result<Self, CourseError> {
        read(text, |draft| draft.check_bounds().map(|()| draft))
    }
}

fn read<T>(text: &str, check: fn(CourseDraft) -> Result<T, CourseError>) -> Result<T, CourseError> {
    if text.len() > MAX_BYTES {
        return refuse("", format!("the file is {} bytes, and a course has {MAX_BYTES} at most", text.len()));
    }
    let document = Document::parse(text)?;
    check(draft(&document.root())?).map_err(|error| document.locate(error))
}

fn draft(file: &Node) -> Result<CourseDraft, CourseError> {
    // Before the keys, since a newer format may have new ones.
    file.optional("format", known_format)?;
    file.expect_keys(&[
        "$schema",
        "format",
        "name",
        "author",
        "description",
        "scenery",
        "time",
        "weather",
        "medals",
        "sections",
    ])?;
    file.optional("$schema", Node::text)?;
    let mut last = Section::straight(Fx::ZERO);
    Ok(CourseDraft {
        name: file.require("name")?.text()?,
        author: file.optional("author", Node::text)?.unwrap_or_default(),
        description: file.optional("description", Node::text)?.unwrap_or_default(),
        scenery: file.optional("scenery", Node::whole_number)?.unwrap_or_default(),
        time: file.optional("time", |node| node.word(&TimeOfDay::ALL.map(|time| (time.id(), time))))?,
        weather: file.optional("weather", |node| node.word(&Weather::ALL.map(|weather| (weather.name(), weather))))?,
        medals: file.optional("medals", medals)?,
        sections: file.require("sections")?.list(MAX_SECTIONS, |node| {
            last = section(node, &last)?;
            Ok(last.clone())
        })?,
    })
}

/// Each format only adds to the last, so a file is read alike whichever it says that it is.
fn known_format(node: &Node) -> Result<(), CourseError> {
    match node.whole_number()? {
        1..=FORMAT => Ok(()),
        0 => node.refuse("formats are counted from 1"),
        newer => node.refuse(format!("this is format {newer}, and needs a newer game; this one reads up to {FORMAT}")),
    }
}

/// A number that is checked as it is read, because arithmetic is done on it before the whole is checked.
fn ranged(node: &Node, range: RangeInclusive<Fx>, unit: &str) -> Result<Fx, CourseError> {
    let value = node.number()?;
    match within("", value, &range, unit) {
        Ok(()) => Ok(value),
        Err(error) => node.refuse(error.cause),
    }
}

fn medals(node: &Node) -> Result<Medals, CourseError> {
    node.expect_keys(&["gold", "silver", "bronze"])?;
    let time = |key| Ok((ranged(&node.require(key)?, SECONDS, " s")? * 1000).round() as u32);
    Ok(Medals { gold: time("gold")?, silver: time("silver")?, bronze: time("bronze")? })
}

/// The grade, bank and width carry over from the `last` section.
fn section(node: &Node, last: &Section) -> Result<Section, CourseError> {
    node.expect_keys(&[
        "length", "left", "right", "radius", "grade", "bank", "width", "surface", "shape", "drop", "rocks", "coins",
        "kickers", "rails", "trees",
    ])?;
    let degrees = |key| node.optional(key, |node| ranged(node, TURN, "°"));
    let turn = match (degrees("left")?, degrees("right")?) {
        (Some(_), Some(_)) => return node.refuse("a section turns left or right, not both"),
        (left, right) => left.map(|left| -left).or(right),
    };
    let radius = node.optional("radius", |node| ranged(node, RADIUS, " m"))?;
    let line = match (turn, radius, node.optional("length", Node::number)?) {
        (turn, None, Some(length)) => Section { turn: turn.unwrap_or_default(), ..Section::straight(length) },
        (Some(turn), Some(radius), None) => Section::curve(turn, radius),
        (Some(_), Some(_), Some(_)) => return node.refuse("a turn takes a radius or a length, not both"),
        (Some(_), None, None) => return node.refuse("a turn needs a radius or a length"),
        (None, Some(_), _) => return node.refuse("a radius needs the degrees to turn, as left or right"),
        (None, None, None) => return node.refuse("a section needs a length, or a turn and a radius"),
    };
    Ok(Section {
        grade: node.optional("grade", Node::number)?.unwrap_or(last.grade),
        bank: node.optional("bank", Node::number)?.unwrap_or(last.bank),
        width: node.optional("width", Node::number)?.unwrap_or(last.width),
        surface: node.optional("surface", |node| node.word(&SURFACES))?.unwrap_or(Surface::Snow),
        rocks: node.optional("rocks", |node| node.list(MAX_ROCKS, rock))?.unwrap_or_default(),
        coins: node.optional("coins", |node| node.list(MAX_COINS, coin_row))?.unwrap_or_default(),
        shape: node.optional("shape", |node| node.word(&SHAPES))?.unwrap_or(LaneShape::Flat),
        drop: node.optional("drop", Node::number)?.unwrap_or_default(),
        kickers: node.optional("kickers", |node| node.list(MAX_KICKERS, kicker))?.unwrap_or_default(),
        rails: node.optional("rails", |node| node.list(MAX_RAILS, rail))?.unwrap_or_default(),
        trees: node.optional("trees", |node| node.list(MAX_TREES, tree))?.unwrap_or_default(),
        ..line
    })
}

fn rock(node: &Node) -> Result<Rock, CourseError> {
    node.expect_keys(&["at", "offset", "size"])?;
    Ok(Rock {
        progress: node.require("at")?.number()?,
        offset: offset(node)?,
        tier: node.optional("size", |node| node.word(&ROCK_SIZES))?.unwrap_or(RockSize::Low),
    })
}

fn kicker(node: &Node) -> Result<Kicker, CourseError> {
    node.expect_keys(&["at", "offset", "size"])?;
    Ok(Kicker {
        progress: node.require("at")?.number()?,
        offset: offset(node)?,
        size: node.optional("size", |node| node.word(&KICKER_SIZES))?.unwrap_or(KickerSize::Medium),
    })
}

fn rail(node: &Node) -> Result<Rail, CourseError> {
    node.expect_keys(&["at", "offset", "length"])?;
    Ok(Rail {
        progress: node.require("at")?.number()?,
        offset: offset(node)?,
        length: node.optional("length", Node::number)?.unwrap_or(USUAL_RAIL),
    })
}

fn tree(node: &Node) -> Result<Tree, CourseError> {
    node.expect_keys(&["at", "offset"])?;
    Ok(Tree { progress: node.require("at")?.number()?, offset: offset(node)? })
}

/// Whatever does not say stands in the middle.
fn offset(node: &Node) -> Result<Fx, CourseError> {
    Ok(node.optional("offset", Node::number)?.unwrap_or_default())
}

fn coin_row(node: &Node) -> Result<CoinRow, CourseError> {
    node.expect_keys(&["at", "offset", "to", "count", "spacing", "height"])?;
    let offset = offset(node)?;
    Ok(CoinRow {
        progress: node.require("at")?.number()?,
        first_offset: offset,
        last_offset: node.optional("to", Node::number)?.unwrap_or(offset),
        height: node.optional("height", Node::number)?.unwrap_or(COIN_HEIGHT),
        spacing: node.optional("spacing", Node::number)?.unwrap_or(COIN_SPACING),
        count: node.optional("count", Node::whole_number)?.unwrap_or(1),
    })
}

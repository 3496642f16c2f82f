//! A course as its author states it: sections, and what stands in each.

use super::limits::GRADE;
use super::{CourseError, Kicker, LaneShape, Rail, Tree, check};
use crate::{Fx, Seed, Surface, TimeOfDay, Weather, fx};
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Deref;

/// A [`CourseDraft`] that has passed its checks. There is no other way to make one, so a course from a peer or
/// a replay is as safe to ride as one from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CourseDesign(CourseDraft);

/// A course that may still be impossible. Lengths are metres, and angles are degrees.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CourseDraft {
    /// What it is called.
    pub name: String,
    /// Who made it, or nothing.
    pub author: String,
    /// A line about it, or nothing.
    pub description: String,
    /// Picks the woods and the mountains that are drawn round it.
    pub scenery: u32,
    /// When it is ridden, unless the scenery is left to pick that.
    pub time: Option<TimeOfDay>,
    /// The same for its weather.
    pub weather: Option<Weather>,
    /// The times to beat.
    pub medals: Option<Medals>,
    /// From the start line to the finish.
    pub sections: Vec<Section>,
}

/// One stretch of even curvature, grade and width. Each blends into the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// Along the centre line, measured level.
    pub length: Fx,
    /// How far it turns to the right in all; this over the length is its curvature.
    pub turn: Fx,
    /// How steeply it falls. Below zero it climbs.
    pub grade: Fx,
    /// How far it leans into its turn. A straight asks for none, whatever this says.
    pub bank: Fx,
    /// Of the lane, between the shoulders.
    pub width: Fx,
    /// What the lane is made of.
    pub surface: Surface,
    /// Its rocks, with progress counted from the section's start.
    pub rocks: Vec<Rock>,
    /// Its coins.
    pub coins: Vec<CoinRow>,
    /// How the lane lies from side to side.
    pub shape: LaneShape,
    /// How far the lane steps down at its start.
    pub drop: Fx,
    /// Its kickers.
    pub kickers: Vec<Kicker>,
    /// Its rails.
    pub rails: Vec<Rail>,
    /// Its trees.
    pub trees: Vec<Tree>,
}

/// A rock that lies across the lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rock {
    /// Of its middle, along the track.
    pub progress: Fx,
    /// Of its middle, to the right of the centre line.
    pub offset: Fx,
    /// Its size.
    pub tier: RockSize,
}

/// The three sizes of rock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RockSize {
    /// The least jump clears it.
    Slab,
    /// A well-timed jump clears it.
    Low,
    /// It must be ridden round.
    Boulder,
}

/// Evenly spaced coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CoinRow {
    /// Of the first, from the section's start.
    pub progress: Fx,
    /// Of the first, to the right of the centre line.
    pub first_offset: Fx,
    /// Of the last, likewise.
    pub last_offset: Fx,
    /// Above the snow.
    pub height: Fx,
    /// Along the track, from one to the next.
    pub spacing: Fx,
    /// How many.
    pub count: u32,
}

/// The times that earn each medal, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Medals {
    /// The shortest.
    pub gold: u32,
    /// The next.
    pub silver: u32,
    /// The longest.
    pub bronze: u32,
}

/// For a course that the game has not seen before.
impl TryFrom<CourseDraft> for CourseDesign {
    type Error = CourseError;

    fn try_from(draft: CourseDraft) -> Result<Self, CourseError> {
        check::new_course(&draft)?;
        Ok(Self(draft))
    }
}

impl CourseDesign {
    /// The seed of its scenery, on which it is ridden alone. It is the same on every seed, and so has one record.
    pub fn seed(&self) -> Seed {
        Seed(self.scenery.into())
    }

    /// For a course that was stored or sent, which is held only to the checks that never grow stricter.
    pub(crate) fn from_stored(draft: CourseDraft) -> Result<Self, CourseError> {
        check::stored_course(&draft)?;
        Ok(Self(draft))
    }

    /// For a draft that the checks themselves have passed.
    pub(super) fn passed(draft: CourseDraft) -> Self {
        Self(draft)
    }

    /// What it was made from.
    pub fn draft(&self) -> &CourseDraft {
        &self.0
    }
}

impl Deref for CourseDesign {
    type Target = CourseDraft;

    fn deref(&self) -> &CourseDraft {
        &self.0
    }
}

impl Medals {
    /// Gold, silver and bronze.
    pub fn times(self) -> [u32; 3] {
        [self.gold, self.silver, self.bronze]
    }

    /// The first of the [`times`](Self::times) that a finish earns, as it is shown: to the hundredth.
    pub fn earned(self, milliseconds: u32) -> Option<usize> {
        self.times().iter().position(|time| milliseconds / 10 <= time / 10)
    }
}

impl CourseDraft {
    /// The oldest format that can hold it, which is the one that it is packed in.
    pub fn format(&self) -> u32 {
        let names_its_sky = self.time.is_some() || self.weather.is_some();
        if names_its_sky || self.sections.iter().any(Section::needs_format_2) { 2 } else { 1 }
    }

    /// From the start to the finish, in whole metres.
    pub fn metres(&self) -> u32 {
        self.sections.iter().fold(Fx::ZERO, |sum, section| sum + section.length).round() as u32
    }

    /// How many coins there are to take.
    pub fn coin_count(&self) -> u32 {
        self.sections.iter().flat_map(|section| &section.coins).map(|row| row.count).sum()
    }

    /// Each section, with the progress at which it begins.
    pub fn placed(&self) -> impl Iterator<Item = (Fx, &Section)> {
        self.sections.iter().scan(Fx::ZERO, |end, section| {
            *end += section.length;
            Some((*end - section.length, section))
        })
    }
}

pub(super) const DEGREES_PER_RADIAN: Fx = fx!(57.29578);

impl Section {
    /// Bare snow of an ordinary grade and width: what a file's first section is, unless it says otherwise.
    pub fn straight(length: Fx) -> Self {
        Self {
            length,
            turn: Fx::ZERO,
            grade: fx!(12),
            bank: fx!(15),
            width: fx!(16),
            surface: Surface::Snow,
            rocks: Vec::new(),
            coins: Vec::new(),
            shape: LaneShape::Flat,
            drop: Fx::ZERO,
            kickers: Vec::new(),
            rails: Vec::new(),
            trees: Vec::new(),
        }
    }

    /// The same, turning right by `turn` on a circle of `radius`.
    pub fn curve(turn: Fx, radius: Fx) -> Self {
        Self { turn, ..Self::straight(radius * turn.abs() / DEGREES_PER_RADIAN) }
    }

    /// The radius of its turn, unless it is straight.
    pub fn radius(&self) -> Option<Fx> {
        (self.turn != Fx::ZERO).then(|| self.length * DEGREES_PER_RADIAN / self.turn.abs())
    }

    /// Whether it is level or climbs, so that a rider must carry speed through it.
    pub fn is_slack(&self) -> bool {
        self.grade < *GRADE.start()
    }

    fn needs_format_2(&self) -> bool {
        let is_bare = self.kickers.is_empty() && self.rails.is_empty() && self.trees.is_empty();
        !is_bare || self.shape != LaneShape::Flat || self.drop != Fx::ZERO || self.is_slack()
    }
}

impl RockSize {
    /// Metres across the track, up, and along it.
    pub const fn size(self) -> (Fx, Fx, Fx) {
        match self {
            Self::Slab => (fx!(4), fx!(0.3), fx!(1.4)),
            Self::Low => (fx!(4), fx!(0.5), fx!(1.4)),
            Self::Boulder => (fx!(3), fx!(3), fx!(2.2)),
        }
    }
}

impl CoinRow {
    /// Each coin's progress from the section's start, and its offset.
    pub fn places(&self) -> impl Iterator<Item = (Fx, Fx)> {
        let row = *self;
        let gaps = (row.count as i32 - 1).max(1);
        (0..row.count as i32).map(move |index| {
            let offset = row.first_offset + (row.last_offset - row.first_offset) * index / gaps;
            (row.progress + row.spacing * index, offset)
        })
    }
}

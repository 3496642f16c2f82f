//! Format 2 of a packed course: all that format 1 holds, and then what has been added. These types are frozen.

use super::course1::{self, Number};
use super::packed_course::{checked, not_a_course};
use crate::Fx;
use crate::course::{self as live, CourseDesign, CourseDraft, CourseError};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Course {
    /// Its grades may be level, or climb.
    base: course1::Course,
    time: Option<TimeOfDay>,
    weather: Option<Weather>,
    /// One for each of the base's sections.
    additions: Vec<Additions>,
}

#[derive(Serialize, Deserialize)]
enum TimeOfDay {
    Morning,
    Noon,
    GoldenHour,
    Dusk,
    Night,
}

#[derive(Serialize, Deserialize)]
enum Weather {
    Clear,
    Cloudy,
    Snow,
}

#[derive(Serialize, Deserialize)]
struct Additions {
    shape: LaneShape,
    drop: Number,
    kickers: Vec<Kicker>,
    rails: Vec<Rail>,
    trees: Vec<Tree>,
}

#[derive(Serialize, Deserialize)]
enum LaneShape {
    Flat,
    Pipe,
    Ridge,
    Moguls,
}

#[derive(Serialize, Deserialize)]
struct Kicker {
    progress: Number,
    offset: Number,
    size: KickerSize,
}

#[derive(Serialize, Deserialize)]
enum KickerSize {
    Small,
    Medium,
    Big,
}

#[derive(Serialize, Deserialize)]
struct Rail {
    progress: Number,
    offset: Number,
    length: Number,
}

#[derive(Serialize, Deserialize)]
struct Tree {
    progress: Number,
    offset: Number,
}

// From the format to the live types.

impl TryFrom<Course> for CourseDesign {
    type Error = CourseError;

    fn try_from(Course { base, time, weather, additions }: Course) -> Result<Self, CourseError> {
        let mut draft = CourseDraft::from(base);
        if additions.len() != draft.sections.len() {
            return Err(not_a_course());
        }
        draft.time = time.map(|time| match time {
            TimeOfDay::Morning => crate::TimeOfDay::Morning,
            TimeOfDay::Noon => crate::TimeOfDay::Noon,
            TimeOfDay::GoldenHour => crate::TimeOfDay::GoldenHour,
            TimeOfDay::Dusk => crate::TimeOfDay::Dusk,
            TimeOfDay::Night => crate::TimeOfDay::Night,
        });
        draft.weather = weather.map(|weather| match weather {
            Weather::Clear => crate::Weather::Clear,
            Weather::Cloudy => crate::Weather::Cloudy,
            Weather::Snow => crate::Weather::Snow,
        });
        for (section, additions) in draft.sections.iter_mut().zip(additions) {
            additions.add_to(section);
        }
        checked(draft, 2)
    }
}

impl Additions {
    fn add_to(self, section: &mut live::Section) {
        section.shape = match self.shape {
            LaneShape::Flat => live::LaneShape::Flat,
            LaneShape::Pipe => live::LaneShape::Pipe,
            LaneShape::Ridge => live::LaneShape::Ridge,
            LaneShape::Moguls => live::LaneShape::Moguls,
        };
        section.drop = Fx::from_bits(self.drop);
        section.kickers = self.kickers.into_iter().map(Into::into).collect();
        section.rails = self.rails.into_iter().map(Into::into).collect();
        section.trees = self.trees.into_iter().map(Into::into).collect();
    }
}

impl From<Kicker> for live::Kicker {
    fn from(Kicker { progress, offset, size }: Kicker) -> Self {
        let size = match size {
            KickerSize::Small => live::KickerSize::Small,
            KickerSize::Medium => live::KickerSize::Medium,
            KickerSize::Big => live::KickerSize::Big,
        };
        Self { progress: Fx::from_bits(progress), offset: Fx::from_bits(offset), size }
    }
}

impl From<Rail> for live::Rail {
    fn from(Rail { progress, offset, length }: Rail) -> Self {
        Self { progress: Fx::from_bits(progress), offset: Fx::from_bits(offset), length: Fx::from_bits(length) }
    }
}

impl From<Tree> for live::Tree {
    fn from(Tree { progress, offset }: Tree) -> Self {
        Self { progress: Fx::from_bits(progress), offset: Fx::from_bits(offset) }
    }
}

// From the live types to the format.

impl From<&CourseDraft> for Course {
    fn from(draft: &CourseDraft) -> Self {
        let time = draft.time.map(|time| match time {
            crate::TimeOfDay::Morning => TimeOfDay::Morning,
            crate::TimeOfDay::Noon => TimeOfDay::Noon,
            crate::TimeOfDay::GoldenHour => TimeOfDay::GoldenHour,
            crate::TimeOfDay::Dusk => TimeOfDay::Dusk,
            crate::TimeOfDay::Night => TimeOfDay::Night,
        });
        let weather = draft.weather.map(|weather| match weather {
            crate::Weather::Clear => Weather::Clear,
            crate::Weather::Cloudy => Weather::Cloudy,
            crate::Weather::Snow => Weather::Snow,
        });
        Self { base: draft.into(), time, weather, additions: draft.sections.iter().map(Into::into).collect() }
    }
}

impl From<&live::Section> for Additions {
    fn from(section: &live::Section) -> Self {
        Self {
            shape: match section.shape {
                live::LaneShape::Flat => LaneShape::Flat,
                live::LaneShape::Pipe => LaneShape::Pipe,
                live::LaneShape::Ridge => LaneShape::Ridge,
                live::LaneShape::Moguls => LaneShape::Moguls,
            },
            drop: section.drop.bits(),
            kickers: section.kickers.iter().map(Into::into).collect(),
            rails: section.rails.iter().map(Into::into).collect(),
            trees: section.trees.iter().map(Into::into).collect(),
        }
    }
}

impl From<&live::Kicker> for Kicker {
    fn from(live::Kicker { progress, offset, size }: &live::Kicker) -> Self {
        let size = match size {
            live::KickerSize::Small => KickerSize::Small,
            live::KickerSize::Medium => KickerSize::Medium,
            live::KickerSize::Big => KickerSize::Big,
        };
        Self { progress: progress.bits(), offset: offset.bits(), size }
    }
}

impl From<&live::Rail> for Rail {
    fn from(live::Rail { progress, offset, length }: &live::Rail) -> Self {
        Self { progress: progress.bits(), offset: offset.bits(), length: length.bits() }
    }
}

impl From<&live::Tree> for Tree {
    fn from(live::Tree { progress, offset }: &live::Tree) -> Self {
        Self { progress: progress.bits(), offset: offset.bits() }
    }
}

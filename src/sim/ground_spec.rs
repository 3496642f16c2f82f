//! Which ground a race is on, and the building of it.

use crate::course::CourseDesign;
use crate::tuning::PARK_METRES;
use crate::{Course, Ground, Length, Mountain, Rules, Seed};
use alloc::sync::Arc;

/// With a seed, all that is needed to build a ground.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GroundSpec {
    /// The seed's shaped mountain, for this far down.
    Mountain(Length),
    /// The seed's open slope, for this far down.
    OpenSlope(Length),
    /// The seed's snow park: a shaped mountain of nothing but jumps, rails and a pipe.
    Park,
    /// The seed's generated course.
    Derby,
    /// A designed course. The seed deals only the start slots and the bots' luck.
    Course(Arc<CourseDesign>),
}

/// A ground, as the kind of thing that it is. Only what draws it needs to know which.
#[allow(clippy::large_enum_variant, reason = "there is one to a race, and it is never in a list")]
pub enum BuiltGround {
    /// The shaped mountain, the open slope or the park.
    Mountain(Mountain),
    /// A laned course.
    Course(Course),
}

impl GroundSpec {
    /// The mountain, with no finish that anybody will reach.
    pub const WHOLE_MOUNTAIN: Self = Self::Mountain(Length::LONGEST);
    /// The open slope, likewise.
    pub const WHOLE_OPEN_SLOPE: Self = Self::OpenSlope(Length::LONGEST);

    /// Builds the ground.
    pub fn build(&self, seed: Seed) -> BuiltGround {
        match self {
            Self::Mountain(_) => BuiltGround::Mountain(Mountain::new(seed)),
            Self::OpenSlope(_) => BuiltGround::Mountain(Mountain::open(seed)),
            Self::Park => BuiltGround::Mountain(Mountain::park(seed)),
            Self::Derby => BuiltGround::Course(Course::derby(seed)),
            Self::Course(design) => BuiltGround::Course(Course::new(design.clone())),
        }
    }

    /// The rules by which several riders race on it.
    pub fn race_rules(&self) -> Rules {
        match self {
            Self::Derby => Rules::DERBY,
            Self::Park => Rules::TRICK_CONTEST,
            _ => Rules::RACE,
        }
    }

    /// Whether it has the shaped mountain's bends and places.
    pub fn is_shaped(&self) -> bool {
        matches!(self, Self::Mountain(_) | Self::Park)
    }

    /// How far it is ridden. `built` is what [`build`](Self::build) gave.
    pub fn length(&self, built: &BuiltGround) -> Length {
        match (self, built) {
            (Self::Mountain(length) | Self::OpenSlope(length), _) => *length,
            (_, BuiltGround::Course(course)) => {
                course.design().metres().try_into().expect("a design's length is checked")
            }
            (_, BuiltGround::Mountain(_)) => PARK_METRES.try_into().expect("the park's length is valid"),
        }
    }
}

impl BuiltGround {
    /// What is ridden on.
    pub fn ground(&self) -> &dyn Ground {
        match self {
            Self::Mountain(mountain) => mountain,
            Self::Course(course) => course,
        }
    }
}

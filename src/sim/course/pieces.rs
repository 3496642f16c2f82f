//! The mountain's kickers, rails and pines, as a course states them and as they stand on its track.

use super::centre_line::CentreLine;
use crate::mountain::{PINE_HEIGHT, PINE_RADIUS, RAIL_END_HEIGHT, RAIL_START_HEIGHT, kicker};
use crate::{Feature, FeatureKind, Fx, Obstacle, ObstacleKind, Rng, Vec2, fx};

/// A ramp of snow that faces along the track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kicker {
    /// Of its foot, along the track.
    pub progress: Fx,
    /// Of its middle, to the right of the centre line.
    pub offset: Fx,
    /// How high it is.
    pub size: KickerSize,
}

/// The three heights of kicker. All are as long and as wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KickerSize {
    /// Air for a spin.
    Small,
    /// Air for a flip.
    Medium,
    /// Air for both.
    Big,
}

/// A straight bar to grind, whose ends have the same offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rail {
    /// Of its upper end, along the track.
    pub progress: Fx,
    /// To the right of the centre line.
    pub offset: Fx,
    /// Along the track.
    pub length: Fx,
}

/// A pine on the lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tree {
    /// Of its trunk, along the track.
    pub progress: Fx,
    /// Of its trunk, to the right of the centre line.
    pub offset: Fx,
}

impl KickerSize {
    /// Of its lip, in metres.
    pub const fn height(self) -> Fx {
        match self {
            Self::Small => fx!(0.6),
            Self::Medium => fx!(1),
            Self::Big => fx!(1.5),
        }
    }
}

// These three are for a piece whose progress is counted from the start line.

impl Kicker {
    pub(super) fn feature(&self, centre_line: &CentreLine) -> Feature {
        Feature {
            kind: FeatureKind::Kicker,
            start: centre_line.station(self.progress).above(self.offset, Fx::ZERO),
            end: centre_line.station(self.progress + kicker::LENGTH).above(self.offset, self.size.height()),
        }
    }
}

impl Rail {
    pub(super) fn feature(&self, centre_line: &CentreLine) -> Feature {
        Feature {
            kind: FeatureKind::Rail,
            start: centre_line.station(self.progress).above(self.offset, RAIL_START_HEIGHT),
            end: centre_line.station(self.progress + self.length).above(self.offset, RAIL_END_HEIGHT),
        }
    }
}

impl Tree {
    /// Its size and its looks follow from its place alone, so that nothing else in the file changes them.
    pub(super) fn obstacle(&self, centre_line: &CentreLine) -> Obstacle {
        let mut rng = Rng::new((self.progress.bits().rotate_left(32) ^ self.offset.bits()) as u64);
        let size = rng.unit();
        Obstacle {
            foot: centre_line.station(self.progress).above(self.offset, Fx::ZERO),
            radius: PINE_RADIUS.at(size),
            height: PINE_HEIGHT.at(size),
            span: Vec2::ZERO,
            kind: ObstacleKind::Pine,
            look: rng.roll() as u32,
        }
    }
}

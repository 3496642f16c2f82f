//! What kind of mountain a seed is.

use super::PlaceKind;
use crate::{Fx, Rng, fx};

/// A seed's character. It weights the places that are dealt, and chooses the trees, the rock and the skyline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    /// Ice, and hardly a tree.
    Glacier,
    /// Thick woods all the way down.
    Forest,
    /// Chalets, roads and parks.
    Resort,
    /// Cliffs, ridges and boulders.
    HighRock,
}

/// A place that suits the character is this many times as likely to be dealt next.
const FAVOUR: u32 = 4;

impl Character {
    /// Every character.
    pub const ALL: [Self; 4] = [Self::Glacier, Self::Forest, Self::Resort, Self::HighRock];

    pub(super) fn deal(mut rng: Rng) -> Self {
        Self::ALL[rng.below(Self::ALL.len() as u32) as usize]
    }

    /// Its name in a survey.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Glacier => "glacier",
            Self::Forest => "forest",
            Self::Resort => "resort",
            Self::HighRock => "high_rock",
        }
    }

    /// How likely `kind` is to be dealt, against the others.
    pub(super) fn weight(self, kind: PlaceKind) -> u32 {
        use PlaceKind::*;
        let suits = match self {
            Self::Glacier => matches!(kind, Glacier | IceCave | FrozenLake | Headwall),
            Self::Forest => matches!(kind, ForestTrack | Pillows | Gully | RoadGap),
            Self::Resort => matches!(kind, Village | RoadGap | Halfpipe | BigAir | BankedSlalom),
            Self::HighRock => matches!(kind, CliffBand | Ridge | Headwall | Gully),
        };
        if suits { FAVOUR } else { 1 }
    }

    /// Scales the number of trees.
    pub(super) const fn trees(self) -> Fx {
        match self {
            Self::Glacier => fx!(0.12),
            Self::Forest => fx!(1.7),
            Self::Resort => fx!(1),
            Self::HighRock => fx!(0.35),
        }
    }

    /// Scales the number of rocks.
    pub(super) const fn rocks(self) -> Fx {
        match self {
            Self::Glacier => fx!(1.4),
            Self::Forest | Self::Resort => fx!(0.7),
            Self::HighRock => fx!(2.2),
        }
    }
}

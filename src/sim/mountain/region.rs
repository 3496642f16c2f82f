//! The bands across the mountain, and how each re-weights what stands on it.

use super::terrain::{RngStream, Terrain};
use crate::{Fx, fx};

/// Edges lie this far apart, each moved by up to `JITTER`, so a region is 551 to 999 m long and any
/// one of them can be found without walking down from the top.
const SPACING: i32 = 775;
const JITTER: Fx = fx!(112);

/// One band across the fall line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// What stands there.
    pub kind: RegionKind,
    /// The depth at which it begins. The first region also covers all that is above the start.
    pub from: Fx,
    /// The depth at which the next begins.
    pub to: Fx,
}

/// The six kinds of region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionKind {
    /// The baseline, and always first.
    OpenSlopes,
    /// Twice the trees.
    DeepWoods,
    /// Five times the rocks.
    BoulderField,
    /// Kickers and rails.
    SnowPark,
    /// Almost empty.
    AlpineBowl,
    /// Groomed, with people.
    Piste,
}

/// What a region holds, as multiples of the open slopes unless it says otherwise.
#[derive(Clone, Copy)]
pub(super) struct RegionDensities {
    pub trees: Fx,
    pub rocks: Fx,
    pub rock_size: Fx,
    pub bushes: Fx,
    /// How readily things stand inside the corridor.
    pub corridor: Fx,
    pub kickers: Fx,
    pub rails: Fx,
    /// Rolls for each of the two, per chunk.
    pub park_rolls: u32,
    /// The chance of a hiker in a chunk near the corridor.
    pub hikers: Fx,
    /// The chance of stopped snowboarders in a corridor chunk.
    pub standers: Fx,
}

impl Region {
    /// The region at a depth.
    pub fn at(terrain: &Terrain, depth: Fx) -> Self {
        let edge = |index: i32| match index {
            0 => Fx::ZERO,
            _ => Fx::int(index * SPACING + terrain.rng(RngStream::RegionEdges).fork(index).around(JITTER).round()),
        };
        let nearest = (depth / SPACING).round().max(0);
        let index = if depth < edge(nearest) { (nearest - 1).max(0) } else { nearest };
        Self { kind: kind(terrain, index), from: edge(index), to: edge(index + 1) }
    }
}

/// Regions are dealt from shuffled packs of all six, so that a long ride sees every kind.
fn kind(terrain: &Terrain, index: i32) -> RegionKind {
    const COUNT: usize = RegionKind::ALL.len();
    let shuffled = |number: i32| {
        let mut pack = RegionKind::ALL;
        let keep_first = usize::from(number == 0);
        terrain.rng(RngStream::RegionKinds).fork(number).shuffle(&mut pack[keep_first..]);
        pack
    };
    let number = index / COUNT as i32;
    let mut pack = shuffled(number);
    if number > 0 && shuffled(number - 1)[COUNT - 1] == pack[0] {
        pack.swap(0, 1);
    }
    pack[index as usize % COUNT]
}

impl RegionKind {
    /// Every kind, the open slopes first.
    pub const ALL: [Self; 6] =
        [Self::OpenSlopes, Self::DeepWoods, Self::BoulderField, Self::SnowPark, Self::AlpineBowl, Self::Piste];

    pub(super) const fn weights(self) -> RegionDensities {
        const OPEN: RegionDensities = RegionDensities {
            trees: fx!(1),
            rocks: fx!(1),
            rock_size: fx!(1),
            bushes: fx!(1),
            corridor: fx!(1),
            kickers: fx!(1),
            rails: fx!(1),
            park_rolls: 1,
            hikers: fx!(0.14),
            standers: fx!(0),
        };
        match self {
            Self::OpenSlopes => OPEN,
            Self::DeepWoods => {
                RegionDensities { trees: fx!(2), rocks: fx!(0.5), bushes: fx!(1.5), kickers: fx!(0.5), ..OPEN }
            }
            Self::BoulderField => RegionDensities {
                trees: fx!(0.35),
                rocks: fx!(5),
                rock_size: fx!(1.333),
                bushes: fx!(0.5),
                corridor: fx!(0.7),
                hikers: fx!(0),
                ..OPEN
            },
            Self::SnowPark => RegionDensities {
                trees: fx!(0.7),
                rocks: fx!(0.4),
                corridor: fx!(0.3),
                kickers: fx!(1.6),
                rails: fx!(1.6),
                park_rolls: 2,
                ..OPEN
            },
            Self::AlpineBowl => {
                RegionDensities { trees: fx!(0.08), rocks: fx!(0.25), bushes: fx!(0.1), corridor: fx!(0.3), ..OPEN }
            }
            Self::Piste => RegionDensities {
                trees: fx!(0.5),
                rocks: fx!(0.15),
                bushes: fx!(0.3),
                corridor: fx!(0.05),
                standers: fx!(0.92),
                ..OPEN
            },
        }
    }
}

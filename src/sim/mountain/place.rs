//! The named parts of the shaped mountain.

use crate::Fx;

/// One place on one mountain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// What it is.
    pub kind: PlaceKind,
    /// The depth at which it begins.
    pub from: Fx,
    /// The depth at which it ends.
    pub to: Fx,
    /// 1 if it first bends to the right, and -1 if to the left. At a fork that is the safe way's side.
    pub side: i32,
}

/// The kinds of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlaceKind {
    /// A rollover into the steepest pitch, then a compression and a bend.
    Headwall,
    /// A natural pipe in S bends.
    Gully,
    /// Linked berms, tighter than a tuck holds.
    BankedSlalom,
    /// Narrow and winding between big trees, with a fallen trunk to grind.
    ForestTrack,
    /// Walls that send a rider up, and take them back in.
    Halfpipe,
    /// One huge kicker with a real landing.
    BigAir,
    /// A flat of ice, across which speed must be carried.
    FrozenLake,
    /// A drop onto a steep landing, or a chute round it.
    CliffBand,
    /// A narrow spine, or the way round below it.
    Ridge,
    /// Crevasses to jump, or snow bridges to find.
    Glacier,
    /// A slick tunnel, or the open way round.
    IceCave,
    /// A stair of snow-capped boulders, or the way round.
    Pillows,
    /// A road in a cutting to clear, or a bridge over it.
    RoadGap,
    /// A roof to ride, or a lane between the chalets.
    Village,
}

impl PlaceKind {
    /// The places with one way through.
    pub const SINGLE: [Self; 7] = [
        Self::Headwall,
        Self::Gully,
        Self::BankedSlalom,
        Self::ForestTrack,
        Self::Halfpipe,
        Self::BigAir,
        Self::FrozenLake,
    ];
    /// The places with a safe way and a bold one.
    pub const FORKS: [Self; 7] =
        [Self::CliffBand, Self::Ridge, Self::Glacier, Self::IceCave, Self::Pillows, Self::RoadGap, Self::Village];

    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::SINGLE.into_iter().chain(Self::FORKS)
    }

    /// Whether it has a safe way and a bold one.
    pub fn is_fork(self) -> bool {
        Self::FORKS.contains(&self)
    }

    /// Its name in a survey.
    pub const fn id(self) -> &'static str {
        self.names().0
    }

    /// Its name on a sign.
    pub const fn title(self) -> &'static str {
        self.names().1
    }

    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Headwall => ("headwall", "Headwall"),
            Self::Gully => ("gully", "Gully"),
            Self::BankedSlalom => ("banked_slalom", "Banked Slalom"),
            Self::ForestTrack => ("forest_track", "Forest Track"),
            Self::Halfpipe => ("halfpipe", "Halfpipe"),
            Self::BigAir => ("big_air", "Big Air"),
            Self::FrozenLake => ("frozen_lake", "Frozen Lake"),
            Self::CliffBand => ("cliff_band", "Cliff Band"),
            Self::Ridge => ("ridge", "Ridge"),
            Self::Glacier => ("glacier", "Glacier"),
            Self::IceCave => ("ice_cave", "Ice Cave"),
            Self::Pillows => ("pillows", "Pillows"),
            Self::RoadGap => ("road_gap", "Road Gap"),
            Self::Village => ("village", "Village"),
        }
    }
}

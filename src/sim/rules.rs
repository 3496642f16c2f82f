//! What a race has beyond riding down the hill.

/// The rules of one race. Each is a switch for one phase of the step, and any may go with any ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// There is a line to reach.
    pub finish: bool,
    /// An avalanche follows, and a run is scored in points.
    pub avalanche: bool,
    /// A crowd throws crates.
    pub crowd: bool,
    /// A wipeout or a stall ends the first rider's run.
    pub sudden_death: bool,
}

impl Rules {
    /// First to the line.
    pub const RACE: Self = Self { finish: true, ..Self::FREE };
    /// Ahead of an avalanche, for as long as the rider lasts.
    pub const ENDLESS: Self = Self { avalanche: true, ..Self::FREE };
    /// Nothing to reach, and nothing to beat.
    pub const FREE: Self = Self { finish: false, avalanche: false, crowd: false, sudden_death: false };
    /// A race before a crowd.
    pub const DERBY: Self = Self { crowd: true, ..Self::RACE };
    /// One clean run to the line.
    pub const STAGE: Self = Self { sudden_death: true, ..Self::RACE };

    /// Whether a run has an end, and so a result and a replay.
    pub fn has_result(self) -> bool {
        self.finish || self.avalanche
    }

    /// As the race's state holds them.
    pub(crate) fn to_bits(self) -> u64 {
        u64::from(self.finish)
            | u64::from(self.avalanche) << 1
            | u64::from(self.crowd) << 2
            | u64::from(self.sudden_death) << 3
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self { finish: bits & 1 != 0, avalanche: bits & 2 != 0, crowd: bits & 4 != 0, sudden_death: bits & 8 != 0 }
    }
}

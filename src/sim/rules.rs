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

const FINISH_BIT: u64 = 1;
const AVALANCHE_BIT: u64 = 2;
const CROWD_BIT: u64 = 4;
const SUDDEN_DEATH_BIT: u64 = 8;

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
        let bit = |bit: u64, is_on: bool| if is_on { bit } else { 0 };
        bit(FINISH_BIT, self.finish)
            | bit(AVALANCHE_BIT, self.avalanche)
            | bit(CROWD_BIT, self.crowd)
            | bit(SUDDEN_DEATH_BIT, self.sudden_death)
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self {
            finish: bits & FINISH_BIT != 0,
            avalanche: bits & AVALANCHE_BIT != 0,
            crowd: bits & CROWD_BIT != 0,
            sudden_death: bits & SUDDEN_DEATH_BIT != 0,
        }
    }
}

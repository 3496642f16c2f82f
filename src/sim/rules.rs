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
    /// Tracks are quicker snow, and boost fills, for those behind the leader.
    pub close_racing: bool,
    /// The avalanche takes whoever is last, round by round, and the last one left wins.
    pub knockout: bool,
    /// Points from tricks decide the places.
    pub tricks: bool,
}

const FINISH_BIT: u64 = 1;
const AVALANCHE_BIT: u64 = 2;
const CROWD_BIT: u64 = 4;
const SUDDEN_DEATH_BIT: u64 = 8;
const CLOSE_RACING_BIT: u64 = 16;
const KNOCKOUT_BIT: u64 = 32;
const TRICKS_BIT: u64 = 64;

impl Rules {
    /// First to the line.
    pub const RACE: Self = Self { finish: true, ..Self::FREE };
    /// Ahead of an avalanche, for as long as the rider lasts.
    pub const ENDLESS: Self = Self { avalanche: true, ..Self::FREE };
    /// Nothing to reach, and nothing to beat.
    pub const FREE: Self = Self {
        finish: false,
        avalanche: false,
        crowd: false,
        sudden_death: false,
        close_racing: false,
        knockout: false,
        tricks: false,
    };
    /// A race before a crowd.
    pub const DERBY: Self = Self { crowd: true, ..Self::RACE };
    /// One clean run to the line.
    pub const STAGE: Self = Self { sudden_death: true, ..Self::RACE };
    /// Ahead of an avalanche, until one rider is left.
    pub const KNOCKOUT: Self = Self { knockout: true, ..Self::ENDLESS };
    /// The most points by the line.
    pub const TRICK_CONTEST: Self = Self { tricks: true, ..Self::RACE };

    /// The same rules with close racing on or off. A trick contest is no race, and never has it.
    #[must_use]
    pub const fn with_close_racing(self, is_on: bool) -> Self {
        Self { close_racing: is_on && !self.tricks, ..self }
    }

    /// Whether a rider outruns the avalanche for as long as they last, for points.
    pub fn is_endless(self) -> bool {
        self.avalanche && !self.knockout
    }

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
            | bit(CLOSE_RACING_BIT, self.close_racing)
            | bit(KNOCKOUT_BIT, self.knockout)
            | bit(TRICKS_BIT, self.tricks)
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self {
            finish: bits & FINISH_BIT != 0,
            avalanche: bits & AVALANCHE_BIT != 0,
            crowd: bits & CROWD_BIT != 0,
            sudden_death: bits & SUDDEN_DEATH_BIT != 0,
            close_racing: bits & CLOSE_RACING_BIT != 0,
            knockout: bits & KNOCKOUT_BIT != 0,
            tricks: bits & TRICKS_BIT != 0,
        }
    }
}

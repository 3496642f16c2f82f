//! A race that has been ridden, kept so that it can be checked, watched and raced against.
//!
//! Its inputs prove it under the rules that it was ridden by. Its poses show it under any others.

mod check;
mod input_log;
mod playback;
mod pose_log;
mod recorder;

pub use check::ReplayCheck;
pub use input_log::InputLog;
pub use playback::Playback;
pub use pose_log::PoseLog;
pub use recorder::Recorder;

use crate::tuning::ticks;
use crate::{CHECKPOINTS, Ending, MAX_RIDERS, RULES_ID, Race, RaceSetup, Run, TERRAIN_ID};
use alloc::vec::Vec;

const HOUR_TICKS: u32 = ticks(3_600_000);
/// The most riders whose poses fit in [`Replay::MAX_BYTES`] for the longest race.
const LONG_REPLAY_RIDERS: usize = 8;

/// One whole race. Its clones share its inputs and its poses, so they are cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The [`RULES_ID`] that it was ridden by.
    pub rules: u32,
    /// The [`TERRAIN_ID`] that it was ridden on.
    pub terrain: u32,
    /// Who rode what.
    pub setup: RaceSetup,
    /// How each rider did.
    pub results: Vec<RiderResult>,
    /// The checksum of the final state.
    pub hash: u64,
    /// What was held.
    pub inputs: InputLog,
    /// Where each rider was. A link has none, and gets them by being checked.
    pub poses: Vec<PoseLog>,
}

/// How one rider did. Times are milliseconds from "go".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RiderResult {
    /// The time at each checkpoint that they passed.
    pub splits: Vec<u32>,
    /// How and when their run ended, unless it ran out of time.
    pub ending: Option<(Ending, u32)>,
    /// As [`Race::score`].
    pub score: u32,
}

/// Why there is no replay, or why one does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// Past [`Replay::MAX_BYTES`].
    #[error("it is too large: a replay has at most {} MB", Replay::MAX_BYTES / 1_000_000)]
    TooLarge,
    /// Past [`Replay::most_ticks`].
    #[error("the race is too long: a replay lasts at most {} hours, or half that with over {LONG_REPLAY_RIDERS} riders", Replay::MAX_TICKS / HOUR_TICKS)]
    TooLong,
    /// It does not begin as a replay does.
    #[error("it is not a Powderline replay")]
    Foreign,
    /// Its format is a later one, or it has more riders or checkpoints than this game does.
    #[error("it is from a newer Powderline")]
    Newer,
    /// It is shorter than it says.
    #[error("it has been cut short")]
    CutShort,
    /// Its checksum or its structure is wrong.
    #[error("it has been damaged or edited")]
    Damaged,
    /// It can be watched, but not re-simulated.
    #[error("it was ridden under rules {0} and this game has rules {RULES_ID}, so it can be watched but not checked")]
    OtherRules(u32),
    /// Its inputs lead to something other than it says.
    #[error("its inputs do not give the {0} that it claims")]
    Untrue(&'static str),
}

impl Replay {
    /// The longest race that is recorded.
    pub const MAX_TICKS: u32 = 3 * HOUR_TICKS;

    /// The longest race of this many riders that is recorded.
    pub fn most_ticks(riders: usize) -> u32 {
        if riders > LONG_REPLAY_RIDERS { Self::MAX_TICKS / 2 } else { Self::MAX_TICKS }
    }

    /// Whether it was ridden by this game's rules.
    pub fn is_current(&self) -> bool {
        self.rules == RULES_ID && self.terrain == TERRAIN_ID
    }

    /// How the rider whose replay it is did.
    pub fn own_result(&self) -> &RiderResult {
        &self.results[usize::from(self.setup.seat)]
    }

    /// Whether its parts agree on who rode, which makes it safe to show.
    pub(crate) fn is_well_formed(&self) -> bool {
        let riders = self.setup.riders.len();
        riders <= MAX_RIDERS
            && usize::from(self.setup.seat) < riders
            && self.results.len() == riders
            && self.results.iter().all(|result| result.splits.len() <= CHECKPOINTS)
            && (self.poses.is_empty() || self.poses.len() == riders)
    }
}

impl RiderResult {
    /// How `seat` has done in `race`.
    pub fn of(race: &Race, seat: usize) -> Self {
        let run = &race.runs()[seat];
        Self {
            splits: run.splits().iter().copied().map(Run::milliseconds).collect(),
            ending: run.ending().map(|(ending, time)| (ending, Run::milliseconds(time))),
            score: race.score(seat),
        }
    }

    /// The time at the line.
    pub fn finish(&self) -> Option<u32> {
        self.ending.filter(|&(ending, _)| ending == Ending::Finished).map(|(_, time)| time)
    }
}

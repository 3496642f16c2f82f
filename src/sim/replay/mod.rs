//! A race that has been ridden, kept so that it can be checked, watched and raced against.
//!
//! Its inputs prove it under the rules that it was ridden by. Its poses show it under any others.

mod check;
mod file;
pub(crate) mod format1;
mod playback;
mod tape;
mod trace;

pub use check::ReplayCheck;
pub use playback::Playback;
pub use tape::InputLog;
pub use trace::PoseLog;

use crate::tuning::ticks;
use crate::{Ending, Ground, Inputs, RULES_ID, Race, RaceSetup, Run, TERRAIN_ID, step};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// One whole race. This and the types in it are the stored format: changing any needs a new version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Past [`Replay::MAX_TICKS`].
    #[error("the race is too long: a replay lasts at most {} hours", Replay::MAX_TICKS / ticks(3_600_000))]
    TooLong,
    /// It does not begin as a replay does.
    #[error("it is not a Powderline replay")]
    Foreign,
    /// Its format is a later one.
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

/// Follows a race, and keeps what a replay needs.
#[derive(Clone)]
pub struct Recorder {
    setup: RaceSetup,
    inputs: InputLog,
    poses: Vec<PoseLog>,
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

impl Recorder {
    /// For the race on `setup`, which is at its countdown.
    pub fn new(setup: RaceSetup, race: &Race, ground: &dyn Ground) -> Self {
        let poses = race.riders().iter().map(|rider| PoseLog::new(rider, ground)).collect();
        Self { setup, inputs: InputLog::default(), poses }
    }

    /// Takes note of one [`step`] with `inputs`, which has led to `race`.
    pub fn record(&mut self, inputs: &Inputs, race: &Race, ground: &dyn Ground) {
        if race.tick() == self.inputs.ticks() + 1 && race.tick() <= Replay::MAX_TICKS {
            self.inputs.push(inputs);
            if race.tick().is_multiple_of(trace::STRIDE) {
                self.poses.iter_mut().zip(race.riders()).for_each(|(trace, rider)| trace.add(rider, ground));
            }
        }
    }

    /// The replay that ends in `race`. Only a race that is over has one, so no broken ghost can be made.
    pub fn finish(self, race: &Race) -> Result<Replay, ReplayError> {
        let Self { setup, inputs, poses } = self;
        if race.tick() > Replay::MAX_TICKS {
            return Err(ReplayError::TooLong);
        }
        if !race.is_over() || race.tick() != inputs.ticks() {
            return Err(ReplayError::Untrue("whole race"));
        }
        let results = (0..setup.riders.len()).map(|seat| RiderResult::of(race, seat)).collect();
        Ok(Replay { rules: RULES_ID, terrain: TERRAIN_ID, setup, results, hash: race.checksum(), inputs, poses })
    }
}

impl Replay {
    /// The longest race that is recorded: three hours.
    pub const MAX_TICKS: u32 = ticks(3_600_000) * 3;

    /// Rides the race on `setup` with these inputs, and gives its replay and its final state.
    pub fn record(setup: RaceSetup, inputs: impl IntoIterator<Item = Inputs>) -> Result<(Self, Race), ReplayError> {
        let place = setup.build_ground();
        let (mut race, ground) = (setup.start(&place), place.ground());
        let mut recorder = Recorder::new(setup, &race, ground);
        for inputs in inputs.into_iter().take(Self::MAX_TICKS as usize + 1) {
            step(&mut race, ground, &inputs);
            recorder.record(&inputs, &race, ground);
            if race.is_over() {
                break;
            }
        }
        recorder.finish(&race).map(|replay| (replay, race))
    }

    /// Whether it was ridden by this game's rules.
    pub fn is_current(&self) -> bool {
        (self.rules, self.terrain) == (RULES_ID, TERRAIN_ID)
    }

    /// How the rider whose replay it is did.
    pub fn own_result(&self) -> &RiderResult {
        &self.results[usize::from(self.setup.seat)]
    }

    /// Rides it again from its inputs, and compares all that it claims. Gives it with its poses, and
    /// its final state. Anybody can write inputs, so this shows that the run is possible, not who rode it.
    pub fn check(&self) -> Result<(Self, Race), ReplayError> {
        let mut check = ReplayCheck::new(self.clone())?;
        loop {
            if let Some(verdict) = check.advance(u32::MAX) {
                return verdict;
            }
        }
    }
}

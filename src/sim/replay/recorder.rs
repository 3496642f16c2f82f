//! The making of a replay, as its race is ridden.

use super::{InputLog, PoseLog, Replay, ReplayError, RiderResult};
use crate::{Ground, Inputs, RULES_ID, Race, RaceSetup, TERRAIN_ID, step};
use alloc::vec::Vec;

/// Follows a race, and keeps what a replay needs.
#[derive(Clone)]
pub struct Recorder {
    setup: RaceSetup,
    inputs: InputLog,
    poses: Vec<PoseLog>,
}

impl Recorder {
    /// For the race on `setup`, which is at its countdown.
    pub fn new(setup: RaceSetup, race: &Race, ground: &dyn Ground) -> Self {
        let poses = race.riders().iter().map(|rider| PoseLog::starting_at(rider.pose(ground))).collect();
        Self { setup, inputs: InputLog::default(), poses }
    }

    /// Records one [`step`] with `inputs`, which has led to `race`.
    pub fn record(&mut self, inputs: &Inputs, race: &Race, ground: &dyn Ground) {
        if race.tick() != self.inputs.ticks() + 1 || race.tick() > Replay::most_ticks(race.riders().len()) {
            return;
        }
        self.inputs.push(inputs);
        if race.tick().is_multiple_of(PoseLog::INTERVAL_TICKS) {
            for (log, rider) in self.poses.iter_mut().zip(race.riders()) {
                log.push(rider.pose(ground));
            }
        }
    }

    /// The replay that ends in `race`. Only a race that is over has one, so no broken ghost can be made.
    pub fn finish(self, race: &Race) -> Result<Replay, ReplayError> {
        let Self { setup, inputs, poses } = self;
        if race.tick() > Replay::most_ticks(race.riders().len()) {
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
    /// Rides the race on `setup` with these inputs, and gives its replay and its final state.
    pub fn record(setup: RaceSetup, inputs: impl IntoIterator<Item = Inputs>) -> Result<(Self, Race), ReplayError> {
        let built = setup.build_ground();
        let ground = built.ground();
        let mut race = setup.start(&built);
        let mut recorder = Recorder::new(setup, &race, ground);
        for inputs in inputs.into_iter().take(Self::MAX_TICKS as usize + 1) {
            step(&mut race, ground, &inputs);
            recorder.record(&inputs, &race, ground);
            if race.is_over() {
                break;
            }
        }
        Ok((recorder.finish(&race)?, race))
    }
}

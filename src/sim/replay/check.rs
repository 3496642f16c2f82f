//! The check of a replay's claims, by riding it again a slice at a time.

use super::{Recorder, Replay, ReplayError};
use crate::{BuiltGround, Race, step};

/// A replay that is being ridden again from its inputs. The caller chooses how much is done at once, and
/// cancels by dropping it.
pub struct ReplayCheck {
    claimed: Replay,
    ground: BuiltGround,
    race: Race,
    recorder: Recorder,
}

impl ReplayCheck {
    /// Begins the check, unless the replay can be refused without riding it.
    pub fn new(claimed: Replay) -> Result<Self, ReplayError> {
        if !claimed.is_current() {
            return Err(ReplayError::OtherRules(claimed.rules));
        }
        let ground = claimed.setup.build_ground();
        let race = claimed.setup.start(&ground);
        let recorder = Recorder::new(claimed.setup.clone(), &race, ground.ground());
        Ok(Self { claimed, ground, race, recorder })
    }

    /// Rides up to `ticks` more. Once there is a verdict, gives the replay with its poses and its final state,
    /// or the claim that is false.
    pub fn advance(&mut self, ticks: u32) -> Option<Result<(Replay, Race), ReplayError>> {
        let (done, total) = self.progress();
        for tick in done..done.saturating_add(ticks).min(total) {
            let inputs = self.claimed.inputs.at(tick);
            step(&mut self.race, self.ground.ground(), &inputs);
            self.recorder.record(&inputs, &self.race, self.ground.ground());
        }
        (self.race.is_over() || self.race.tick() == total).then(|| self.verdict())
    }

    /// The ticks that have been ridden, and the ticks that there are in all.
    pub fn progress(&self) -> (u32, u32) {
        (self.race.tick(), self.claimed.inputs.ticks())
    }

    fn verdict(&self) -> Result<(Replay, Race), ReplayError> {
        let ridden = self.recorder.clone().finish(&self.race)?;
        if ridden.results != self.claimed.results {
            return Err(ReplayError::Untrue("times"));
        }
        if ridden.hash != self.claimed.hash || ridden.inputs.ticks() != self.claimed.inputs.ticks() {
            return Err(ReplayError::Untrue("final state"));
        }
        if !self.claimed.poses.is_empty() && ridden.poses != self.claimed.poses {
            return Err(ReplayError::Untrue("poses"));
        }
        Ok((ridden, self.race))
    }
}

//! The endless run's avalanche, and the score of a run ahead of it.

use crate::tuning::*;
use crate::{Ending, Fx, Race};

impl Race {
    /// The progress of the avalanche's front, if there is one.
    pub fn avalanche(&self) -> Option<Fx> {
        self.rules().avalanche.then(|| self.avalanche_travel - AVALANCHE_START_LEAD)
    }

    /// A point for each metre, and a share of what tricks have paid.
    pub fn score(&self, seat: usize) -> u32 {
        let earned = u32::try_from(self.riders()[seat].tricks.earned / SCORE_POINTS).unwrap_or(u32::MAX);
        (self.runs()[seat].progress.floor().max(0) as u32).saturating_add(earned)
    }
}

/// Moves the front on, and buries whoever it has reached. It never falls far behind the leader, so a
/// good start buys time but never safety.
pub(crate) fn advance(race: &mut Race) {
    let Some(front) = race.avalanche() else { return };
    let seconds = Fx::ratio((race.tick - COUNTDOWN_TICKS) as i32, TICK_RATE);
    let leader = race.runs().iter().map(|run| run.progress).max().unwrap_or_default();
    let speed = AVALANCHE_SPEED + AVALANCHE_GAIN * seconds;
    let front = (front + speed / TICK_RATE).max(leader - AVALANCHE_MAX_LEAD);
    race.avalanche_travel = front + AVALANCHE_START_LEAD;
    for seat in 0..race.runs().len() {
        if race.runs[seat].ending().is_none() && race.runs[seat].progress <= front {
            race.runs[seat].stop(Ending::Buried, race.tick);
            race.riders[seat].knock_over(&mut race.events.writer(race.tick, seat));
        }
    }
}

//! The avalanche, and how it moves in an endless run.

use crate::tuning::*;
use crate::{Ending, Fx, Race, knockout};

impl Race {
    /// The progress of the avalanche's front, if there is one.
    pub fn avalanche(&self) -> Option<Fx> {
        self.rules().avalanche.then(|| self.avalanche_travel - AVALANCHE_START_LEAD)
    }
}

/// Moves the front on, and buries whoever it has reached. It never falls far behind the leader, so a
/// good start buys time but never safety.
pub(crate) fn advance(race: &mut Race) {
    let Some(front) = race.avalanche() else { return };
    if race.rules().knockout {
        return knockout::advance(race);
    }
    let seconds = Fx::ratio((race.tick - COUNTDOWN_TICKS) as i32, TICK_RATE);
    let speed = AVALANCHE_SPEED + AVALANCHE_GAIN * seconds;
    let front = (front + speed / TICK_RATE).max(race.leading_progress() - AVALANCHE_MAX_LEAD);
    move_to(race, front);
    for seat in 0..race.runs().len() {
        if race.runs[seat].ending().is_none() && race.runs[seat].progress <= front {
            bury(race, seat);
        }
    }
}

pub(crate) fn move_to(race: &mut Race, front: Fx) {
    race.avalanche_travel = front + AVALANCHE_START_LEAD;
}

pub(crate) fn bury(race: &mut Race, seat: usize) {
    race.runs[seat].stop(Ending::Buried, race.tick);
    race.riders[seat].knock_over(&mut race.events.writer(race.tick, seat));
}

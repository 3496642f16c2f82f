//! The knockout: at the end of each round the avalanche takes whoever is last, until one rider is left.

use crate::tuning::*;
use crate::{Ending, Fx, Race, avalanche};

impl Race {
    /// Ticks until the avalanche takes whoever is last, while a knockout is undecided. One who is buried early
    /// counts for the round, so the others have until the end of the next.
    pub fn ticks_to_next_knockout(&self) -> Option<u32> {
        let left = self.riders_left() as u32;
        if !self.rules().knockout || left < 2 {
            return None;
        }
        let round = (KNOCKOUT_ROUNDS_TICKS / (self.rider_count - 1)).min(KNOCKOUT_LONGEST_ROUND_TICKS);
        let due = COUNTDOWN_TICKS + KNOCKOUT_OPENING_TICKS + round * (self.rider_count - left + 1);
        Some(due.saturating_sub(self.tick))
    }

    /// How many riders' runs have not ended.
    pub fn riders_left(&self) -> usize {
        self.runs().iter().filter(|run| run.ending().is_none()).count()
    }

    /// The seat of whoever is last among those.
    pub fn last_rider_left(&self) -> Option<usize> {
        let left = (0..self.runs().len()).filter(|&seat| self.runs[seat].ending().is_none());
        left.min_by_key(|&seat| (self.runs[seat].progress, self.runs[seat].slot))
    }
}

/// Moves the front on, so that it closes on the last rider as the round runs out. It buries one rider in a tick at
/// most, so there is always a winner.
pub(crate) fn advance(race: &mut Race) {
    let (Some(front), Some(last)) = (race.avalanche(), race.last_rider_left()) else { return };
    if let Some(ticks_left) = race.ticks_to_next_knockout() {
        let seconds_left = Fx::ratio(ticks_left as i32, TICK_RATE);
        let lead = (seconds_left * KNOCKOUT_CLOSING_SPEED).min(AVALANCHE_MAX_LEAD);
        let front = (front + KNOCKOUT_LEAST_SPEED / TICK_RATE).max(race.runs[last].progress - lead);
        avalanche::move_to(race, front);
        if race.runs[last].progress <= front {
            avalanche::bury(race, last);
        }
    }
    if let Some(winner) = race.last_rider_left().filter(|_| race.riders_left() == 1) {
        race.runs[winner].stop(Ending::Survived, race.tick);
    }
}

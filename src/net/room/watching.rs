//! Watching a race in which the local player has no seat: as a latecomer, as one who was not ready, or by choice.

use super::Room;
use crate::heat::Entry;
use crate::{Heat, RaceStart};

impl Room {
    /// Whether [`heat`](Self::heat) is a race under way in which the local player has no seat.
    pub fn is_watching(&self) -> bool {
        self.heat.as_ref().is_some_and(|heat| heat.seat().is_none() && !heat.has_ended(self.now))
    }

    /// Begins to watch a race, unless we are riding one, or are watching one that has more riders.
    pub(super) fn watch_race(&mut self, start: RaceStart) {
        let is_taken = |heat: &Heat| {
            let is_busier =
                self.is_watching() && self.riders_within_reach(heat.start()) >= self.riders_within_reach(&start);
            heat.start().id == start.id || self.is_racing() || is_busier
        };
        if self.heat.as_ref().is_some_and(is_taken) {
            return;
        }
        let Some(ground) = self.ground_for(&start) else { return };
        let entry = Entry::Watching { first_source: self.rng.roll() as usize };
        self.heat = Some(Heat::new(start, ground, entry, self.now));
    }

    fn riders_within_reach(&self, start: &RaceStart) -> usize {
        let entrants = start.entrants.iter().filter_map(|entrant| self.peers.get(&entrant.id));
        entrants.filter(|peer| peer.race_id == Some(start.id) && peer.is_responding(self.now)).count()
    }
}

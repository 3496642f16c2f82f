//! Holds a cup's next race for a rider who has just vanished, so that a reload does not cost them a round.

use super::Room;
use crate::{Member, Millis, PlayerId};

/// A page loads again well within this, and it is no long wait for somebody who has really gone.
const GRACE: Millis = 8000;

/// When each of the cup's riders was last in the room, for as long as they are waited for.
#[derive(Default)]
pub(super) struct ReloadGrace(Vec<Sighting>);

struct Sighting {
    player: PlayerId,
    time: Millis,
}

impl Room {
    /// Whether the next race is waiting for a rider who may be reloading.
    pub fn is_waiting_for_reload(&self) -> bool {
        self.reload_grace.0.iter().any(|sighting| sighting.time < self.now && self.admits(sighting.player))
    }

    /// Call it in every update.
    pub(super) fn note_riders(&mut self, members: &[Member]) {
        let is_mid_cup = self.cup().is_some_and(|progress| progress.rounds_ridden > 0 && !progress.is_over());
        let is_present = |player: PlayerId| members.iter().any(|member| member.id == player);
        let sightings = &mut self.reload_grace.0;
        sightings.retain(|sighting| is_mid_cup && self.now - sighting.time < GRACE && !is_present(sighting.player));
        let riders = members.iter().filter(|member| is_mid_cup && !member.presence.spectating && !member.presence.away);
        sightings.extend(riders.map(|member| Sighting { player: member.id, time: self.now }));
    }
}

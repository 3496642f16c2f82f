//! The end of a heat: voting for a final state, and knowing when no other can stand.

use super::racer::Racer;
use super::{Heat, Role};
use crate::wire::ResultVote;
use crate::{FAILURE_TIMEOUT, Millis, RoomNotice};
use powderline_sim::Race;

/// A finished race waits this long for its result to be confirmed before showing it as it is.
const CONFIRMATION_WAIT: Millis = 2 * FAILURE_TIMEOUT;

/// How a race ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Its final state.
    pub race: Race,
    /// False when players out of reach may have ridden to another result.
    pub confirmed: bool,
}

impl Heat {
    /// Whether the other riders have all that they need from us to finish.
    pub fn is_settled(&self) -> bool {
        let Some(racer) = self.racer() else { return self.seat().is_none() };
        let mut others = racer.membership.heartbeats(racer.membership.roster());
        is_confirmed(racer.result_vote) && others.all(|heartbeat| is_confirmed(heartbeat.result))
    }

    /// Whether the local player crossed the line while out of touch, and that finish has given way to the race that
    /// the others rode, in which a bot stood in.
    ///
    /// The two cannot be merged. Riders draft and jostle one another, so a run holds only in the race that it was
    /// ridden in, and a result must follow from one input log.
    pub fn was_overruled(&self) -> bool {
        let Some(racer) = self.racer() else { return false };
        let finish = self.confirmed().and_then(|race| race.runs()[racer.seat].finish());
        racer.lost_finish.is_some() && racer.lost_finish != finish
    }

    /// Whether there is an [`outcome`](Self::outcome).
    pub(crate) fn has_ended(&self, now: Millis) -> bool {
        self.final_state().is_some() && (self.is_result_confirmed() || now - self.unfinished_at >= CONFIRMATION_WAIT)
    }

    pub(crate) fn outcome(&self, now: Millis) -> Option<Outcome> {
        let race = self.final_state().filter(|_| self.has_ended(now))?;
        Some(Outcome { race: *race, confirmed: self.is_result_confirmed() })
    }

    pub(super) fn final_state(&self) -> Option<&Race> {
        self.confirmed().filter(|race| race.is_over())
    }

    fn is_result_confirmed(&self) -> bool {
        match &self.role {
            Role::Riding(racer) => is_confirmed(racer.result_vote),
            Role::Watching(spectator) => spectator.has_result(),
        }
    }
}

impl Racer {
    /// Votes for our `latest` state if it is final, and confirms it once most of a primary epoch has. Any later quorum
    /// then holds one of those voters, whose log outranks all others.
    pub fn vote_for_result(&mut self, latest: &Race) {
        if self.session.is_none() || !latest.is_over() {
            return;
        }
        let checksum = latest.checksum();
        let confirmation = ResultVote { checksum, confirmed: true };
        let everybody = self.membership.everybody();
        if self.membership.heartbeats(everybody).any(|heartbeat| heartbeat.result == Some(confirmation)) {
            self.cast(confirmation);
        }
        if self.membership.is_primary() && !self.membership.is_changing_view() {
            let others = self.membership.heartbeats_in_epoch().filter_map(|heartbeat| heartbeat.result);
            let votes = 1 + others.filter(|vote| vote.checksum == checksum).count() as u32;
            let has_majority = 2 * votes > self.membership.roster().count();
            self.cast(ResultVote { checksum, confirmed: has_majority || is_confirmed(self.result_vote) });
        }
    }

    /// Tells the player if they have been shown a finish of their own that `prevailing` does not have.
    pub fn report_lost_finish(&mut self, prevailing: &Race, notices: &mut Vec<RoomNotice>) {
        let Some([_, shown]) = self.shown() else { return };
        let run = &shown.runs()[self.seat];
        let own_finish = run.finish().filter(|_| !run.is_absent());
        if own_finish.is_some() && own_finish != prevailing.runs()[self.seat].finish() {
            self.lost_finish = own_finish;
            notices.push(RoomNotice::Overruled);
        }
    }

    fn cast(&mut self, vote: ResultVote) {
        self.result_vote = Some(vote);
        self.has_voted_for_result = true;
    }
}

fn is_confirmed(vote: Option<ResultVote>) -> bool {
    vote.is_some_and(|vote| vote.confirmed)
}

//! A heat's part in a view change: offering its state, and going on from the one that prevails.
//!
//! `membership` decides when there is a view change, and whose state prevails.

use super::input_history::InputHistory;
use super::{Heat, MAX_PREDICTED_TICKS};
use crate::blob_transfer::BlobTransfer;
use crate::rollback::RollbackSession;
use crate::seats::Seats;
use crate::wire::{NewEpoch, ResumePriority};
use crate::{Millis, RoomNotice};
use powderline_sim::{Input, MAX_RIDERS, RULES_ID, Race};

/// How often a new epoch is repeated to somebody who has not entered it.
const ANNOUNCEMENT_INTERVAL: Millis = 100;

/// A state from which the race could go on, and the inputs that led to it.
pub(super) struct Offer {
    pub race: Race,
    history: InputHistory,
}

/// An epoch that began from our offer, and when each seat was last sent it.
pub(super) struct Announcement {
    new_epoch: NewEpoch,
    sent_at: [Millis; MAX_RIDERS],
}

impl Heat {
    pub(super) fn vote_for_view_change(&mut self, blobs: &mut BlobTransfer) {
        if self.offer.is_none() {
            // The ground is built afresh, in case it is its cache of chunks that has gone bad.
            self.built_ground = self.setup.build_ground();
            if let Some(session) = &self.session {
                let log = session.confirmed_log();
                let history = self.history.append(log.input_log(), blobs);
                self.offer = Some(Offer { race: log.resimulate(self.ground()), history });
            }
        }
        self.membership.vote_for_view_change(self.rank_of_offer());
    }

    /// Ends the view change, if everybody has voted and ours is the best state.
    pub(super) fn begin_epoch_if_elected(&mut self, now: Millis, notices: &mut Vec<RoomNotice>) {
        let Some(offer) = &self.offer else { return };
        let Some(new_epoch) = self.membership.next_epoch(&offer.race, offer.history.newest, self.head()) else {
            return;
        };
        self.enter_epoch(&new_epoch, offer.race, now, notices);
        self.announcement = Some(Announcement { new_epoch, sent_at: [0; MAX_RIDERS] });
    }

    /// The epoch that we began, if `seat` has yet to enter it and has not just been sent it.
    pub(super) fn new_epoch_if_due(&mut self, seat: usize, now: Millis) -> Option<NewEpoch> {
        let head = self.head();
        let announcement = self.announcement.as_mut()?;
        if !self.membership.awaits_new_epoch(seat) || now - announcement.sent_at[seat] < ANNOUNCEMENT_INTERVAL {
            return None;
        }
        announcement.sent_at[seat] = now;
        Some(NewEpoch { head, ..announcement.new_epoch.clone() })
    }

    /// Goes on from `race`, which is the state in `new_epoch`.
    pub(super) fn enter_epoch(&mut self, new_epoch: &NewEpoch, race: Race, now: Millis, notices: &mut Vec<RoomNotice>) {
        if !race.is_over() {
            self.report_roster_change(new_epoch.roster, notices);
        }
        // Whoever was riding in the state that prevailed rides the same ticks again, so nobody is wound
        // back. For anybody else, the bot that stood in rides on up to the present.
        let own_inputs = self.own_inputs_since(race.tick()).filter(|_| new_epoch.parent_roster.has(self.seat));
        let bot_stood_in = own_inputs.is_none() || race.runs()[self.seat].is_absent();
        if bot_stood_in {
            self.report_lost_finish(&race, notices);
        }
        let ticks_behind = new_epoch.head.saturating_sub(race.tick()).min(MAX_PREDICTED_TICKS);
        let catch_up = own_inputs.unwrap_or_else(|| vec![Input::ABSENT; ticks_behind as usize]);

        self.membership.enter(new_epoch, &race, now);
        let everybody = self.membership.everybody();
        self.session = Some(RollbackSession::new(race, self.seat, new_epoch.roster, everybody));
        self.first_tick = race.tick();
        self.history = InputHistory { newest: new_epoch.history };
        self.own_inputs.clear();
        self.offer = None;
        self.announcement = None;
        self.kept_running |= new_epoch.roster.count() > 1;
        self.result_vote = self.result_vote.filter(|vote| vote.confirmed && vote.checksum == race.checksum());

        if !race.is_over() {
            for input in catch_up {
                self.push_input(input);
            }
        }
        self.advance();
    }

    /// Whether GGRS's checksums, or the peers' final states, differ with no view change yet under way to mend it.
    pub(super) fn has_new_desync(&self) -> bool {
        let Some(session) = &self.session else { return false };
        if self.membership.is_changing_view() {
            return false;
        }
        let results_differ = self.result_vote.is_some_and(|ours| {
            let mut theirs = self.membership.heartbeats_in_epoch().filter_map(|heartbeat| heartbeat.result);
            theirs.any(|vote| vote.checksum != ours.checksum)
        });
        session.is_desynced() || results_differ
    }

    pub(super) fn desync_report(&self) -> String {
        let log = self.session.as_ref().map(RollbackSession::confirmed_log);
        let details = log.map(|log| log.desync_report(self.ground())).unwrap_or_default();
        format!("rules: {RULES_ID}\nsettings: {:?}\nseat: {}\n{details}", self.start.settings, self.seat)
    }

    fn rank_of_offer(&self) -> Option<ResumePriority> {
        let offer = self.offer.as_ref()?;
        let epoch = self.membership.epoch()?;
        Some(ResumePriority {
            voted_for_result: self.has_voted_for_result,
            last_primary: self.membership.last_primary(),
            kept_running: self.kept_running,
            roster_size: epoch.roster.count(),
            kept_server: epoch.kept_server,
            seniority: epoch.roster.seniority(),
            tick: offer.race.tick(),
        })
    }

    /// Our inputs from `tick` up to the head, if we still have them all.
    fn own_inputs_since(&self, tick: u32) -> Option<Vec<Input>> {
        let count = self.head().checked_sub(tick)? as usize;
        let first = self.own_inputs.len().checked_sub(count)?;
        Some(self.own_inputs.range(first..).copied().collect())
    }

    fn report_roster_change(&self, roster: Seats, notices: &mut Vec<RoomNotice>) {
        let Some(old) = self.membership.epoch() else { return };
        let name = |seat: usize| self.start.entrants[seat].profile.name.clone();
        notices.extend((old.roster - roster).iter().map(name).map(RoomNotice::Dropped));
        notices.extend((roster - old.roster).iter().map(name).map(RoomNotice::Returned));
    }
}

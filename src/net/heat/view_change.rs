//! A racer's part in a view change: offering their log, and going on from the one that prevails.
//!
//! `membership` decides when there is a view change and whose log prevails, and `audit` whether to believe it.

use super::RaceRecord;
use super::audit::{Forgery, REWRITE_LIMIT_TICKS};
use super::racer::Racer;
use crate::log::{ConfirmedLog, LogFetch};
use crate::rollback::{InputStreams, MAX_PREDICTED_TICKS, RollbackSession};
use crate::seats::Seats;
use crate::wire::{LogExcerpt, LogRequest, NewEpoch, ResumePriority};
use crate::{Millis, RoomNotice};
use powderline_sim::{Input, RULES_ID};

/// Another's new epoch, while its log is fetched and simulated beside our own.
pub(super) struct Adoption {
    /// Whose it is.
    seat: usize,
    new_epoch: NewEpoch,
    log: ConfirmedLog,
    fetch: LogFetch,
}

impl Racer {
    pub fn vote_for_view_change(&mut self, record: &mut RaceRecord) {
        if let Some(session) = self.session.as_ref().filter(|_| !self.membership.is_changing_view()) {
            // The ground is built afresh, in case it is its cache of chunks that has gone bad.
            record.built_ground = record.setup.build_ground();
            record.log.resimulate_after(session.agreed_tick(), record.built_ground.ground());
        }
        self.adoption = None;
        self.membership.vote_for_view_change(self.rank_of(&record.log), record.log.inputs().end());
    }

    /// Ends the view change, if everybody has voted and ours is the best log.
    pub fn begin_epoch_if_elected(&mut self, record: &mut RaceRecord, now: Millis, notices: &mut Vec<RoomNotice>) {
        let Some(session) = &self.session else { return };
        let Some(new_epoch) = self.membership.next_epoch(&record.log, session.head()) else { return };
        self.enter_epoch(record, &new_epoch, None, now, notices);
        self.announcement = Some(new_epoch);
    }

    /// The epoch that we began, if `seat` has yet to enter it. Nearly always, the one excerpt is all that they lack.
    pub fn new_epoch_for(&self, log: &ConfirmedLog, seat: usize) -> Option<(NewEpoch, Option<LogExcerpt>)> {
        let new_epoch = NewEpoch { head: self.session.as_ref()?.head(), ..self.announcement? };
        let their_end = self.membership.vote_awaiting_new_epoch(seat)?.log_end;
        let lacks_only_the_end = their_end.tick < new_epoch.log_end.tick && log.inputs().holds(their_end);
        let excerpt = lacks_only_the_end.then(|| log.inputs().excerpt(their_end.tick, new_epoch.log_end.tick));
        Some((new_epoch, excerpt))
    }

    /// Begins to check an epoch that `seat` has announced, if it answers our vote.
    pub fn consider_epoch(&mut self, log: &ConfirmedLog, seat: usize, mut new_epoch: NewEpoch) {
        if !self.membership.accepts(&new_epoch) || !new_epoch.roster.has(seat) {
            return;
        }
        // Whatever its announcer says, they may not take back inputs that they have already given.
        new_epoch.continuing = new_epoch.continuing | Seats::only(seat);
        match &mut self.adoption {
            Some(adoption) if adoption.seat == seat => adoption.new_epoch = new_epoch,
            _ => self.adoption = Some(Adoption { seat, new_epoch, log: log.clone(), fetch: LogFetch::default() }),
        }
    }

    pub fn is_adopting(&self) -> bool {
        self.adoption.is_some()
    }

    pub fn receive_excerpt(&mut self, seat: usize, excerpt: &LogExcerpt) {
        if let Some(adoption) = self.adoption.as_mut().filter(|adoption| adoption.seat == seat && adoption.lacks_log())
        {
            adoption.fetch.receive(excerpt, &mut adoption.log);
        }
    }

    pub fn log_request_if_due(&mut self, ping: impl Fn(usize) -> Millis, now: Millis) -> Option<(usize, LogRequest)> {
        let adoption = self.adoption.as_mut().filter(|adoption| adoption.lacks_log())?;
        Some((adoption.seat, adoption.fetch.request_if_due(&adoption.log, ping(adoption.seat), now)?))
    }

    /// Once the announced epoch's log has come and been simulated, enters that epoch or refuses its announcer.
    pub fn adopt_epoch_if_checked(&mut self, record: &mut RaceRecord, now: Millis, notices: &mut Vec<RoomNotice>) {
        let Some(adoption) = self.adoption.as_mut().filter(|adoption| !adoption.lacks_log()) else { return };
        adoption.log.truncate(adoption.new_epoch.log_end.tick);
        adoption.log.catch_up(record.ground());
        if adoption.log.backlog() > 0 {
            return;
        }
        let is_from_our_epoch = adoption.new_epoch.parent_id == self.membership.epoch_id();
        let has_stayed =
            if is_from_our_epoch { Some(true) } else { self.membership.majority_has_stayed(&adoption.new_epoch) };
        let Some(majority_has_stayed) = has_stayed else { return };
        let Some(Adoption { seat, new_epoch, log, .. }) = self.adoption.take() else { return };
        match self.audit(&record.log, &log, &new_epoch, majority_has_stayed) {
            Ok(()) => self.enter_epoch(record, &new_epoch, Some(log), now, notices),
            Err(forgery) => {
                self.membership.refuse(seat, now);
                let victim = match forgery {
                    Forgery::Inputs { seat } => Some(record.name(seat)),
                    Forgery::State | Forgery::Past => None,
                };
                notices.push(RoomNotice::Forgery { by: record.name(seat), victim });
            }
        }
    }

    /// Whether checksums of confirmed or of final states differ, with no view change yet under way to mend it.
    pub fn has_new_desync(&self) -> bool {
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

    /// What a developer needs to replay a desync: the agreed state, the inputs since, and our checksums.
    pub fn desync_report(&self, record: &RaceRecord) -> String {
        let mut text = format!("rules: {RULES_ID}\nsettings: {:?}\nseat: {}\n", record.start.settings, self.seat);
        let Some(session) = &self.session else { return text };
        let log = &record.log;
        let end = log.latest().tick();
        let agreed = log.state_at(session.agreed_tick().min(end), record.ground());
        let mut resimulated = log.clone();
        resimulated.resimulate_after(agreed.tick(), record.ground());
        let is_faulty = resimulated.latest() != log.latest();
        text += &format!("agreed tick: {}\n", agreed.tick());
        text += &format!("this game's state differs from a re-simulation: {is_faulty}\n");
        for checksum in session.checksums() {
            text += &format!("checksum at tick {}: {:08x}\n", session.first_tick() + checksum.frame, checksum.value);
        }
        let inputs: Vec<_> = (agreed.tick()..end).map(|tick| log.inputs().at(tick)).collect();
        let inputs = postcard::to_allocvec(&inputs).expect("inputs are plain data");
        text += &format!("agreed snapshot: {:?}\n", agreed.snapshot());
        text + &format!("inputs since (postcard): {inputs:?}\n")
    }

    /// See [`Heat::forge`](super::Heat::forge).
    #[cfg(feature = "test-support")]
    pub fn forge(
        &mut self,
        record: &mut RaceRecord,
        change_inputs: impl Fn(u32, &mut powderline_sim::Inputs),
        change_state: impl FnOnce(&mut powderline_sim::Race),
    ) {
        self.vote_for_view_change(record);
        let true_inputs = record.log.inputs().clone();
        record.log.truncate(0);
        let mut race = *record.log.latest();
        for tick in 0..true_inputs.ticks() {
            let mut inputs = true_inputs.at(tick);
            change_inputs(tick, &mut inputs);
            powderline_sim::step(&mut race, record.ground(), &inputs);
            record.log.push(&inputs, &race);
        }
        record.log.falsify(change_state);
        self.has_voted_for_result = true;
        self.vote_for_view_change(record);
    }

    /// Goes on from the end of `adopted_log`, or else of our own.
    fn enter_epoch(
        &mut self,
        record: &mut RaceRecord,
        new_epoch: &NewEpoch,
        adopted_log: Option<ConfirmedLog>,
        now: Millis,
        notices: &mut Vec<RoomNotice>,
    ) {
        let replayed = self.own_inputs_to_replay(&record.log, new_epoch);
        if let Some(log) = adopted_log {
            record.log = log;
        }
        let race = record.log.latest();
        if !race.is_over() {
            self.report_roster_change(record, new_epoch.roster, notices);
        }
        if replayed.is_none() || race.runs()[self.seat].is_absent() {
            self.report_lost_finish(race, notices);
        }
        // Whoever was riding in the log that prevailed rides the same ticks again, so nobody is wound
        // back. For anybody else, the bot that stood in rides on up to the present.
        let ticks_behind = new_epoch.head.saturating_sub(race.tick()).min(MAX_PREDICTED_TICKS);
        let catch_up = replayed.unwrap_or_else(|| vec![Input::ABSENT; ticks_behind as usize]);
        let last_held = record.log.inputs().before(race.tick());
        let mut streams = InputStreams::new(self.seat, new_epoch.roster, record.everybody(), last_held);
        if !race.is_over() {
            streams.extend(self.seat, &catch_up);
            self.carry_inputs_over(new_epoch, &mut streams);
        }

        self.own_inputs.end_epoch(self.session.as_ref(), race.tick());
        self.session = Some(RollbackSession::new(race, streams));
        self.membership.enter(new_epoch, now);
        self.settled_tick = self.settled_tick.min(race.tick());
        self.announcement = None;
        self.adoption = None;
        self.kept_running |= new_epoch.roster.count() > 1;
        self.result_vote = self.result_vote.filter(|vote| vote.confirmed && vote.checksum == race.checksum());
        self.advance(record);
    }

    /// Our inputs from the start of `new_epoch` up to our head, if we were riding in its log.
    fn own_inputs_to_replay(&self, own_log: &ConfirmedLog, new_epoch: &NewEpoch) -> Option<Vec<Input>> {
        let ticks = new_epoch.log_end.tick..self.session.as_ref()?.head();
        let is_within_reach = ticks.end.checked_sub(ticks.start)? <= REWRITE_LIMIT_TICKS;
        let is_continuing = new_epoch.parent_id == self.membership.epoch_id();
        let was_riding = is_continuing || (new_epoch.parent_roster.has(self.seat) && is_within_reach);
        if !was_riding {
            return None;
        }
        ticks.map(|tick| self.witnessed_input(own_log, self.seat, tick)).collect()
    }

    /// Those who come with us from one epoch will replay what they gave in it, so we need not wait to hear it again.
    fn carry_inputs_over(&self, new_epoch: &NewEpoch, streams: &mut InputStreams) {
        let Some(session) = self.session.as_ref().filter(|_| new_epoch.parent_id == self.membership.epoch_id()) else {
            return;
        };
        let first_frame = (new_epoch.log_end.tick - session.first_tick()) as usize;
        for seat in (new_epoch.continuing & streams.others()).iter() {
            streams.extend(seat, session.streams().of(seat).get(first_frame..).unwrap_or_default());
        }
    }

    fn rank_of(&self, log: &ConfirmedLog) -> Option<ResumePriority> {
        let epoch = self.membership.epoch()?;
        Some(ResumePriority {
            voted_for_result: self.has_voted_for_result,
            last_primary: self.membership.last_primary(),
            kept_running: self.kept_running,
            is_primary: self.membership.is_primary(),
            roster_size: epoch.roster.count(),
            kept_server: epoch.kept_server,
            seniority: epoch.roster.seniority(),
            tick: log.latest().tick(),
        })
    }

    fn report_roster_change(&self, record: &RaceRecord, roster: Seats, notices: &mut Vec<RoomNotice>) {
        let Some(old) = self.membership.epoch() else { return };
        let dropped = old.roster - roster - self.membership.refused();
        notices.extend(dropped.iter().map(|seat| RoomNotice::Dropped(record.name(seat))));
        notices.extend((roster - old.roster).iter().map(|seat| RoomNotice::Returned(record.name(seat))));
    }
}

impl Adoption {
    fn lacks_log(&self) -> bool {
        !self.log.inputs().holds(self.new_epoch.log_end)
    }
}

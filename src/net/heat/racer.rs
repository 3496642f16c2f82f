//! A race from one seat: a chain of epochs, each a rollback session for one roster.
//!
//! This file rides the race. `view_change` goes from one epoch to the next, and `result` ends the last.

use super::RaceRecord;
use super::audit::OwnInputs;
use super::membership::{Membership, ServerStatus};
use super::view_change::Adoption;
use crate::log::ConfirmedLog;
use crate::rollback::{InputStreams, MAX_PREDICTED_TICKS, NORMAL_PACE, RollbackSession};
use crate::wire::{Heartbeat, NewEpoch, RaceMessage, ResultVote};
use crate::{FAILURE_TIMEOUT, Millis, RoomNotice};
use powderline_sim::{Fx, Input, Inputs, MAX_RIDERS, Race};

/// A rider within this distance on each axis hears of a change of input at once. Further off, corrections look small.
const NEAR_METRES: Fx = Fx::int(35);
/// Spectators are given guesses for ticks that are still not confirmed after this many more, so that a rider who
/// vanishes does not stop their picture.
const OVERDUE_TICKS: u32 = 45;
/// With this many ticks unconfirmed, a hold is two seconds away.
const URGENT_PREDICTED_TICKS: u32 = MAX_PREDICTED_TICKS - 120;

pub(super) struct Racer {
    pub seat: usize,
    pub membership: Membership,
    /// The present epoch's session; `None` while rejoining.
    pub session: Option<RollbackSession>,
    pub shown: [Race; 2],
    pub own_inputs: OwnInputs,
    /// How far the log was confirmed when we were last in a primary epoch.
    pub settled_tick: u32,

    /// The present epoch, if it began from our log.
    pub announcement: Option<NewEpoch>,
    /// Another's epoch that answers our vote, until its log has come and been checked.
    pub adoption: Option<Adoption>,
    /// False from a freeze until we ride with somebody again.
    pub kept_running: bool,

    pub result_vote: Option<ResultVote>,
    pub has_voted_for_result: bool,
    /// A finishing time of the local player's that was lost with their side of a split.
    pub lost_finish: Option<Fx>,

    pub stalled_ticks: u32,
    pub desyncs: u32,
    began_at: Millis,
    news: News,
}

/// When what we tell the others last changed.
#[derive(Default)]
struct News {
    input: Input,
    is_input_new: bool,
    input_at: Millis,
    heartbeat: Heartbeat,
    heartbeat_at: Millis,
}

impl Racer {
    pub fn at_start(record: &RaceRecord, seat: usize, now: Millis) -> Self {
        let everybody = record.everybody();
        let streams = InputStreams::new(seat, everybody, everybody, [Input::NONE; MAX_RIDERS]);
        let membership = Membership::at_start(record.start.id, seat, everybody, now);
        let session = Some(RollbackSession::new(record.log.latest(), streams));
        Self { session, own_inputs: OwnInputs::from_the_start(), ..Self::new(record, seat, membership, now) }
    }

    /// `vote_id` must be unlikely to match one from before the reload.
    pub fn rejoining(record: &RaceRecord, seat: usize, vote_id: u16, now: Millis) -> Self {
        Self::new(record, seat, Membership::rejoining(seat, record.everybody(), vote_id), now)
    }

    fn new(record: &RaceRecord, seat: usize, membership: Membership, now: Millis) -> Self {
        Self {
            seat,
            membership,
            session: None,
            shown: [*record.log.latest(); 2],
            own_inputs: OwnInputs::default(),
            settled_tick: 0,
            announcement: None,
            adoption: None,
            kept_running: true,
            result_vote: None,
            has_voted_for_result: false,
            lost_finish: None,
            stalled_ticks: 0,
            desyncs: 0,
            began_at: now,
            news: News::default(),
        }
    }

    pub fn shown(&self) -> Option<&[Race; 2]> {
        self.session.is_some().then_some(&self.shown)
    }

    pub fn pace(&self) -> u32 {
        self.session.as_ref().map_or(NORMAL_PACE as u32, RollbackSession::pace)
    }

    pub fn heartbeat(&self) -> Heartbeat {
        self.membership.heartbeat(self.result_vote)
    }

    /// Whether we came to rejoin, and nobody is left to let us in.
    pub fn cannot_rejoin(&self, now: Millis) -> bool {
        self.session.is_none() && !self.membership.hears_a_rider() && now - self.began_at > FAILURE_TIMEOUT
    }

    /// Rides one tick, unless the others are too far behind.
    pub fn tick(&mut self, record: &mut RaceRecord, input: Input) {
        let confirmed = record.log.latest();
        let Some(session) = self.session.as_mut().filter(|_| !confirmed.is_over()) else { return };
        if session.head() - confirmed.tick() < MAX_PREDICTED_TICKS {
            session.push_input(input);
            self.news.is_input_new |= input != self.news.input;
            self.news.input = input;
        } else {
            self.stalled_ticks += 1;
        }
        self.advance(record);
    }

    /// Takes a message from the player in `seat`, and says whether it could be honest.
    pub fn receive(
        &mut self,
        record: &RaceRecord,
        seat: usize,
        message: &RaceMessage,
        ping: Option<Millis>,
        now: Millis,
    ) -> bool {
        let Some(heartbeat) = message.heartbeat.filter(|_| !self.membership.refused().has(seat)) else { return true };
        self.membership.receive(seat, heartbeat, now);
        if let Some(new_epoch) = message.new_epoch {
            self.consider_epoch(&record.log, seat, new_epoch);
        }
        let is_in_our_epoch = heartbeat.epoch_id == self.membership.epoch_id() && self.membership.roster().has(seat);
        match (&mut self.session, &message.inputs) {
            (Some(session), Some(inputs)) if is_in_our_epoch => session.receive(seat, inputs, ping),
            _ => true,
        }
    }

    /// Keeps up with who is in the race, and with whether it has ended.
    pub fn update(
        &mut self,
        record: &mut RaceRecord,
        server: ServerStatus,
        now: Millis,
        notices: &mut Vec<RoomNotice>,
    ) {
        self.adopt_epoch_if_checked(record, now, notices);
        let is_desynced = self.has_new_desync();
        if is_desynced {
            self.desyncs += 1;
            notices.push(RoomNotice::Desync(self.desync_report(record)));
        }
        if self.shown[1].tick() >= record.log.latest().tick() + URGENT_PREDICTED_TICKS {
            self.membership.hurry(now);
        }
        let needs_view_change = self.membership.update(server, now);
        if needs_view_change || is_desynced {
            self.vote_for_view_change(record);
        }
        self.begin_epoch_if_elected(record, now, notices);
        if self.membership.is_primary() {
            self.settled_tick = record.log.latest().tick();
        }
        self.vote_for_result(record.log.latest());
        if let Some(session) = &mut self.session {
            session.compare_clocks();
        }
        self.note_news(now);
    }

    /// When there was last something that the player in `seat` should hear at once.
    pub fn news_at(&self, seat: usize) -> Millis {
        let race = &self.shown[1];
        let has_ended = |seat: usize| race.runs()[seat].ending().is_some();
        let apart = race.riders()[seat].position - race.riders()[self.seat].position;
        let is_near = [apart.x, apart.y, apart.z].iter().all(|metres| metres.abs() < NEAR_METRES);
        // One whose run has ended may be following us with their camera.
        let sees_us = is_near || has_ended(seat);
        if sees_us && !has_ended(self.seat) && self.membership.roster().has(seat) {
            self.news.input_at.max(self.news.heartbeat_at)
        } else {
            self.news.heartbeat_at
        }
    }

    /// Guesses at the ticks after the end of `log` that should have been confirmed by now; `None` while rejoining.
    pub fn overdue_inputs(&self, log: &ConfirmedLog) -> Option<impl Iterator<Item = Inputs> + use<'_>> {
        let session = self.session.as_ref()?;
        let until = if log.latest().is_over() { 0 } else { session.head().saturating_sub(OVERDUE_TICKS) };
        Some((log.inputs().ticks()..until).map(|tick| session.streams().best_guess(tick - session.first_tick())))
    }

    /// Brings the session up to our latest input. A view change vote is a promise to confirm nothing more.
    pub fn advance(&mut self, record: &mut RaceRecord) {
        let Some(session) = &mut self.session else { return };
        let ground = record.built_ground.ground();
        session.advance(ground, Some(&mut record.log).filter(|_| !self.membership.is_changing_view()));
        self.shown = session.newest_states(ground);
    }

    fn note_news(&mut self, now: Millis) {
        if std::mem::take(&mut self.news.is_input_new) {
            self.news.input_at = now;
        }
        let heartbeat = self.heartbeat();
        if heartbeat != self.news.heartbeat {
            self.news.heartbeat = heartbeat;
            self.news.heartbeat_at = now;
        }
    }
}

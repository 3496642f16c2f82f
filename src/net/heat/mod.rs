//! One online race from one seat: a chain of epochs, each a rollback session for one roster.
//!
//! This file rides the race. `view_change` goes from one epoch to the next, and `result` ends the last.

mod input_history;
mod membership;
mod quorum;
mod result;
mod view_change;

pub(crate) use membership::ServerStatus;
pub use result::Outcome;

use crate::blob_transfer::BlobTransfer;
use crate::rollback::{PREDICTION_WINDOW, RollbackSession};
use crate::seats::Seats;
use crate::wire::{RaceMessage, ResultVote};
use crate::{FAILURE_TIMEOUT, Millis, RaceStart, RoomNotice};
use input_history::InputHistory;
use membership::Membership;
use powderline_sim::replay::InputLog;
use powderline_sim::{BuiltGround, Fx, Ground, GroundSpec, Input, Race, RaceSetup};
use std::collections::VecDeque;
use view_change::{Announcement, Offer};

/// The local rider may get this many ticks past the last confirmed one. Beyond GGRS's window we predict
/// by ourselves, which carries a race over a view change without a stall.
const MAX_PREDICTED_TICKS: u32 = 75;
/// Our own inputs are kept for this many ticks, to be replayed into the next epoch.
const OWN_INPUT_TICKS: usize = 2 * MAX_PREDICTED_TICKS as usize;

const _: () = assert!(MAX_PREDICTED_TICKS > PREDICTION_WINDOW);

/// The clock's usual speed. This and the corrections to it are in thousandths.
const NORMAL_PACE: i32 = 1000;
const CORRECTION_PER_FRAME: i32 = 10;
const GENTLE_CORRECTION: i32 = 40;
/// For a peer that is more than [`FAR_OUT_FRAMES`] from the others.
const FIRM_CORRECTION: i32 = 100;
const FAR_OUT_FRAMES: i32 = 15;
/// A lead this small is only the phase of two clocks.
const TOLERATED_FRAMES: i32 = 1;

/// A race between peers.
pub struct Heat {
    start: RaceStart,
    seat: usize,
    setup: RaceSetup,
    built_ground: BuiltGround,
    membership: Membership,

    /// The present epoch's session; `None` while rejoining.
    session: Option<RollbackSession>,
    /// The tick at which it began, and the inputs before that tick.
    first_tick: u32,
    history: InputHistory,
    /// Our latest inputs, up to the session's head.
    own_inputs: VecDeque<Input>,
    shown: [Race; 2],

    /// The state that we offer, for as long as our view change vote stands.
    offer: Option<Offer>,
    /// The present epoch, if it began from our offer.
    announcement: Option<Announcement>,
    /// False from a freeze until we ride with somebody again.
    kept_running: bool,

    result_vote: Option<ResultVote>,
    has_voted_for_result: bool,
    /// When the confirmed state was first seen to be over, or else when the heat began.
    waiting_since: Millis,
    /// A finishing time of the local player's that was lost with their side of a split.
    lost_finish: Option<Fx>,

    stalled_ticks: u32,
    desyncs: u32,
}

/// How the local player comes into a race.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    AtStart,
    /// The race is under way, and its state must come from the others.
    Rejoining {
        /// Random, so that it is unlikely to match a vote from before the reload.
        vote_id: u16,
    },
}

impl Heat {
    pub(crate) fn new(start: RaceStart, ground: GroundSpec, seat: usize, entry: Entry, now: Millis) -> Self {
        let profiles = start.entrants.iter().map(|entrant| &entrant.profile);
        let setup = start.settings.race_setup(ground, profiles, seat);
        let built_ground = setup.build_ground();
        let race = setup.start(&built_ground);
        let everybody = Seats::first(start.entrants.len());
        let membership = match entry {
            Entry::AtStart => Membership::at_start(start.id, seat, everybody, now),
            Entry::Rejoining { vote_id } => Membership::rejoining(seat, everybody, vote_id),
        };
        let session = membership.epoch().map(|epoch| RollbackSession::new(race, seat, epoch.roster, everybody));
        Self {
            start,
            seat,
            setup,
            built_ground,
            membership,
            session,
            first_tick: 0,
            history: InputHistory::default(),
            own_inputs: VecDeque::new(),
            shown: [race; 2],
            offer: None,
            announcement: None,
            kept_running: true,
            result_vote: None,
            has_voted_for_result: false,
            waiting_since: now,
            lost_finish: None,
            stalled_ticks: 0,
            desyncs: 0,
        }
    }

    /// Who is racing, and on what.
    pub fn start(&self) -> &RaceStart {
        &self.start
    }

    /// Everybody in it, bots too.
    pub fn setup(&self) -> &RaceSetup {
        &self.setup
    }

    /// What it is ridden on.
    pub fn ground(&self) -> &dyn Ground {
        self.built_ground.ground()
    }

    /// The local player's seat.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The previous and the present tick, as best we know them; `None` while rejoining.
    pub fn shown(&self) -> Option<&[Race; 2]> {
        self.session.is_some().then_some(&self.shown)
    }

    /// The last state that no rollback can change. A split that heals still may: see [`Outcome::confirmed`].
    pub fn confirmed(&self) -> Option<&Race> {
        match &self.offer {
            Some(offer) => Some(&offer.race),
            None => self.session.as_ref().map(|session| session.confirmed_log().latest()),
        }
    }

    /// Ticks in which the local rider had to wait for the others.
    pub fn stalled_ticks(&self) -> u32 {
        self.stalled_ticks
    }

    /// How often the peers have been found to disagree.
    pub fn desyncs(&self) -> u32 {
        self.desyncs
    }

    /// How many ticks of what is shown are guesses.
    pub fn predicted_ticks(&self) -> u32 {
        self.confirmed().map_or(0, |race| self.shown[1].tick().saturating_sub(race.tick()))
    }

    /// The speed at which to run the clock, in thousandths. A peer that is ahead slows, and one that is
    /// behind all the others hurries, so that everybody predicts equally far.
    pub fn pace(&self) -> u32 {
        let ahead = self.session.as_ref().map_or(0, RollbackSession::frames_ahead);
        let excess = (ahead.abs() - TOLERATED_FRAMES).max(0);
        let limit = if ahead.abs() > FAR_OUT_FRAMES { FIRM_CORRECTION } else { GENTLE_CORRECTION };
        let correction = (excess * CORRECTION_PER_FRAME).min(limit);
        (NORMAL_PACE - correction * ahead.signum()) as u32
    }

    /// Changes this peer's present state behind the others' backs, to test that it is noticed.
    #[cfg(feature = "test-support")]
    pub fn corrupt(&mut self, change: impl FnOnce(&mut Race)) {
        if let Some(session) = &mut self.session {
            session.corrupt(change);
        }
    }

    /// The hash of the next blob that the replay needs.
    pub(crate) fn missing_history(&self, blobs: &BlobTransfer) -> Option<u64> {
        self.history.first_missing(blobs)
    }

    /// Every confirmed input from tick 0, once those that were ridden without us have been fetched.
    pub(crate) fn input_log(&self, blobs: &BlobTransfer) -> Option<InputLog> {
        self.history.followed_by(self.session.as_ref()?.confirmed_log().input_log(), blobs)
    }

    /// Whether we came to rejoin, and nobody is left to let us in.
    pub(crate) fn cannot_be_rejoined(&self, now: Millis) -> bool {
        self.session.is_none() && !self.membership.hears_a_rider() && now - self.waiting_since > FAILURE_TIMEOUT
    }

    /// This game has been frozen for long enough that the others have ridden on.
    pub(crate) fn note_freeze(&mut self) {
        self.kept_running = false;
    }

    /// Rides one tick, unless the others are too far behind.
    pub(crate) fn tick(&mut self, input: Input) {
        let Some(confirmed) = self.confirmed().filter(|race| !race.is_over()) else { return };
        if self.head() - confirmed.tick() < MAX_PREDICTED_TICKS {
            self.push_input(input);
        } else {
            self.stalled_ticks += 1;
        }
        self.advance();
    }

    /// Takes a message from the player in `seat`, and says whether it could be honest.
    pub(crate) fn receive(
        &mut self,
        seat: usize,
        message: &RaceMessage,
        now: Millis,
        notices: &mut Vec<RoomNotice>,
    ) -> bool {
        self.membership.receive(seat, message.heartbeat, now);
        if let Some(new_epoch) = &message.new_epoch
            && self.membership.accepts(new_epoch)
        {
            let Some(race) = self.shown[1].restore(&new_epoch.snapshot, self.ground()) else { return false };
            self.enter_epoch(new_epoch, race, now, notices);
        }
        let epoch = self.membership.epoch();
        let is_in_our_epoch = epoch.is_some_and(|ours| ours.id == message.heartbeat.epoch_id && ours.roster.has(seat));
        match (&mut self.session, &message.inputs) {
            (Some(session), Some(inputs)) if is_in_our_epoch => session.receive(seat, inputs),
            _ => true,
        }
    }

    /// Keeps up with who is in the race, and with whether it has ended.
    pub(crate) fn update(
        &mut self,
        server: ServerStatus,
        now: Millis,
        blobs: &mut BlobTransfer,
        notices: &mut Vec<RoomNotice>,
    ) {
        let is_desynced = self.has_new_desync();
        if is_desynced {
            self.desyncs += 1;
            notices.push(RoomNotice::Desync(self.desync_report()));
        }
        let needs_view_change = self.membership.update(server, now);
        if needs_view_change || is_desynced {
            self.vote_for_view_change(blobs);
        }
        self.begin_epoch_if_elected(now, notices);
        if self.confirmed().is_some_and(|race| !race.is_over()) {
            self.waiting_since = now;
        }
        self.vote_for_result();
    }

    /// Whether `seat` should be sent a packet at once.
    pub(crate) fn has_new_input_for(&self, seat: usize) -> bool {
        self.session.as_ref().is_some_and(|session| session.has_new_input_for(seat))
    }

    pub(crate) fn message_for(&mut self, seat: usize, now: Millis) -> RaceMessage {
        let is_in_roster = self.membership.roster().has(seat);
        RaceMessage {
            race_id: self.start.id,
            heartbeat: self.membership.heartbeat(self.result_vote),
            inputs: self.session.as_ref().filter(|_| is_in_roster).map(|session| session.inputs_for(seat)),
            new_epoch: self.new_epoch_if_due(seat, now),
        }
    }

    /// The tick up to which we have given inputs.
    fn head(&self) -> u32 {
        self.first_tick + self.session.as_ref().map_or(0, RollbackSession::head)
    }

    fn push_input(&mut self, input: Input) {
        if self.own_inputs.len() == OWN_INPUT_TICKS {
            self.own_inputs.pop_front();
        }
        self.own_inputs.push_back(input);
        if let Some(session) = &mut self.session {
            session.push_input(input);
        }
    }

    fn advance(&mut self) {
        if let Some(session) = &mut self.session {
            session.advance(self.built_ground.ground());
            self.shown = session.newest_states(self.built_ground.ground());
        }
    }
}

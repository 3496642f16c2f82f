//! One epoch's GGRS session: prediction, rollback and confirmation for a fixed roster.
//!
//! A frame, as GGRS says, is a tick counted from the start of the epoch.

mod confirmed_log;
mod ggrs_bridge;

use crate::seats::Seats;
use crate::wire::InputBatch;
use confirmed_log::{CHECKSUM_INTERVAL, ConfirmedLog};
use ggrs::{DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use ggrs_bridge::GgrsBridge;
use powderline_sim::{Ground, Input, Inputs, MAX_RIDERS, Race, step};
use std::collections::VecDeque;
use std::time::Duration;

/// GGRS predicts this many frames: enough for a 500 ms round trip with heavy loss.
pub(crate) const PREDICTION_WINDOW: u32 = 45;
/// Frame advantage is kept in this many parts of a frame.
const ADVANTAGE_SCALE: i32 = 16;
/// Each new measure of it counts for one part in this many.
const ADVANTAGE_SMOOTHING: i32 = 8;
/// No greater lead than this many frames is reported.
const MAX_LEAD: i64 = 1000;

pub(crate) struct RollbackSession {
    ggrs: P2PSession<GgrsConfig>,
    bridge: GgrsBridge,
    seat: usize,
    roster: Seats,
    /// The inputs of the seats outside the roster.
    bot_inputs: Inputs,
    /// The state at GGRS's present frame, and the state one frame before that.
    race: Race,
    previous: Race,
    /// Each frame past the last confirmed one.
    predicted: VecDeque<PredictedFrame>,
    /// Our inputs that GGRS has had no room for yet.
    backlog: VecDeque<Input>,
    remotes: [RemoteProgress; MAX_RIDERS],
    confirmed_log: ConfirmedLog,
    is_desynced: bool,
}

/// The game, as GGRS sees it. An address is a seat.
#[derive(Debug)]
pub struct GgrsConfig;

impl ggrs::Config for GgrsConfig {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Race;
    type Address = usize;
}

struct PredictedFrame {
    inputs: Inputs,
    /// The state that they led to.
    race: Race,
}

/// How far another member of the roster has come.
#[derive(Clone, Copy, Default)]
struct RemoteProgress {
    /// The last frame whose checksum they agreed with.
    agreed: u32,
    head: u32,
    /// How far we are ahead of them, smoothed, in [`ADVANTAGE_SCALE`]ths of a frame.
    advantage: i32,
}

impl RollbackSession {
    /// Begins at `race`. Those of the `entrants` who are outside `roster` are absent.
    pub fn new(race: Race, seat: usize, roster: Seats, entrants: Seats) -> Self {
        let bridge = GgrsBridge::new(roster.count() as usize);
        let mut ggrs = start_ggrs(seat, roster, bridge.clone()).expect("the settings are valid for any roster");
        while ggrs.current_state() != SessionState::Running {
            ggrs.poll_remote_clients();
        }
        Self {
            ggrs,
            bridge,
            seat,
            roster,
            bot_inputs: std::array::from_fn(|seat| if entrants.has(seat) { Input::ABSENT } else { Input::AUTOPILOT }),
            race,
            previous: race,
            predicted: VecDeque::new(),
            backlog: VecDeque::new(),
            remotes: Default::default(),
            confirmed_log: ConfirmedLog::new(race),
            is_desynced: false,
        }
    }

    pub fn confirmed_log(&self) -> &ConfirmedLog {
        &self.confirmed_log
    }

    /// Whether somebody's checksum of a confirmed frame has differed from ours.
    pub fn is_desynced(&self) -> bool {
        self.is_desynced
    }

    /// How many of our inputs this epoch has been given.
    pub fn head(&self) -> u32 {
        self.ggrs.current_frame() as u32 + self.backlog.len() as u32
    }

    pub fn push_input(&mut self, input: Input) {
        self.backlog.push_back(input);
    }

    /// Rolls back as the inputs received require, and rides on as far as GGRS will go.
    pub fn advance(&mut self, ground: &dyn Ground) {
        let handle = self.roster.iter().take_while(|&seat| seat != self.seat).count();
        while let Some(&input) = self.backlog.front() {
            let frame_before = self.ggrs.current_frame();
            self.ggrs.add_local_input(handle, input).expect("the handle is ours");
            for request in self.ggrs.advance_frame().expect("the session is running and has our input") {
                self.handle_request(request, ground);
            }
            self.log_confirmed_frames();
            self.discard_agreed_frames();
            if self.ggrs.current_frame() == frame_before {
                break;
            }
            self.backlog.pop_front();
        }
        self.is_desynced |= self.ggrs.events().any(|event| matches!(event, GgrsEvent::DesyncDetected { .. }));
    }

    /// The best guess at the last two frames up to [`head`](Self::head), which may lie past GGRS's window.
    pub fn newest_states(&self, ground: &dyn Ground) -> [Race; 2] {
        let mut previous = self.previous;
        let mut race = self.race;
        let mut inputs = self.predicted.back().map_or(self.bot_inputs, |frame| frame.inputs);
        for &input in &self.backlog {
            previous = race;
            inputs[self.seat] = input;
            step(&mut race, ground, &inputs);
        }
        [previous, race]
    }

    /// How many frames we are ahead of the slowest peer; negative when behind them all.
    pub fn frames_ahead(&self) -> i32 {
        self.others().map(|seat| self.remotes[seat].advantage / ADVANTAGE_SCALE).max().unwrap_or(0)
    }

    pub fn has_new_input_for(&self, seat: usize) -> bool {
        self.bridge.has_new_input_for(seat)
    }

    /// All that `seat` has not acknowledged.
    pub fn inputs_for(&self, seat: usize) -> InputBatch {
        InputBatch { head: self.head(), lead: self.lead_over(seat), ..self.bridge.inputs_for(seat) }
    }

    /// Takes a peer's inputs, unless no honest peer could have sent them.
    pub fn receive(&mut self, seat: usize, batch: &InputBatch) -> bool {
        if !self.bridge.deliver(seat, batch) {
            return false;
        }
        // Polling now keeps the acknowledgement current, which the next batch is checked against.
        self.ggrs.poll_remote_clients();
        self.remotes[seat].head = batch.head;
        // The trip time is in both leads, so half their difference is what one clock is ahead by.
        let measured = (i32::from(self.lead_over(seat)) - i32::from(batch.lead)) * ADVANTAGE_SCALE / 2;
        let remote = &mut self.remotes[seat];
        remote.advantage += (measured - remote.advantage) / ADVANTAGE_SMOOTHING;
        true
    }

    /// Changes the present state behind the others' backs, as faulty memory would.
    #[cfg(feature = "test-support")]
    pub fn corrupt(&mut self, change: impl FnOnce(&mut Race)) {
        change(&mut self.race);
    }

    fn others(&self) -> impl Iterator<Item = usize> + use<> {
        (self.roster - Seats::only(self.seat)).iter()
    }

    fn lead_over(&self, seat: usize) -> i16 {
        (i64::from(self.head()) - i64::from(self.remotes[seat].head)).clamp(-MAX_LEAD, MAX_LEAD) as i16
    }

    fn handle_request(&mut self, request: GgrsRequest<GgrsConfig>, ground: &dyn Ground) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.race), Some(self.race.checksum().into()));
            }
            GgrsRequest::LoadGameState { cell, frame } => {
                self.race = cell.load().expect("every frame is saved");
                self.predicted.truncate((frame as u32 - self.confirmed_log.frames()) as usize);
            }
            GgrsRequest::AdvanceFrame { inputs: given } => {
                let mut inputs = self.bot_inputs;
                for (seat, (input, _)) in self.roster.iter().zip(given) {
                    inputs[seat] = input;
                }
                self.previous = self.race;
                step(&mut self.race, ground, &inputs);
                self.predicted.push_back(PredictedFrame { inputs, race: self.race });
            }
        }
    }

    /// Only right after GGRS's requests have been handled is its confirmed frame true of our states.
    fn log_confirmed_frames(&mut self) {
        while self.confirmed_log.frames() as i32 <= self.ggrs.confirmed_frame() {
            let Some(frame) = self.predicted.pop_front() else { break };
            self.confirmed_log.push(frame.inputs, frame.race);
        }
    }

    fn discard_agreed_frames(&mut self) {
        for seat in self.others() {
            if let Some(theirs) = self.bridge.checksum_from(seat)
                && theirs.frame > self.remotes[seat].agreed
                && self.confirmed_log.checksum(theirs.frame) == Some(theirs.value)
            {
                self.remotes[seat].agreed = theirs.frame;
            }
        }
        let agreed_by_all = self.others().map(|seat| self.remotes[seat].agreed).min();
        let last_checkpoint = self.confirmed_log.frames() / CHECKSUM_INTERVAL * CHECKSUM_INTERVAL;
        self.confirmed_log.discard_before(agreed_by_all.unwrap_or(last_checkpoint));
    }
}

fn start_ggrs(seat: usize, roster: Seats, bridge: GgrsBridge) -> Result<P2PSession<GgrsConfig>, GgrsError> {
    // GGRS can panic when it drops a player, so it is never given cause to.
    const TEN_YEARS: Duration = Duration::from_secs(10 * 365 * 24 * 3600);
    let mut builder = SessionBuilder::new()
        .with_num_players(roster.count() as usize)?
        .with_input_delay(0)
        .with_max_prediction_window(PREDICTION_WINDOW as usize)
        .with_desync_detection_mode(DesyncDetection::On { interval: CHECKSUM_INTERVAL })
        .with_disconnect_timeout(TEN_YEARS)
        .with_disconnect_notify_delay(TEN_YEARS);
    for (handle, member) in roster.iter().enumerate() {
        let player = if member == seat { PlayerType::Local } else { PlayerType::Remote(member) };
        builder = builder.add_player(player, handle)?;
    }
    builder.start_p2p_session(bridge)
}

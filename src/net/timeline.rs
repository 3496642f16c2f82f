//! One epoch's GGRS session: prediction, rollback and confirmation for a fixed roster.

use crate::bridge::Bridge;
use crate::ledger::{CHECK_INTERVAL, Ledger};
use crate::seats::Seats;
use crate::wire::InputRun;
use ggrs::{DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use powderline_sim::{Ground, Input, Inputs, MAX_RIDERS, Race, step};
use std::collections::VecDeque;
use std::time::Duration;

/// GGRS predicts this many frames: enough for a 500 ms round trip with heavy loss.
pub(crate) const WINDOW: u32 = 45;

/// The game, as GGRS sees it. An address is a seat.
#[derive(Debug)]
pub struct GgrsConfig;

impl ggrs::Config for GgrsConfig {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Race;
    type Address = usize;
}

#[derive(Clone, Copy, Default)]
struct Rival {
    /// The last frame whose checksum they agreed with.
    agreed: u32,
    head: u32,
    /// How many frames we are ahead of them, smoothed, in 16ths.
    ahead: i32,
}

pub(crate) struct Timeline {
    session: P2PSession<GgrsConfig>,
    bridge: Bridge,
    seat: usize,
    roster: Seats,
    /// The inputs of the seats outside the roster.
    vacant: Inputs,
    /// The state at GGRS's present frame.
    race: Race,
    /// The state one frame before that.
    earlier: Race,
    /// The inputs of each frame past the ledger's last, and the state that they led to.
    predicted: VecDeque<(Inputs, Race)>,
    /// Our inputs that GGRS has had no room for yet.
    backlog: VecDeque<Input>,
    rivals: [Rival; MAX_RIDERS],
    pub ledger: Ledger,
    pub desynced: bool,
}

impl Timeline {
    /// Begins at `race`. The first `players` seats are people's, and those of them outside `roster` are absent.
    pub fn new(race: Race, seat: usize, roster: Seats, players: usize) -> Self {
        let bridge = Bridge::new(roster.count() as usize);
        let mut session = Self::session(seat, roster, bridge.clone()).expect("the settings are valid for any roster");
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        Self {
            session,
            bridge,
            seat,
            roster,
            vacant: std::array::from_fn(|seat| if seat < players { Input::ABSENT } else { Input::AUTOPILOT }),
            race,
            earlier: race,
            predicted: VecDeque::new(),
            backlog: VecDeque::new(),
            rivals: Default::default(),
            ledger: Ledger::new(race),
            desynced: false,
        }
    }

    fn session(seat: usize, roster: Seats, bridge: Bridge) -> Result<P2PSession<GgrsConfig>, GgrsError> {
        // GGRS can panic when it drops a player, so it is never given cause to.
        const NEVER: Duration = Duration::from_secs(10 * 365 * 24 * 3600);
        let mut builder = SessionBuilder::new()
            .with_num_players(roster.count() as usize)?
            .with_input_delay(0)
            .with_max_prediction_window(WINDOW as usize)
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECK_INTERVAL })
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER);
        for (handle, member) in roster.iter().enumerate() {
            builder = builder
                .add_player(if member == seat { PlayerType::Local } else { PlayerType::Remote(member) }, handle)?;
        }
        builder.start_p2p_session(bridge)
    }

    /// How many of our inputs this epoch has been given.
    pub fn head(&self) -> u32 {
        self.session.current_frame() as u32 + self.backlog.len() as u32
    }

    pub fn push(&mut self, input: Input) {
        self.backlog.push_back(input);
    }

    /// Rolls back as the inputs received require, and rides on as far as GGRS will go.
    pub fn advance(&mut self, ground: &dyn Ground) {
        let handle = self.roster.iter().take_while(|&seat| seat != self.seat).count();
        while let Some(&input) = self.backlog.front() {
            let before = self.session.current_frame();
            self.session.add_local_input(handle, input).expect("the handle is ours");
            for request in self.session.advance_frame().expect("the session is running and has our input") {
                self.obey(request, ground);
            }
            self.confirm();
            if self.session.current_frame() == before {
                break;
            }
            self.backlog.pop_front();
        }
        self.desynced |= self.session.events().any(|event| matches!(event, GgrsEvent::DesyncDetected { .. }));
    }

    /// The best guess at the last two frames up to [`head`](Self::head), which may lie past GGRS's window.
    pub fn newest(&self, ground: &dyn Ground) -> [Race; 2] {
        let mut frames = [self.earlier, self.race];
        let mut inputs = self.predicted.back().map_or(self.vacant, |(inputs, _)| *inputs);
        for &input in &self.backlog {
            frames[0] = frames[1];
            inputs[self.seat] = input;
            step(&mut frames[1], ground, &inputs);
        }
        frames
    }

    /// How many frames we are ahead of the slowest peer; negative when behind them all.
    pub fn frames_ahead(&self) -> i32 {
        self.others().map(|seat| self.rivals[seat].ahead / 16).max().unwrap_or(0)
    }

    pub fn has_news(&self, seat: usize) -> bool {
        self.bridge.has_news(seat)
    }

    pub fn outgoing(&self, seat: usize) -> InputRun {
        InputRun { head: self.head(), lead: self.lead(seat), ..self.bridge.outgoing(seat) }
    }

    /// Takes a peer's inputs, unless no honest peer could have sent them.
    pub fn receive(&mut self, seat: usize, run: &InputRun) -> bool {
        if !self.bridge.deliver(seat, run) {
            return false;
        }
        // Polling now keeps the acknowledgement current, which the next run is checked against.
        self.session.poll_remote_clients();
        self.rivals[seat].head = run.head;
        // The trip time is in both leads, so half their difference is what one clock is ahead by.
        let ahead = (i32::from(self.lead(seat)) - i32::from(run.lead)) * 8;
        self.rivals[seat].ahead += (ahead - self.rivals[seat].ahead) / 8;
        true
    }

    /// Changes the present state behind the others' backs, as faulty memory would.
    pub fn corrupt(&mut self, change: impl FnOnce(&mut Race)) {
        change(&mut self.race);
    }

    fn others(&self) -> impl Iterator<Item = usize> + use<> {
        (self.roster - Seats::only(self.seat)).iter()
    }

    fn lead(&self, seat: usize) -> i16 {
        (i64::from(self.head()) - i64::from(self.rivals[seat].head)).clamp(-1000, 1000) as i16
    }

    fn obey(&mut self, request: GgrsRequest<GgrsConfig>, ground: &dyn Ground) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.race), Some(self.race.checksum().into()))
            }
            GgrsRequest::LoadGameState { cell, frame } => {
                self.race = cell.load().expect("every frame is saved");
                self.predicted.truncate((frame as u32 - self.ledger.frames()) as usize);
            }
            GgrsRequest::AdvanceFrame { inputs: given } => {
                let mut inputs = self.vacant;
                self.roster.iter().zip(given).for_each(|(seat, (input, _))| inputs[seat] = input);
                self.earlier = self.race;
                step(&mut self.race, ground, &inputs);
                self.predicted.push_back((inputs, self.race));
            }
        }
    }

    /// Only right after GGRS's requests have been obeyed is its confirmed frame true of our states.
    fn confirm(&mut self) {
        while self.ledger.frames() as i32 <= self.session.confirmed_frame() {
            let Some((inputs, race)) = self.predicted.pop_front() else { break };
            self.ledger.confirm(inputs, race);
        }
        for seat in self.others() {
            let matching = self.bridge.checksum(seat).filter(|&(frame, _)| frame > self.rivals[seat].agreed);
            if let Some((frame, _)) = matching.filter(|&(frame, theirs)| self.ledger.checksum(frame) == Some(theirs)) {
                self.rivals[seat].agreed = frame;
            }
        }
        let alone = self.ledger.frames() / CHECK_INTERVAL * CHECK_INTERVAL;
        self.ledger.agree(self.others().map(|seat| self.rivals[seat].agreed).min().unwrap_or(alone));
    }
}

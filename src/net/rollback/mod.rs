//! One epoch's GGRS session: prediction, rollback and confirmation for a fixed roster.
//!
//! A frame, as GGRS says, is a tick counted from the start of the epoch.

mod checksums;
mod clock_sync;
mod ggrs_bridge;
mod input_streams;

pub(crate) use clock_sync::NORMAL_PACE;
pub(crate) use input_streams::InputStreams;

use crate::Millis;
use crate::log::ConfirmedLog;
use crate::seats::Seats;
use crate::wire::{FrameChecksum, InputBatch};
use checksums::Checksums;
use clock_sync::ClockSync;
use ggrs::{GgrsError, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use ggrs_bridge::{GGRS_QUEUE_LENGTH, GgrsBridge, InputBits};
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{Ground, Input, MAX_RIDERS, Race, step};
use std::collections::VecDeque;
use std::time::Duration;

/// The local rider may get this many ticks past the last confirmed one. That outlasts the failure timeout and the
/// view change after it, even if a second rider vanishes in the middle of that, so nobody is held up.
pub(crate) const MAX_PREDICTED_TICKS: u32 = 360;
/// GGRS predicts this many of those frames, which is nearly all that its queues hold. We predict the rest ourselves.
const PREDICTION_WINDOW: u32 = GGRS_QUEUE_LENGTH - 8;
/// Past GGRS's window, only this many of the latest frames are simulated again at each tick. That bounds its cost.
const OVERFLOW_ROLLBACK_FRAMES: u32 = 30;

pub(crate) struct RollbackSession {
    ggrs: P2PSession<GgrsConfig>,
    bridge: GgrsBridge,
    streams: InputStreams,
    /// By seat, how many frames GGRS has been handed.
    delivered: [u32; MAX_RIDERS],
    /// The tick of frame 0.
    first_tick: u32,
    /// The state at each frame from `first_saved_frame` up to GGRS's present one.
    states: VecDeque<Race>,
    first_saved_frame: u32,
    confirmed_frames: u32,
    /// A guess at a frame past GGRS's present one, which holds until GGRS moves on.
    overflow: Option<GuessedFrame>,
    checksums: Checksums,
    clock: ClockSync,
}

struct GuessedFrame {
    frame: u32,
    race: Race,
}

/// The game, as GGRS sees it. An address is a seat.
#[derive(Debug)]
struct GgrsConfig;

impl ggrs::Config for GgrsConfig {
    /// The bits in which an input differs from its seat's default, since GGRS's first guess is always zero.
    type Input = InputBits;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The states are large, and are kept once, in the session.
    type State = ();
    type Address = usize;
}

impl RollbackSession {
    /// Begins at `race`, with whatever inputs `streams` already has.
    pub fn new(race: &Race, streams: InputStreams) -> Self {
        let bridge = GgrsBridge::new(streams.roster().count() as usize);
        let mut ggrs = start_ggrs(&streams, bridge.clone()).expect("the settings are valid for any roster");
        while ggrs.current_state() != SessionState::Running {
            ggrs.poll_remote_clients();
        }
        bridge.end_handshake();
        Self {
            ggrs,
            bridge,
            streams,
            delivered: [0; MAX_RIDERS],
            first_tick: race.tick(),
            states: [*race].into(),
            first_saved_frame: 0,
            confirmed_frames: 0,
            overflow: None,
            checksums: Checksums::default(),
            clock: ClockSync::default(),
        }
    }

    pub fn streams(&self) -> &InputStreams {
        &self.streams
    }

    /// The tick at which the epoch began.
    pub fn first_tick(&self) -> u32 {
        self.first_tick
    }

    /// The tick up to which we have given inputs.
    pub fn head(&self) -> u32 {
        self.first_tick + self.streams.head()
    }

    /// The last tick whose state every member has been seen to share.
    pub fn agreed_tick(&self) -> u32 {
        self.first_tick + self.checksums.agreed_frame(self.streams.others()).unwrap_or(self.confirmed_frames)
    }

    /// Our latest checksums, oldest first.
    pub fn checksums(&self) -> impl Iterator<Item = FrameChecksum> {
        self.checksums.ours()
    }

    /// Whether somebody's checksum of a confirmed frame has differed from ours.
    pub fn is_desynced(&self) -> bool {
        self.checksums.is_desynced()
    }

    /// The speed at which to run the clock, in thousandths.
    pub fn pace(&self) -> u32 {
        self.clock.pace(self.streams.others(), self.head() >= COUNTDOWN_TICKS)
    }

    /// Call once in each update, after its ticks.
    pub fn compare_clocks(&mut self) {
        self.clock.measure(self.streams.head());
    }

    pub fn push_input(&mut self, input: Input) {
        self.streams.extend(self.streams.seat(), &[input]);
    }

    /// Rolls back as the inputs received require, and rides on as far as GGRS will go. Whatever that confirms is
    /// added to `log`, if there is one.
    pub fn advance(&mut self, ground: &dyn Ground, mut log: Option<&mut ConfirmedLog>) {
        let seat = self.streams.seat();
        let handle = self.streams.roster().iter().take_while(|&member| member != seat).count();
        while let Some(&input) = self.streams.of(seat).get(self.frame() as usize) {
            let frame_before = self.frame();
            self.deliver_inputs();
            let bits = flipped_bits(input, self.streams.defaults()[seat]);
            self.ggrs.add_local_input(handle, bits).expect("the handle is ours");
            for request in self.ggrs.advance_frame().expect("the session is running and has our input") {
                self.handle_request(request, ground);
            }
            self.confirm_frames(log.as_deref_mut());
            if self.frame() == frame_before {
                break;
            }
            self.overflow = None;
        }
    }

    /// The best guess at the last two frames up to [`head`](Self::head), which may lie past GGRS's window.
    pub fn newest_states(&mut self, ground: &dyn Ground) -> [Race; 2] {
        let mut previous = self.states[self.states.len().saturating_sub(2)];
        let mut race = self.states[self.states.len() - 1];
        let mut first_frame = self.frame();
        if let Some(guess) = &self.overflow {
            first_frame = guess.frame;
            race = guess.race;
        }
        let head = self.streams.head();
        for frame in first_frame..head {
            if frame + OVERFLOW_ROLLBACK_FRAMES == head {
                self.overflow = Some(GuessedFrame { frame, race });
            }
            previous = race;
            step(&mut race, ground, &self.streams.best_guess(frame));
        }
        [previous, race]
    }

    /// All that any of the `receivers` has not acknowledged; `None` unless one of them is a member.
    pub fn inputs_for(&self, receivers: Seats) -> Option<InputBatch> {
        let members = receivers & self.streams.others();
        if members.is_empty() {
            return None;
        }
        Some(InputBatch { checksum: self.checksums.ours().next_back(), ..self.streams.batch_for(members) })
    }

    /// Takes the inputs of a member who is `round_trip` away, and says whether they could be honest.
    pub fn receive(&mut self, seat: usize, batch: &InputBatch, round_trip: Option<Millis>) -> bool {
        let is_consistent = self.streams.receive(seat, batch);
        if let Some(checksum) = batch.checksum {
            self.checksums.receive(seat, checksum);
        }
        if let Some(round_trip) = round_trip {
            self.clock.receive(seat, self.streams.of(seat).len() as u32, round_trip);
        }
        is_consistent
    }

    /// Changes the present state behind the others' backs, as faulty memory would.
    #[cfg(feature = "test-support")]
    pub fn corrupt(&mut self, change: impl FnOnce(&mut Race)) {
        change(self.states.back_mut().expect("the present state is always kept"));
    }

    /// GGRS's present frame.
    fn frame(&self) -> u32 {
        self.ggrs.current_frame() as u32
    }

    /// Hands GGRS the others' inputs up to its present frame. Later ones wait, so that its queues cannot overflow.
    fn deliver_inputs(&mut self) {
        let frame = self.frame();
        for seat in self.streams.others().iter() {
            let given = self.streams.of(seat);
            let start = self.delivered[seat] as usize;
            let end = given.len().min(frame as usize + 1);
            if start < end {
                let before = |index: usize| index.checked_sub(1).map_or(self.streams.defaults()[seat], |at| given[at]);
                let flips = (start..end).map(|index| flipped_bits(given[index], before(index)));
                self.bridge.deliver(seat, start as u32, flips, frame);
                self.delivered[seat] = end as u32;
            }
        }
    }

    fn handle_request(&mut self, request: GgrsRequest<GgrsConfig>, ground: &dyn Ground) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(()), None),
            GgrsRequest::LoadGameState { frame, .. } => {
                self.states.truncate((frame as u32 - self.first_saved_frame) as usize + 1);
            }
            GgrsRequest::AdvanceFrame { inputs: given } => {
                let mut inputs = *self.streams.defaults();
                for (seat, (bits, _)) in self.streams.roster().iter().zip(given) {
                    inputs[seat] = bytemuck::cast(flipped_bits(inputs[seat], bytemuck::cast(bits)));
                }
                let mut race = self.states[self.states.len() - 1];
                step(&mut race, ground, &inputs);
                self.states.push_back(race);
            }
        }
    }

    /// Only right after GGRS's requests have been handled is its confirmed frame true of our states.
    fn confirm_frames(&mut self, mut log: Option<&mut ConfirmedLog>) {
        let confirmed = self.frame().min((self.ggrs.confirmed_frame() + 1) as u32);
        for frame in self.confirmed_frames..confirmed {
            let after = &self.states[(frame + 1 - self.first_saved_frame) as usize];
            self.checksums.confirm(frame + 1, after);
            if let Some(log) = &mut log {
                log.push(&self.streams.best_guess(frame), after);
            }
        }
        self.confirmed_frames = confirmed;
        // The frame before the present one is shown too.
        while self.first_saved_frame < confirmed && self.states.len() > 2 {
            self.states.pop_front();
            self.first_saved_frame += 1;
        }
    }
}

fn flipped_bits(one: Input, other: Input) -> InputBits {
    let [one, other]: [InputBits; 2] = bytemuck::cast([one, other]);
    [one[0] ^ other[0], one[1] ^ other[1]]
}

fn start_ggrs(streams: &InputStreams, bridge: GgrsBridge) -> Result<P2PSession<GgrsConfig>, GgrsError> {
    // GGRS can panic when it drops a player, so it is never given cause to.
    const TEN_YEARS: Duration = Duration::from_secs(10 * 365 * 24 * 3600);
    let mut builder = SessionBuilder::new()
        .with_num_players(streams.roster().count() as usize)?
        .with_input_delay(0)
        .with_max_prediction_window(PREDICTION_WINDOW as usize)
        .with_disconnect_timeout(TEN_YEARS)
        .with_disconnect_notify_delay(TEN_YEARS);
    for (handle, member) in streams.roster().iter().enumerate() {
        let player = if member == streams.seat() { PlayerType::Local } else { PlayerType::Remote(member) };
        builder = builder.add_player(player, handle)?;
    }
    builder.start_p2p_session(bridge)
}

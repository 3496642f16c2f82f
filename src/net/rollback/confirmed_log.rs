//! The confirmed past of one epoch, back to the last state on which everybody agreed.

use powderline_sim::replay::InputLog;
use powderline_sim::{Ground, Inputs, Race, step};
use std::collections::VecDeque;

/// Frames between two checksums. The state is saved at each.
pub(super) const CHECKSUM_INTERVAL: u32 = 15;
/// Ten seconds of states are kept at most, whether or not anybody agrees.
const MAX_SAVED_STATES: usize = 40;

pub(crate) struct ConfirmedLog {
    /// The frame of the first saved state: the last that everybody agreed on.
    agreed_frame: u32,
    saved_states: VecDeque<Race>,
    inputs_since_agreed: VecDeque<Inputs>,
    latest: Race,
    input_log: InputLog,
}

impl ConfirmedLog {
    pub fn new(start: Race) -> Self {
        Self {
            agreed_frame: 0,
            saved_states: [start].into(),
            inputs_since_agreed: VecDeque::new(),
            latest: start,
            input_log: InputLog::default(),
        }
    }

    /// The last confirmed state.
    pub fn latest(&self) -> &Race {
        &self.latest
    }

    /// All the confirmed inputs of the epoch, for the replay.
    pub fn input_log(&self) -> &InputLog {
        &self.input_log
    }

    /// How many frames are confirmed.
    pub fn frames(&self) -> u32 {
        self.agreed_frame + self.inputs_since_agreed.len() as u32
    }

    /// Confirms one more frame: its inputs, and the state that they led to.
    pub fn push(&mut self, inputs: Inputs, after: Race) {
        if !self.latest.is_over() {
            self.input_log.push(&inputs);
        }
        self.inputs_since_agreed.push_back(inputs);
        self.latest = after;
        if self.frames().is_multiple_of(CHECKSUM_INTERVAL) {
            self.saved_states.push_back(after);
        }
        if self.saved_states.len() > MAX_SAVED_STATES {
            self.discard_before(self.agreed_frame + CHECKSUM_INTERVAL);
        }
    }

    /// Our checksum at `frame`, if its state is saved.
    pub fn checksum(&self, frame: u32) -> Option<u64> {
        let since = frame.checked_sub(self.agreed_frame).filter(|since| since.is_multiple_of(CHECKSUM_INTERVAL))?;
        self.saved_states.get((since / CHECKSUM_INTERVAL) as usize).map(Race::checksum)
    }

    /// Forgets what came before `frame`, on which everybody has agreed.
    pub fn discard_before(&mut self, frame: u32) {
        while self.agreed_frame < frame {
            self.saved_states.pop_front();
            self.inputs_since_agreed.drain(..CHECKSUM_INTERVAL as usize);
            self.agreed_frame += CHECKSUM_INTERVAL;
        }
    }

    /// The last confirmed state, worked out again from the last agreed one. Whatever has gone wrong in
    /// this peer's memory since then is not in it.
    pub fn resimulate(&self, ground: &dyn Ground) -> Race {
        let mut race = self.saved_states[0];
        for inputs in &self.inputs_since_agreed {
            step(&mut race, ground, inputs);
        }
        race
    }

    /// What a developer needs to replay a desync: the agreed state, the inputs since, and our checksums.
    pub fn desync_report(&self, ground: &dyn Ground) -> String {
        let agreed = &self.saved_states[0];
        let is_faulty = self.resimulate(ground) != self.latest;
        let inputs = postcard::to_allocvec(&self.inputs_since_agreed).expect("inputs are plain data");
        let mut text = format!("agreed tick: {}\n", agreed.tick());
        text += &format!("this game's state differs from a re-simulation: {is_faulty}\n");
        for state in &self.saved_states {
            text += &format!("checksum at tick {}: {:016x}\n", state.tick(), state.checksum());
        }
        text += &format!("agreed snapshot: {:?}\n", agreed.snapshot());
        text += &format!("inputs since (postcard): {inputs:?}\n");
        text
    }
}

//! The confirmed past of one epoch, back to the last state on which everybody agreed.

use powderline_sim::replay::InputLog;
use powderline_sim::{Ground, Inputs, Race, step};
use std::collections::VecDeque;
use std::fmt::Write;

/// Frames between two checksums.
pub(crate) const CHECK_INTERVAL: u32 = 15;
/// Ten seconds of them are kept at most, whether or not anybody agrees.
const MAX_CHECKS: usize = 40;

pub(crate) struct Ledger {
    /// The frame of the first check: the last that everybody agreed on.
    anchor: u32,
    checks: VecDeque<Race>,
    inputs: VecDeque<Inputs>,
    latest: Race,
    /// All the inputs of the epoch, for the replay.
    pub tape: InputLog,
}

impl Ledger {
    pub fn new(start: Race) -> Self {
        Self { anchor: 0, checks: [start].into(), inputs: VecDeque::new(), latest: start, tape: InputLog::default() }
    }

    /// The last confirmed state.
    pub fn latest(&self) -> &Race {
        &self.latest
    }

    /// How many frames are confirmed.
    pub fn frames(&self) -> u32 {
        self.anchor + self.inputs.len() as u32
    }

    pub fn confirm(&mut self, inputs: Inputs, after: Race) {
        if !self.latest.is_over() {
            self.tape.push(&inputs);
        }
        self.inputs.push_back(inputs);
        self.latest = after;
        if self.frames().is_multiple_of(CHECK_INTERVAL) {
            self.checks.push_back(after);
        }
        if self.checks.len() > MAX_CHECKS {
            self.agree(self.anchor + CHECK_INTERVAL);
        }
    }

    /// Our checksum at `frame`, if it is one that is kept.
    pub fn checksum(&self, frame: u32) -> Option<u64> {
        let since = frame.checked_sub(self.anchor).filter(|since| since.is_multiple_of(CHECK_INTERVAL))?;
        self.checks.get((since / CHECK_INTERVAL) as usize).map(Race::checksum)
    }

    /// Forgets what came before `frame`, on which everybody has agreed.
    pub fn agree(&mut self, frame: u32) {
        while self.anchor < frame {
            self.checks.pop_front();
            self.inputs.drain(..CHECK_INTERVAL as usize);
            self.anchor += CHECK_INTERVAL;
        }
    }

    /// The last confirmed state, worked out again from the last agreed one. Whatever has gone wrong in
    /// this peer's memory since then is not in it.
    pub fn resimulate(&self, ground: &dyn Ground) -> Race {
        let mut race = self.checks[0];
        self.inputs.iter().for_each(|inputs| step(&mut race, ground, inputs));
        race
    }

    /// What a developer needs to replay a desync: the agreed state, the inputs since, and our checksums.
    pub fn report(&self, ground: &dyn Ground) -> String {
        let faulty = self.resimulate(ground) != self.latest;
        let mut text = format!(
            "agreed tick: {}\nthis game's state differs from a re-simulation: {faulty}\n",
            self.checks[0].tick()
        );
        for check in &self.checks {
            let _ = writeln!(text, "checksum at tick {}: {:016x}", check.tick(), check.checksum());
        }
        let inputs = postcard::to_allocvec(&Vec::from(self.inputs.clone())).expect("plain data");
        let _ = writeln!(text, "agreed snapshot: {:?}\ninputs since (postcard): {inputs:?}", self.checks[0].snapshot());
        text
    }
}

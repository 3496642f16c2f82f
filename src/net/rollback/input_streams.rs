//! Each member's inputs in one epoch, as they themself gave them, and how much of ours each has acknowledged.

use crate::seats::Seats;
use crate::wire::{InputBatch, InputRun};
use powderline_sim::{Input, Inputs, MAX_RIDERS};

/// No honest member is this many frames ahead of us, so whatever lies further is not kept.
const MAX_FRAMES_AHEAD: usize = 4 * super::MAX_PREDICTED_TICKS as usize;

pub(crate) struct InputStreams {
    seat: usize,
    roster: Seats,
    /// The guess for a member who has given nothing yet, and the input of every seat outside the roster.
    defaults: Inputs,
    given: [Vec<Input>; MAX_RIDERS],
    acknowledged: [u32; MAX_RIDERS],
}

impl InputStreams {
    /// Those of the `entrants` who are outside `roster` are absent. Members are guessed to hold `last_held`.
    pub fn new(seat: usize, roster: Seats, entrants: Seats, last_held: Inputs) -> Self {
        let mut defaults = [Input::AUTOPILOT; MAX_RIDERS];
        for entrant in entrants.iter() {
            defaults[entrant] = if roster.has(entrant) { last_held[entrant] } else { Input::ABSENT };
        }
        Self { seat, roster, defaults, given: Default::default(), acknowledged: [0; MAX_RIDERS] }
    }

    pub fn seat(&self) -> usize {
        self.seat
    }

    pub fn roster(&self) -> Seats {
        self.roster
    }

    /// The roster, less ourselves.
    pub fn others(&self) -> Seats {
        self.roster - Seats::only(self.seat)
    }

    pub fn defaults(&self) -> &Inputs {
        &self.defaults
    }

    /// All that `seat` is known to have given.
    pub fn of(&self, seat: usize) -> &[Input] {
        &self.given[seat]
    }

    /// How many inputs we have given.
    pub fn head(&self) -> u32 {
        self.given[self.seat].len() as u32
    }

    pub fn extend(&mut self, seat: usize, inputs: &[Input]) {
        self.given[seat].extend(inputs);
    }

    /// The input of `seat` at `frame`, unless that has yet to come.
    pub fn known(&self, seat: usize, frame: u32) -> Option<Input> {
        if self.roster.has(seat) { self.given[seat].get(frame as usize).copied() } else { Some(self.defaults[seat]) }
    }

    /// Everybody's input at `frame`. Where that has yet to come, they are taken to hold what they last held.
    pub fn best_guess(&self, frame: u32) -> Inputs {
        std::array::from_fn(|seat| {
            let given = &self.given[seat];
            given.get(frame as usize).or(given.last()).copied().unwrap_or(self.defaults[seat])
        })
    }

    /// All of ours that any of the `receivers` has not acknowledged.
    pub fn batch_for(&self, receivers: Seats) -> InputBatch {
        let start = receivers.iter().map(|seat| self.acknowledged[seat]).fold(self.head(), u32::min);
        let received = receivers.iter().map(|seat| self.given[seat].len() as u32).min().unwrap_or(0);
        let spans = self.given[self.seat][start as usize..].chunk_by(Input::eq);
        let runs = spans.flat_map(|span| span.chunks(u8::MAX.into()));
        let runs = runs.map(|run| InputRun { input: run[0], frames: run.len() as u8 }).collect();
        InputBatch { start, runs, received, checksum: None }
    }

    /// Takes the inputs of `seat`, and says whether they agree with those that it gave before.
    pub fn receive(&mut self, seat: usize, batch: &InputBatch) -> bool {
        // The latest word holds even if it is lower. A packet to several acknowledges the least of their frames.
        self.acknowledged[seat] = batch.received;
        let limit = self.head() as usize + MAX_FRAMES_AHEAD;
        let given = &mut self.given[seat];
        if batch.start as usize > given.len() {
            return true;
        }
        let inputs = batch.runs.iter().flat_map(|run| std::iter::repeat_n(run.input, run.frames.into()));
        let mut is_consistent = true;
        for (frame, input) in (batch.start as usize..limit).zip(inputs) {
            match given.get(frame) {
                Some(&before) => is_consistent &= before == input,
                None => given.push(input),
            }
        }
        is_consistent
    }
}

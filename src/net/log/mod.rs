//! The log of a race: everybody's inputs from tick 0, and the state to which this game has found that they lead.
//!
//! A log is all that peers ever take from one another, so no state is here that was not simulated here.

mod input_chain;
mod transfer;

pub(crate) use input_chain::InputChain;
pub(crate) use transfer::{LogFetch, answer_request};

use crate::wire::LogExcerpt;
use powderline_sim::{Ground, Inputs, Race, step};

/// Ticks between two saved states.
const CHECKPOINT_INTERVAL: u32 = 128;
/// Past this many, the older half are thinned out.
const MAX_CHECKPOINTS: usize = 24;
/// A log from elsewhere is simulated this many ticks to an update, which takes about half a frame.
const CATCH_UP_TICKS: u32 = 500;

#[derive(Clone)]
pub(crate) struct ConfirmedLog {
    inputs: InputChain,
    /// How many seats people have.
    entrants: usize,
    /// The state as far as the inputs have been simulated.
    latest: Race,
    /// Earlier states in order, from the one at tick 0.
    checkpoints: Vec<Race>,
}

impl ConfirmedLog {
    pub fn new(start: Race, entrants: usize) -> Self {
        Self { inputs: InputChain::default(), entrants, latest: start, checkpoints: vec![start] }
    }

    pub fn inputs(&self) -> &InputChain {
        &self.inputs
    }

    pub fn latest(&self) -> &Race {
        &self.latest
    }

    /// How many ticks of the inputs have yet to be simulated.
    pub fn backlog(&self) -> u32 {
        self.inputs.ticks() - self.latest.tick()
    }

    /// Adds one tick that has been ridden here: its inputs, and the state that they led to.
    pub fn push(&mut self, inputs: &Inputs, after: &Race) {
        if !self.latest.is_over() {
            self.inputs.push(inputs);
            self.latest = *after;
            self.save_checkpoint_if_due();
        }
    }

    /// Takes in an excerpt, if it follows part of this log.
    pub fn splice(&mut self, excerpt: &LogExcerpt) {
        if self.inputs.holds(excerpt.from) {
            let first_new_tick = self.inputs.splice(excerpt, self.entrants);
            self.rewind(first_new_tick);
        }
    }

    /// Keeps only the first `ticks`.
    pub fn truncate(&mut self, ticks: u32) {
        self.inputs.truncate(ticks);
        self.rewind(ticks);
    }

    /// Simulates one update's worth of the backlog. Inputs past the end of the race are dropped.
    pub fn catch_up(&mut self, ground: &dyn Ground) {
        for _ in 0..self.backlog().min(CATCH_UP_TICKS) {
            if self.latest.is_over() {
                break;
            }
            let inputs = self.inputs.at(self.latest.tick());
            step(&mut self.latest, ground, &inputs);
            self.save_checkpoint_if_due();
        }
        if self.latest.is_over() {
            self.inputs.truncate(self.latest.tick());
        }
    }

    /// Works out every state after `tick` again. Whatever has gone wrong in memory since then is not in them.
    pub fn resimulate_after(&mut self, tick: u32, ground: &dyn Ground) {
        self.rewind(tick);
        while self.backlog() > 0 {
            self.catch_up(ground);
        }
    }

    /// The state at `tick`, or at the end of the race if that is sooner.
    pub fn state_at(&self, tick: u32, ground: &dyn Ground) -> Race {
        let mut race = self.checkpoints[self.checkpoints_up_to(tick) - 1];
        for tick in race.tick()..tick {
            step(&mut race, ground, &self.inputs.at(tick));
        }
        race
    }

    /// Lends the inputs to `read`, with `guesses` after them.
    pub fn with_guesses<T>(&mut self, guesses: impl Iterator<Item = Inputs>, read: impl FnOnce(&InputChain) -> T) -> T {
        let confirmed_ticks = self.inputs.ticks();
        for inputs in guesses {
            self.inputs.push(&inputs);
        }
        let result = read(&self.inputs);
        self.inputs.truncate(confirmed_ticks);
        result
    }

    /// Changes the latest state, so that the inputs no longer lead to it.
    #[cfg(feature = "test-support")]
    pub fn falsify(&mut self, change: impl FnOnce(&mut Race)) {
        change(&mut self.latest);
    }

    /// Forgets every state after `tick`.
    fn rewind(&mut self, tick: u32) {
        if self.latest.tick() > tick {
            self.checkpoints.truncate(self.checkpoints_up_to(tick));
            self.latest = *self.checkpoints.last().expect("the state at tick 0 is always kept");
        }
    }

    fn checkpoints_up_to(&self, tick: u32) -> usize {
        self.checkpoints.partition_point(|race| race.tick() <= tick)
    }

    fn save_checkpoint_if_due(&mut self) {
        if !self.latest.tick().is_multiple_of(CHECKPOINT_INTERVAL) {
            return;
        }
        if self.checkpoints.len() == MAX_CHECKPOINTS {
            let gap_without = |&index: &usize| self.checkpoints[index + 1].tick() - self.checkpoints[index - 1].tick();
            let least_missed = (1..MAX_CHECKPOINTS / 2).min_by_key(gap_without).expect("the range is not empty");
            self.checkpoints.remove(least_missed);
        }
        self.checkpoints.push(self.latest);
    }
}

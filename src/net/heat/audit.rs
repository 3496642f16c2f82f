//! Whether to believe the log that another game offers in a view change.
//!
//! The state is never taken on trust: it is simulated here from the log's inputs. What is left to check is that those
//! are the inputs that the riders gave, as far as this game was a witness. No honest offer fails a check, whatever
//! has been lost, split or delayed.

use super::racer::Racer;
use crate::log::{ConfirmedLog, InputChain};
use crate::rollback::{MAX_PREDICTED_TICKS, RollbackSession};
use crate::seats::Seats;
use crate::wire::NewEpoch;
use powderline_sim::{Input, MAX_RIDERS};
use std::ops::Range;

/// What a quorum has confirmed may still be replaced for this many ticks. Some of its members had confirmed less, by
/// as much as they predict, and may have been the ones to go on; and theirs may have been such a log itself.
pub(super) const REWRITE_LIMIT_TICKS: u32 = 2 * MAX_PREDICTED_TICKS;

/// What is false in an offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Forgery {
    /// Its inputs do not lead to its state.
    State,
    /// It has inputs for this seat that its player did not give.
    Inputs { seat: usize },
    /// It undoes ticks that no other side of the race can have ridden otherwise.
    Past,
}

/// All that the local player gave in epochs that have ended, on whichever side of a split.
#[derive(Default)]
pub(super) struct OwnInputs {
    stretches: Vec<Stretch>,
    /// A log that parts from ours at this tick or later has no input of ours from before a reload. `None` until then.
    remembered_from: Option<u32>,
}

struct Stretch {
    first_tick: u32,
    inputs: Vec<Input>,
}

impl Racer {
    /// Checks the `offered` log, which has been simulated to its end, against our `own`.
    pub fn audit(
        &self,
        own: &ConfirmedLog,
        offered: &ConfirmedLog,
        new_epoch: &NewEpoch,
        majority_has_stayed: bool,
    ) -> Result<(), Forgery> {
        if offered.latest().checksum() != new_epoch.checksum || offered.inputs().end() != new_epoch.log_end {
            return Err(Forgery::State);
        }
        let Some(session) = &self.session else { return Ok(()) };
        let new_ticks = own.inputs().ticks_shared_with(offered.inputs())..offered.inputs().ticks();
        // One who voted for a result outranks everybody, though the others rode its last ticks again without them.
        let is_late_result = offered.latest().is_over() && new_ticks.len() <= REWRITE_LIMIT_TICKS as usize;

        if new_epoch.parent_id == self.membership.epoch_id() {
            self.check_witnessed(own, offered.inputs(), new_ticks.clone(), Seats::first(MAX_RIDERS), None)?;
            if new_ticks.end < session.first_tick() {
                return Err(Forgery::Past);
            }
        } else if majority_has_stayed && self.kept_running {
            if !is_late_result {
                return Err(Forgery::Past);
            }
            let last_shared = own.inputs().before(new_ticks.start);
            let riding = self.membership.roster().iter().filter(|&seat| last_shared[seat] != Input::ABSENT).collect();
            self.check_witnessed(own, offered.inputs(), new_ticks.clone(), riding, Some(Input::ABSENT))?;
        }
        if new_ticks.start + REWRITE_LIMIT_TICKS < self.settled_tick && !is_late_result {
            return Err(Forgery::Past);
        }
        self.check_own(own, offered.inputs(), new_ticks)
    }

    /// The input that `seat` had at `tick` on our side of the race, if we have had it from them.
    pub fn witnessed_input(&self, own: &ConfirmedLog, seat: usize, tick: u32) -> Option<Input> {
        if tick < own.inputs().ticks() {
            return Some(own.inputs().at(tick)[seat]);
        }
        let session = self.session.as_ref()?;
        session.streams().known(seat, tick - session.first_tick())
    }

    /// Each of `seats` must have the inputs that we have had from them, unless that input is the `replaceable` one.
    fn check_witnessed(
        &self,
        own: &ConfirmedLog,
        offered: &InputChain,
        ticks: Range<u32>,
        seats: Seats,
        replaceable: Option<Input>,
    ) -> Result<(), Forgery> {
        for tick in ticks {
            let inputs = offered.at(tick);
            for seat in seats.iter() {
                let is_true = match self.witnessed_input(own, seat, tick) {
                    Some(input) => input == inputs[seat] || Some(input) == replaceable,
                    // Another's input may still be on its way to us. Ours cannot have come before we gave it.
                    None => seat != self.seat,
                };
                if !is_true {
                    return Err(Forgery::Inputs { seat });
                }
            }
        }
        Ok(())
    }

    /// On any side of a split, our seat has what we gave or else a bot.
    fn check_own(&self, own: &ConfirmedLog, offered: &InputChain, mut ticks: Range<u32>) -> Result<(), Forgery> {
        if self.own_inputs.remembered_from.is_none_or(|tick| ticks.start < tick) {
            return Ok(());
        }
        let is_as_given = |tick: u32| {
            let input = offered.at(tick)[self.seat];
            input == Input::ABSENT
                || self.witnessed_input(own, self.seat, tick) == Some(input)
                || self.own_inputs.has(tick, input)
        };
        if ticks.all(is_as_given) { Ok(()) } else { Err(Forgery::Inputs { seat: self.seat }) }
    }
}

impl OwnInputs {
    /// For a game that has been in the race since it began.
    pub fn from_the_start() -> Self {
        Self { stretches: Vec::new(), remembered_from: Some(0) }
    }

    /// Keeps what we gave in `session`, if we had one. The next epoch begins at `next_tick`.
    pub fn end_epoch(&mut self, session: Option<&RollbackSession>, next_tick: u32) {
        match session {
            Some(session) => {
                let streams = session.streams();
                let inputs = streams.of(streams.seat()).to_vec();
                self.stretches.push(Stretch { first_tick: session.first_tick(), inputs });
            }
            // Before the reload we may have ridden as far as we could predict.
            None => self.remembered_from = Some(next_tick + REWRITE_LIMIT_TICKS),
        }
    }

    fn has(&self, tick: u32, input: Input) -> bool {
        self.stretches.iter().any(|stretch| {
            let index = tick.checked_sub(stretch.first_tick);
            index.is_some_and(|index| stretch.inputs.get(index as usize) == Some(&input))
        })
    }
}

//! The derby's rival, who has eyes only for one other rider.

use super::{Bot, Pilot, Surroundings};
use crate::rider::RiderMode;
use crate::tuning::*;
use crate::{Button, Input, Race};

impl Race {
    /// The rider whom `seat` marks, if a rival is riding it: the first who is no rival.
    pub fn marked_by(&self, seat: usize) -> Option<usize> {
        let is_rival = |seat: usize| self.bots[seat].pilot() == Pilot::Rival;
        let riding = is_rival(seat) && self.riders[seat].held.holds(Button::Autopilot) && !self.runs[seat].is_absent();
        if !riding {
            return None;
        }
        (0..self.riders().len()).find(|&other| !is_rival(other))
    }

    /// Whether `seat` is a rival who is flinching.
    pub fn is_flinching(&self, seat: usize) -> bool {
        self.bots[seat].is_flinching(self.tick)
    }
}

impl Bot {
    /// `input`, after any flinch at the marked rider's brake. It stands up for the whole flinch, but
    /// brakes only while they do: a dab must not cost it more than it costs them.
    pub(super) fn flinch(&mut self, input: Input, around: &Surroundings) -> Input {
        let Some(marked) = around.marked.map(|seat| &around.riders[seat]) else { return input };
        let startled = marked.held.holds(Button::Brake) && marked.mode() == RiderMode::Carve;
        let moving = around.rider().speed() > RIVAL_LEAST_SPEED;
        if startled && moving && u64::from(around.tick) >= self.flinched_at + u64::from(RIVAL_CALM_TICKS) {
            self.flinched_at = around.tick.into();
        }
        if !self.is_flinching(around.tick) {
            return input;
        }
        let braking = input.holds(Button::Brake) || (startled && moving);
        input.with(Button::Tuck, false).with(Button::Boost, false).with(Button::Brake, braking)
    }

    fn is_flinching(&self, tick: u32) -> bool {
        self.flinched_at != 0 && u64::from(tick) < self.flinched_at + u64::from(RIVAL_FLINCH_TICKS)
    }
}

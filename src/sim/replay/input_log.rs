//! Everything that was held during a race, tick by tick.

use crate::{Input, Inputs, MAX_RIDERS};
use alloc::sync::Arc;
use alloc::vec::Vec;

/// The inputs of a stretch of ticks. Only changes are kept, so a seat that a bot rides costs nothing. Clones share
/// them until one is added to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputLog {
    ticks: u32,
    seats: Arc<[SeatLog; MAX_RIDERS]>,
}

/// The changes of one seat's input, in order. Every seat begins on autopilot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SeatLog {
    /// A page for every [`PAGE_TICKS`], as far as the last change. This halves the size of a change.
    pages: Vec<Vec<Change>>,
}

const PAGE_TICKS: u32 = 1 << u16::BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Change {
    tick_in_page: u16,
    input: Input,
}

impl InputLog {
    /// How many ticks it holds.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Adds one tick.
    pub fn push(&mut self, inputs: &Inputs) {
        for (seat, &input) in Arc::make_mut(&mut self.seats).iter_mut().zip(inputs) {
            seat.hold_from(self.ticks, input);
        }
        self.ticks += 1;
    }

    /// What was held at `tick`.
    pub fn at(&self, tick: u32) -> Inputs {
        self.seats.each_ref().map(|seat| seat.at(tick))
    }

    /// What was held at each tick.
    pub fn iter(&self) -> impl Iterator<Item = Inputs> {
        (0..self.ticks).map(|tick| self.at(tick))
    }

    /// This many ticks, with no change in any seat.
    pub(crate) fn on_autopilot(ticks: u32) -> Self {
        Self { ticks, ..Self::default() }
    }

    pub(crate) fn seats(&self) -> &[SeatLog] {
        &*self.seats
    }

    pub(crate) fn seat_mut(&mut self, seat: usize) -> &mut SeatLog {
        &mut Arc::make_mut(&mut self.seats)[seat]
    }
}

impl FromIterator<Inputs> for InputLog {
    fn from_iter<I: IntoIterator<Item = Inputs>>(ticks: I) -> Self {
        let mut log = Self::default();
        for inputs in ticks {
            log.push(&inputs);
        }
        log
    }
}

impl SeatLog {
    /// Notes that `input` is held from `tick` on, which is later than every change so far.
    pub fn hold_from(&mut self, tick: u32, input: Input) {
        if input == last_input(&self.pages) {
            return;
        }
        let page = (tick / PAGE_TICKS) as usize;
        self.pages.resize_with(page + 1, Vec::new);
        self.pages[page].push(Change { tick_in_page: (tick % PAGE_TICKS) as u16, input });
    }

    /// Each change, with its tick.
    pub fn changes(&self) -> impl Iterator<Item = (u32, Input)> {
        self.pages.iter().zip(0..).flat_map(|(changes, page)| {
            changes.iter().map(move |change| (page * PAGE_TICKS + u32::from(change.tick_in_page), change.input))
        })
    }

    fn at(&self, tick: u32) -> Input {
        let page = (tick / PAGE_TICKS) as usize;
        let Some(changes) = self.pages.get(page) else { return last_input(&self.pages) };
        match changes.partition_point(|change| u32::from(change.tick_in_page) <= tick % PAGE_TICKS) {
            0 => last_input(&self.pages[..page]),
            count => changes[count - 1].input,
        }
    }
}

/// What is held after all of `pages`.
fn last_input(pages: &[Vec<Change>]) -> Input {
    pages.iter().rev().find_map(|changes| changes.last()).map_or(Input::AUTOPILOT, |change| change.input)
}

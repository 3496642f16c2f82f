//! Everything that was held during a race, tick by tick.

use super::Replay;
use crate::{Input, Inputs, MAX_RIDERS};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use bytemuck::cast;
use serde::{Deserialize, Serialize};

/// The inputs of a stretch of ticks. Only changes are kept, so a seat that a bot rides costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Columns", into = "Columns")]
pub struct InputLog {
    ticks: u32,
    /// For each seat, the ticks at which its input changed, in order. Every seat begins on autopilot.
    changes: [Vec<(u32, Input)>; MAX_RIDERS],
}

/// Like stands beside like, and each value is its difference from the one before: that compresses best.
#[derive(Serialize, Deserialize)]
struct Columns {
    ticks: u32,
    seats: [Changes; MAX_RIDERS],
}

#[derive(Default, Serialize, Deserialize)]
struct Changes {
    /// The kinds of change that there are: what is added to the steering, and the buttons that flip.
    kinds: Vec<[u8; 2]>,
    /// For each change, the ticks without one before it, and its kind.
    gaps: Vec<u32>,
    which: Vec<u16>,
}

impl InputLog {
    /// How many ticks it holds.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Adds one tick.
    pub fn push(&mut self, inputs: &Inputs) {
        for (changes, &input) in self.changes.iter_mut().zip(inputs) {
            if input != changes.last().map_or(Input::AUTOPILOT, |&(_, held)| held) {
                changes.push((self.ticks, input));
            }
        }
        self.ticks += 1;
    }

    /// What was held at `tick`.
    pub fn at(&self, tick: u32) -> Inputs {
        self.changes.each_ref().map(|changes| {
            let before = &changes[..changes.partition_point(|&(changed, _)| changed <= tick)];
            before.last().map_or(Input::AUTOPILOT, |&(_, held)| held)
        })
    }

    /// As bytes that can be sent.
    pub fn pack(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("inputs are plain data")
    }

    /// The inputs that [`pack`](Self::pack) gave `bytes` for.
    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    /// What was held at each tick.
    pub fn iter(&self) -> impl Iterator<Item = Inputs> {
        (0..self.ticks).map(|tick| self.at(tick))
    }
}

impl FromIterator<Inputs> for InputLog {
    fn from_iter<I: IntoIterator<Item = Inputs>>(ticks: I) -> Self {
        let mut tape = Self::default();
        ticks.into_iter().for_each(|inputs| tape.push(&inputs));
        tape
    }
}

impl From<InputLog> for Columns {
    fn from(tape: InputLog) -> Self {
        let columns = |changes: Vec<(u32, Input)>| {
            let (mut columns, mut earliest, mut before) = (Changes::default(), 0, [0; 2]);
            let mut known = BTreeMap::new();
            for (tick, input) in changes {
                let [steering, buttons]: [u8; 2] = cast(input);
                columns.gaps.push(tick - earliest);
                let kind = [steering.wrapping_sub(before[0]), buttons ^ before[1]];
                columns.which.push(*known.entry(kind).or_insert_with(|| {
                    columns.kinds.push(kind);
                    (columns.kinds.len() - 1) as u16
                }));
                (earliest, before) = (tick + 1, [steering, buttons]);
            }
            columns
        };
        Self { ticks: tape.ticks, seats: tape.changes.map(columns) }
    }
}

impl TryFrom<Columns> for InputLog {
    type Error = &'static str;

    fn try_from(Columns { ticks, seats }: Columns) -> Result<Self, Self::Error> {
        let mut tape = Self { ticks, ..Self::default() };
        for (changes, Changes { kinds, gaps, which }) in tape.changes.iter_mut().zip(seats) {
            if ticks > Replay::MAX_TICKS || gaps.len() != which.len() {
                return Err("the columns do not make a tape");
            }
            let (mut earliest, mut held) = (0_u32, [0_u8; 2]);
            for (gap, which) in gaps.into_iter().zip(which) {
                let [steering, buttons] = kinds.get(usize::from(which)).ok_or("a change is of no kind")?;
                let tick = earliest.checked_add(gap).filter(|&tick| tick < ticks).ok_or("a change is past the end")?;
                (earliest, held) = (tick + 1, [held[0].wrapping_add(*steering), held[1] ^ buttons]);
                changes.push((tick, cast(held)));
            }
        }
        Ok(tape)
    }
}

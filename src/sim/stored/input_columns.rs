//! A race's inputs, as formats 1 and 2 of a replay store them. These types are frozen.
//!
//! Like stands beside like, and each value is its difference from the one before: that compresses best.

use super::column::Column;
use super::encoding::{self, Reader};
use crate::replay::{InputLog, Replay, ReplayError};
use crate::{Input, MAX_RIDERS};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// A list of seats is no longer than a byte can number.
pub(super) const MAX_SEATS: usize = 256;

/// The inputs of every seat.
pub(super) struct InputColumns {
    pub ticks: u32,
    /// A seat that is not listed stays on autopilot.
    pub seats: Vec<SeatColumns>,
}

/// The changes of one seat's input.
pub(super) struct SeatColumns {
    /// The kinds of change that there are: what is added to the steering, and the buttons that flip.
    kinds: Vec<[u8; 2]>,
    /// For each change, the ticks without one before it.
    gaps: Column<u32>,
    /// For each change, its index in `kinds`.
    kind_indices: Column<u16>,
}

impl InputColumns {
    /// Reads them with their count of seats, as format 2 has them.
    pub fn read(reader: &mut Reader) -> Result<Self, ReplayError> {
        Ok(Self { ticks: reader.value()?, seats: reader.list(MAX_SEATS, SeatColumns::read)? })
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        encoding::write(bytes, &self.ticks);
        encoding::write_list(bytes, &self.seats, SeatColumns::write);
    }
}

impl SeatColumns {
    pub fn read(reader: &mut Reader) -> Result<Self, ReplayError> {
        let most_changes = Replay::MAX_TICKS as usize;
        Ok(Self {
            kinds: reader.list(1 << u16::BITS, Reader::value)?,
            gaps: Column::read(reader, most_changes)?,
            kind_indices: Column::read(reader, most_changes)?,
        })
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        encoding::write(bytes, &self.kinds);
        self.gaps.write(bytes);
        self.kind_indices.write(bytes);
    }

    fn from_changes(changes: impl Iterator<Item = (u32, Input)>) -> Self {
        let mut columns = Self { kinds: Vec::new(), gaps: Column::new(), kind_indices: Column::new() };
        let mut known_kinds = BTreeMap::new();
        let mut earliest = 0;
        let mut before = [0; 2];
        for (tick, input) in changes {
            let [steering, buttons]: [u8; 2] = bytemuck::cast(input);
            let kind = [steering.wrapping_sub(before[0]), buttons ^ before[1]];
            let index = *known_kinds.entry(kind).or_insert(columns.kinds.len());
            if index == columns.kinds.len() {
                columns.kinds.push(kind);
            }
            columns.gaps.push(tick - earliest);
            columns.kind_indices.push(index as u16);
            earliest = tick + 1;
            before = [steering, buttons];
        }
        columns
    }

    fn add_to(&self, log: &mut InputLog, seat: usize) -> Result<(), ReplayError> {
        if self.gaps.len() != self.kind_indices.len() {
            return Err(ReplayError::Damaged);
        }
        let ticks = log.ticks();
        let changes = log.seat_mut(seat);
        let mut earliest = 0_u32;
        let mut held = [0_u8; 2];
        for (gap, index) in self.gaps.values().zip(self.kind_indices.values()) {
            let [steering, buttons] = *self.kinds.get(usize::from(index?)).ok_or(ReplayError::Damaged)?;
            let tick = earliest.saturating_add(gap?);
            if tick >= ticks {
                return Err(ReplayError::Damaged);
            }
            held = [held[0].wrapping_add(steering), held[1] ^ buttons];
            changes.hold_from(tick, bytemuck::cast(held));
            earliest = tick + 1;
        }
        Ok(())
    }
}

impl From<&InputLog> for InputColumns {
    fn from(log: &InputLog) -> Self {
        let mut seats: Vec<_> = log.seats().iter().map(|seat| SeatColumns::from_changes(seat.changes())).collect();
        while seats.last().is_some_and(|seat| seat.kinds.is_empty()) {
            seats.pop();
        }
        Self { ticks: log.ticks(), seats }
    }
}

impl TryFrom<InputColumns> for InputLog {
    type Error = ReplayError;

    fn try_from(columns: InputColumns) -> Result<Self, ReplayError> {
        if columns.ticks > Replay::MAX_TICKS {
            return Err(ReplayError::TooLong);
        }
        if columns.seats.len() > MAX_RIDERS {
            return Err(ReplayError::Newer);
        }
        let mut log = Self::on_autopilot(columns.ticks);
        for (seat, changes) in columns.seats.into_iter().enumerate() {
            changes.add_to(&mut log, seat)?;
        }
        Ok(log)
    }
}

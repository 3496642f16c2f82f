//! One rider's poses, as formats 1 and 2 of a replay store them. These types are frozen.

use super::column::Column;
use super::encoding::{self, Reader};
use crate::replay::{PoseLog, Replay, ReplayError};
use crate::rider::pose::Pose;
use alloc::vec::Vec;

/// The channels that this game knows. One that a replay leaves out is zero, and any after them are passed over.
const KNOWN_CHANNELS: usize = 10;
/// More channels than a pose will ever have.
const MAX_CHANNELS: usize = 64;

/// Each channel of the poses by itself, as differences from one pose to the next.
pub(super) struct PoseColumns(pub Vec<Column<i32>>);

impl PoseColumns {
    /// Reads them with their count of channels, as format 2 has them.
    pub fn read(reader: &mut Reader) -> Result<Self, ReplayError> {
        reader.list(MAX_CHANNELS, Self::read_channel).map(Self)
    }

    pub fn read_channel(reader: &mut Reader) -> Result<Column<i32>, ReplayError> {
        Column::read(reader, PoseLog::count_after(Replay::MAX_TICKS))
    }

    /// How many poses its first channel holds.
    pub fn count(&self) -> usize {
        self.0.first().map_or(0, Column::len)
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        encoding::write_list(bytes, &self.0, Column::write);
    }
}

impl From<&PoseLog> for PoseColumns {
    fn from(log: &PoseLog) -> Self {
        let mut columns: Vec<_> = (0..KNOWN_CHANNELS).map(|_| Column::new()).collect();
        let mut before = [0; KNOWN_CHANNELS];
        for &pose in log.poses() {
            let channels = to_channels(pose);
            for (index, column) in columns.iter_mut().enumerate() {
                column.push(channels[index] - before[index]);
            }
            before = channels;
        }
        Self(columns)
    }
}

impl TryFrom<PoseColumns> for PoseLog {
    type Error = ReplayError;

    fn try_from(stored: PoseColumns) -> Result<Self, ReplayError> {
        let count = stored.count();
        let PoseColumns(columns) = stored;
        if columns.iter().any(|column| column.len() != count) {
            return Err(ReplayError::Damaged);
        }
        let mut rows = alloc::vec![[0; KNOWN_CHANNELS]; count];
        for (channel, column) in columns.iter().enumerate().take(KNOWN_CHANNELS) {
            let mut value = 0_i32;
            for (row, difference) in rows.iter_mut().zip(column.values()) {
                value = value.wrapping_add(difference?);
                row[channel] = value;
            }
        }
        let mut poses = Vec::with_capacity(count);
        for &row in &rows {
            poses.push(from_channels(row).ok_or(ReplayError::Damaged)?);
        }
        Self::from_poses(poses).ok_or(ReplayError::Damaged)
    }
}

/// Lengths are in 32nds of a metre, angles in 128ths of a turn, the edge in eighths and a tumble in 64ths.
fn to_channels(pose: Pose) -> [i32; KNOWN_CHANNELS] {
    let Pose { progress, offset, clearance, turn, flip, edge, tumbled, mode, grab, flags } = pose;
    [
        progress,
        offset,
        clearance.into(),
        turn.into(),
        flip.into(),
        edge.into(),
        tumbled.into(),
        mode.into(),
        grab.into(),
        flags.into(),
    ]
}

fn from_channels(channels: [i32; KNOWN_CHANNELS]) -> Option<Pose> {
    let [progress, offset, clearance, turn, flip, edge, tumbled, mode, grab, flags] = channels;
    let pose = Pose {
        progress,
        offset,
        clearance: clearance.try_into().ok()?,
        turn: turn.try_into().ok()?,
        flip: flip.try_into().ok()?,
        edge: edge.try_into().ok()?,
        tumbled: tumbled.try_into().ok()?,
        mode: mode.try_into().ok()?,
        grab: grab.try_into().ok()?,
        flags: flags.try_into().ok()?,
    };
    pose.is_sound().then_some(pose)
}

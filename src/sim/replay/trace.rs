//! Where one rider was seen to be, ten times a second. It needs no physics to be shown.

use crate::rider::pose::{self, Pose};
use crate::{Fx, Ground, Rider};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Ticks between two poses.
pub(super) const STRIDE: u32 = 6;

/// One rider's poses from tick 0 on. There is always at least one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Columns", into = "Columns")]
pub struct PoseLog(Vec<Pose>);

/// Each channel by itself, as differences.
#[derive(Serialize, Deserialize)]
struct Columns([Vec<i32>; size_of::<Pose>() / size_of::<i32>()]);

impl PoseLog {
    pub(super) fn new(rider: &Rider, ground: &dyn Ground) -> Self {
        Self([rider.pose(ground)].into())
    }

    pub(super) fn add(&mut self, rider: &Rider, ground: &dyn Ground) {
        self.0.push(rider.pose(ground));
    }

    /// The rider at `tick`, to be drawn, and their progress. After the last pose they stand there.
    pub fn rider(&self, ground: &dyn Ground, tick: u32) -> (Rider, Fx) {
        let poses = [0, 1].map(|later| &self.0[((tick / STRIDE) as usize + later).min(self.0.len() - 1)]);
        Rider::posed(ground, poses, Fx::ratio((tick % STRIDE) as i32, STRIDE as i32), STRIDE as i32)
    }
}

impl From<PoseLog> for Columns {
    fn from(trace: PoseLog) -> Self {
        Self(core::array::from_fn(|channel| {
            let mut before = 0;
            trace.0.iter().map(|pose| pose[channel] - core::mem::replace(&mut before, pose[channel])).collect()
        }))
    }
}

impl TryFrom<Columns> for PoseLog {
    type Error = &'static str;

    fn try_from(Columns(columns): Columns) -> Result<Self, Self::Error> {
        let count = columns[0].len();
        if count == 0 || columns.iter().any(|column| column.len() != count) {
            return Err("the columns do not make poses");
        }
        let mut pose = Pose::default();
        let next = |index: usize| {
            pose.iter_mut().zip(&columns).for_each(|(value, column)| *value = value.wrapping_add(column[index]));
            pose::is_sound(&pose).then_some(pose).ok_or("a pose is out of bounds")
        };
        (0..count).map(next).collect::<Result<_, _>>().map(Self)
    }
}

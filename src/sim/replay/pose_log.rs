//! Where one rider was seen to be, ten times a second. It needs no physics to be shown.

use crate::rider::pose::Pose;
use crate::tuning::COUNTDOWN_TICKS;
use crate::{Fx, Ground, Rider, Run};
use alloc::sync::Arc;
use alloc::vec::Vec;

/// One rider's poses from tick 0 on. There is always at least one. Clones share them until one is added to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PoseLog(Arc<Vec<Pose>>);

impl PoseLog {
    /// Ticks from one pose to the next. Every stored format takes this for granted.
    pub(crate) const INTERVAL_TICKS: u32 = 6;

    /// The rider at `tick`, to be drawn, and their progress. After the last pose they stand there.
    pub fn rider(&self, ground: &dyn Ground, tick: u32) -> (Rider, Fx) {
        let index = (tick / Self::INTERVAL_TICKS) as usize;
        let last = self.0.len() - 1;
        let share = Fx::ratio((tick % Self::INTERVAL_TICKS) as i32, Self::INTERVAL_TICKS as i32);
        Rider::posed(ground, &self.0[index.min(last)], &self.0[(index + 1).min(last)], share, Self::INTERVAL_TICKS)
    }

    /// The milliseconds from "go" at which the rider first got this far down, if they did.
    pub fn time_at(&self, metres: Fx) -> Option<u32> {
        let index = self.0.windows(2).position(|pair| pair[0].metres() < metres && pair[1].metres() >= metres)?;
        let share = metres.ramp(self.0[index].metres(), self.0[index + 1].metres());
        let ticks = (Fx::int(index as i32) + share) * Self::INTERVAL_TICKS as i32 - Fx::int(COUNTDOWN_TICKS as i32);
        Some(Run::milliseconds(ticks.max(Fx::ZERO)))
    }

    /// How many poses there are once a race has reached `tick`.
    pub(crate) fn count_after(tick: u32) -> usize {
        (tick / Self::INTERVAL_TICKS) as usize + 1
    }

    /// For a rider at tick 0.
    pub(super) fn starting_at(pose: Pose) -> Self {
        Self(Arc::new([pose].into()))
    }

    /// The log of `poses`, unless there are none.
    pub(crate) fn from_poses(poses: Vec<Pose>) -> Option<Self> {
        if poses.is_empty() { None } else { Some(Self(Arc::new(poses))) }
    }

    pub(crate) fn poses(&self) -> &[Pose] {
        &self.0
    }

    pub(super) fn push(&mut self, pose: Pose) {
        Arc::make_mut(&mut self.0).push(pose);
    }
}

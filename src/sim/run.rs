//! One rider's way through one race: progress, splits and finish.

use crate::coins::CollectedCoins;
use crate::event::EventWriter;
use crate::tuning::{COUNTDOWN_TICKS, STALL_SPEED, TICK_RATE};
use crate::{EventKind, Fx};
use bytemuck::{Contiguous, Pod, Zeroable};

/// The lines that a rider crosses in order, evenly spaced. The last is the finish.
pub const CHECKPOINTS: usize = 4;

/// How one rider's race is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Run {
    /// Metres from the start line.
    pub progress: Fx,
    /// The highest speed so far, in m/s.
    pub top_speed: Fx,
    splits: [Fx; CHECKPOINTS],
    /// What tricks had paid when the run ended, or have so far.
    pub(crate) points: u64,
    pub(crate) collected_coins: CollectedCoins,
    passed: u32,
    /// How often the rider has tumbled.
    pub wipeouts: u32,
    stall_ticks: u32,
    /// The longest unbroken time under 2 m/s.
    pub longest_stall_ticks: u32,
    /// The start slot, counted from the left.
    pub slot: u32,
    pub(crate) absent: u32,
    /// The [`Ending`] that stopped it short of the line, plus one; or 0.
    stopped: u32,
    /// When that was, in ticks from "go".
    stopped_at: u32,
}

/// The ways in which a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u32)]
pub enum Ending {
    /// It crossed the line.
    Finished,
    /// The avalanche reached it.
    Buried,
    /// It crashed, under sudden death.
    WipedOut,
    /// It all but stopped, under sudden death.
    OutOfSteam,
    /// It was the last one left in a knockout.
    Survived,
}

impl Run {
    /// The time at each checkpoint passed so far, in ticks from "go", interpolated inside the tick.
    pub fn splits(&self) -> &[Fx] {
        &self.splits[..self.passed as usize]
    }

    /// The finishing time, as for [`splits`](Self::splits).
    #[inline]
    pub fn finish(&self) -> Option<Fx> {
        (self.passed as usize == CHECKPOINTS).then_some(self.splits[CHECKPOINTS - 1])
    }

    /// How the run has ended and when, if it has. One that runs out of time has no ending.
    #[inline]
    pub fn ending(&self) -> Option<(Ending, Fx)> {
        let stopped = self.stopped.checked_sub(1).and_then(Ending::from_integer);
        match stopped {
            Some(ending) => Some((ending, Fx::int(self.stopped_at as i32))),
            None => self.finish().map(|time| (Ending::Finished, time)),
        }
    }

    /// The race's tick in which the run ended.
    pub fn ended_at(&self) -> Option<u32> {
        self.ending().map(|(_, time)| COUNTDOWN_TICKS + time.floor() as u32)
    }

    /// A speed in m/s, in tenths of a km/h.
    pub fn tenths_of_kmh(speed: Fx) -> i32 {
        const TENTHS_PER_METRE_A_SECOND: i32 = 36;
        (speed * TENTHS_PER_METRE_A_SECOND).round()
    }

    /// Ends the run short of the line, where it stands.
    pub(crate) fn stop(&mut self, ending: Ending, tick: u32) {
        self.stopped = ending.into_integer() + 1;
        self.stopped_at = tick - COUNTDOWN_TICKS;
    }

    /// How many coins the rider has taken.
    pub fn coins(&self) -> u32 {
        self.collected_coins.count()
    }

    /// Whether the rider has taken the coin at `index` of [`Ground::coins`](crate::Ground::coins).
    pub fn has_coin(&self, index: usize) -> bool {
        self.collected_coins.holds(index)
    }

    /// Whether the player is gone and a bot rides for them; for a finisher, whether it did at the line.
    pub fn is_absent(&self) -> bool {
        self.absent != 0
    }

    /// Takes those of a replay's splits, in milliseconds, that lie before `tick`.
    pub(crate) fn recall_splits(&mut self, splits: &[u32], tick: u32) {
        let now = Fx::int(tick as i32 - COUNTDOWN_TICKS as i32);
        for time in splits.iter().copied().map(Self::ticks).take_while(|&time| time <= now) {
            self.splits[self.passed as usize] = time;
            self.passed += 1;
        }
    }

    /// A time in ticks as whole milliseconds.
    pub fn milliseconds(ticks: Fx) -> u32 {
        (ticks * 1000 / TICK_RATE).round() as u32
    }

    /// A time in milliseconds as ticks.
    pub(crate) fn ticks(milliseconds: u32) -> Fx {
        Fx::from_bits(i64::from(milliseconds) << Fx::FRACTION_BITS) * TICK_RATE / 1000
    }

    /// How far down a race of `length` checkpoint `index` lies.
    pub fn checkpoint(length: Fx, index: usize) -> Fx {
        length * (index as i32 + 1) / CHECKPOINTS as i32
    }

    /// Records one tick's riding.
    pub(crate) fn record(&mut self, progress: Fx, speed: Fx, length: Fx, events: &mut EventWriter) {
        if self.stopped != 0 {
            return;
        }
        let before = core::mem::replace(&mut self.progress, progress);
        if self.finish().is_some() {
            return;
        }
        self.top_speed = self.top_speed.max(speed);
        self.stall_ticks = if speed < STALL_SPEED { self.stall_ticks + 1 } else { 0 };
        self.longest_stall_ticks = self.longest_stall_ticks.max(self.stall_ticks);

        let index = self.passed as usize;
        let line = Self::checkpoint(length, index);
        if before < line && progress >= line {
            self.splits[index] =
                Fx::int((events.tick - COUNTDOWN_TICKS) as i32) + (line - before) / (progress - before);
            self.passed += 1;
            let kind = if self.finish().is_some() { EventKind::Finish } else { EventKind::Checkpoint };
            events.emit(kind).amount = index as u32;
        }
    }
}

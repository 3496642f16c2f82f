//! A replay that is being watched.

use super::clock::Clock;
use super::screens::Page;
use crate::platform::system;
use crate::view::RaceView;
use powderline_sim::replay::{Playback, Replay};
use powderline_sim::tuning::TICK_RATE;

/// The speeds on offer, in thousandths.
const PACES: [u32; 5] = [1000, 500, 250, 100, 2000];
/// A step moves this many seconds while playing, and one tick in a pause.
const STEP: i32 = 5;

/// What can be asked of the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watching {
    Pause,
    Step(i8),
    /// To these thousandths of the whole.
    Seek(u16),
    Pace,
    NextRider,
}

pub struct Viewer {
    /// Changes with each seek, so that no trail or sound runs across the cut.
    id: u64,
    playback: Playback,
    clock: Clock,
    focus: usize,
    pace: usize,
    paused: bool,
    /// The pages that it was opened from.
    pub pages: Vec<Page>,
}

impl Viewer {
    pub fn new(replay: Replay, pages: Vec<Page>) -> Self {
        let (id, focus) = (u64::from_le_bytes(crate::platform::random()), replay.setup.seat.into());
        Self {
            id,
            playback: Playback::new(replay),
            clock: Clock::new(system::now()),
            focus,
            pace: 0,
            paused: false,
            pages,
        }
    }

    pub fn act(&mut self, action: Watching) {
        let (tick, end) = self.ticks();
        match action {
            Watching::Pause if tick == end => self.cut_to(0),
            Watching::Pause => self.paused ^= true,
            Watching::Step(way) if self.paused => self.playback.seek(tick.saturating_add_signed(way.into())),
            Watching::Step(way) => self.cut_to(tick.saturating_add_signed(i32::from(way) * STEP * TICK_RATE)),
            Watching::Seek(thousandths) => self.cut_to(end * u32::from(thousandths) / 1000),
            Watching::Pace => self.pace = (self.pace + 1) % PACES.len(),
            Watching::NextRider => {
                self.focus = (self.focus + 1) % self.playback.replay().setup.riders.len();
                self.cut_to(tick);
            }
        }
    }

    /// It stands still while it is not `in_view`.
    pub fn advance(&mut self, now: f64, in_view: bool) {
        let ticks = self.clock.advance(now, if in_view && self.is_playing() { self.pace() } else { 0 });
        self.playback.seek(self.playback.tick() + ticks);
    }

    /// The present tick, and the last.
    pub fn ticks(&self) -> (u32, u32) {
        (self.playback.tick(), self.playback.replay().inputs.ticks())
    }

    pub fn is_playing(&self) -> bool {
        !self.paused && self.ticks().0 < self.ticks().1
    }

    /// The speed at which it plays, when it does, in thousandths.
    pub fn pace(&self) -> u32 {
        PACES[self.pace]
    }

    pub fn stage(&self) -> RaceView<'_> {
        let setup = &self.playback.replay().setup;
        RaceView {
            focus: self.focus,
            ..RaceView::new(self.id, setup, self.playback.ground(), self.playback.frames(), self.clock.between())
        }
    }

    fn cut_to(&mut self, tick: u32) {
        self.id = self.id.wrapping_add(1);
        self.playback.seek(tick);
    }
}

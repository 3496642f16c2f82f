//! A replay that is being watched.

use super::replay_camera::ReplayCamera;
use super::tick_clock::TickClock;
use powderline_sim::replay::{Playback, Replay};
use powderline_sim::tuning::TICK_RATE;
use powderline_view::RaceView;

/// The speeds on offer, in thousandths, in the order in which they are stepped through.
const PACES: [u32; 5] = [1000, 500, 250, 100, 2000];
/// A step moves this far while playing, and one tick in a pause.
const STEP_TICKS: i32 = 5 * TICK_RATE;

pub struct ReplaySession {
    /// Changes with each cut, so that no trail or sound runs across it.
    id: u64,
    playback: Playback,
    clock: TickClock,
    followed_seat: usize,
    camera: ReplayCamera,
    pace_index: usize,
    paused: bool,
}

impl ReplaySession {
    /// `id` must be random.
    pub fn new(id: u64, replay: Replay, seconds: f64) -> Self {
        let mut session = Self {
            id,
            followed_seat: replay.setup.seat.into(),
            playback: Playback::new(replay),
            clock: TickClock::new(seconds),
            camera: ReplayCamera::default(),
            pace_index: 0,
            paused: false,
        };
        session.direct();
        session
    }

    /// Plays on to the present. It stands still while it is not `in_view`.
    pub fn advance(&mut self, seconds: f64, in_view: bool) {
        let pace = if in_view && self.is_playing() { self.pace() } else { 0 };
        let ticks = self.clock.advance(seconds, pace);
        self.playback.seek(self.playback.tick() + ticks);
        self.direct();
    }

    /// At the end, this starts it again.
    pub fn toggle_pause(&mut self) {
        if self.playback.tick() == self.last_tick() {
            self.paused = false;
            self.cut_to(0);
        } else {
            self.paused = !self.paused;
        }
    }

    /// `way` is -1 to step back, and 1 to step on.
    pub fn step(&mut self, way: i8) {
        let tick = self.playback.tick();
        if self.paused {
            self.playback.seek(tick.saturating_add_signed(way.into()));
        } else {
            self.cut_to(tick.saturating_add_signed(i32::from(way) * STEP_TICKS));
        }
    }

    /// Goes to a share of the whole, from 0 to 1.
    pub fn seek(&mut self, share: f32) {
        let tick = (self.last_tick() as f32 * share) as u32;
        if tick != self.playback.tick() {
            self.cut_to(tick);
        }
    }

    pub fn next_pace(&mut self) {
        self.pace_index = (self.pace_index + 1) % PACES.len();
    }

    pub fn follow_next_rider(&mut self) {
        self.followed_seat = (self.followed_seat + 1) % self.replay().setup.riders.len();
        self.camera.keep_to_rider();
        self.cut_to(self.playback.tick());
    }

    pub fn next_camera(&mut self) {
        self.camera.next(self.replay().setup.riders.len());
    }

    pub fn camera(&self) -> &ReplayCamera {
        &self.camera
    }

    pub fn replay(&self) -> &Replay {
        self.playback.replay()
    }

    /// How far through it is, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.playback.tick() as f32 / self.last_tick().max(1) as f32
    }

    pub fn is_playing(&self) -> bool {
        !self.paused && self.playback.tick() < self.last_tick()
    }

    /// The speed at which it plays, when it does, in thousandths.
    pub fn pace(&self) -> u32 {
        PACES[self.pace_index]
    }

    pub fn view(&self) -> RaceView<'_> {
        let playback = &self.playback;
        let view =
            RaceView::new(self.id, &self.replay().setup, playback.ground(), playback.frames(), self.clock.between());
        RaceView { focus: self.followed_seat, ..view }
    }

    pub fn last_tick(&self) -> u32 {
        self.replay().inputs.ticks()
    }

    fn cut_to(&mut self, tick: u32) {
        self.id = self.id.wrapping_add(1);
        self.playback.seek(tick);
        self.camera.forget_shot();
        self.direct();
    }

    fn direct(&mut self) {
        self.followed_seat = self.camera.watch(&self.playback.frames()[1], self.playback.ground(), self.followed_seat);
    }
}

//! The hard bot's run down a draft, ridden a slice at a time.

use powderline_sim::course::StuckWatch;
use powderline_sim::rider::RiderMode;
use powderline_sim::{Fx, Ground, Input, MAX_RIDERS, Race, Run, step};
use powderline_view::real;
use powderline_view::sketch::TracePoint;

/// The seconds of each frame that it may take.
const SLICE_SECONDS: f64 = 0.004;
/// The stopwatch is looked at once in this many points.
const POINTS_PER_LOOK: usize = 8;

pub struct BotRun {
    race: Race,
    /// The run so far. Beyond where the bot has come, it is still the run before the last edit.
    pub trace: Vec<TracePoint>,
    /// How many of those points are of this run.
    fresh: usize,
    watch: StuckWatch,
    /// Once it has ended: its time in milliseconds, or else the progress at which it is stuck.
    pub outcome: Option<Result<u32, Fx>>,
}

impl BotRun {
    /// `race` is at its countdown, and `trace` is shown until it is ridden over.
    pub fn new(race: Race, trace: Vec<TracePoint>) -> Self {
        Self { race, trace, fresh: 0, watch: StuckWatch::START, outcome: None }
    }

    pub fn advance(&mut self, ground: &dyn Ground, stopwatch: &dyn Fn() -> f64) {
        if self.outcome.is_some() {
            return;
        }
        let began = stopwatch();
        let earlier = self.trace.split_off(self.fresh);
        while self.outcome.is_none() {
            self.ride_to_next_point(ground);
            if self.trace.len().is_multiple_of(POINTS_PER_LOOK) && stopwatch() - began > SLICE_SECONDS {
                break;
            }
        }
        self.fresh = self.trace.len();
        if self.outcome.is_none() {
            let reached = real(self.race.runs()[0].progress);
            self.trace.extend(earlier.iter().filter(|point| point.progress > reached));
        }
    }

    /// The last point at or before `progress` at which the bot is on the snow.
    pub fn point_before(&self, progress: f32) -> Option<&TracePoint> {
        self.trace.iter().rfind(|point| point.progress <= progress && point.mode == RiderMode::Carve)
    }

    fn ride_to_next_point(&mut self, ground: &dyn Ground) {
        for _ in 0..TracePoint::TICKS {
            step(&mut self.race, ground, &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        let rider = &self.race.riders()[0];
        let run = &self.race.runs()[0];
        if rider.mode() != RiderMode::Gate {
            self.trace.push(TracePoint {
                progress: real(run.progress),
                offset: real(ground.track(rider.position.level()).offset),
                lift: real(rider.clearance()),
                speed: real(rider.speed()),
                mode: rider.mode(),
            });
        }
        if let Some(time) = run.finish() {
            self.outcome = Some(Ok(Run::milliseconds(time)));
        } else if self.race.is_over() || self.watch.is_stuck(&self.race) {
            self.outcome = Some(Err(run.progress));
        }
    }
}

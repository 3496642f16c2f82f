//! Where each rider went on the ground that was last raced on, and where they wiped out.
//!
//! It is kept by distance down the run rather than by time. So a rematch writes over it, and a replay, wherever it
//! seeks to, only writes the same again.

use super::TrailMap;
use crate::RaceView;
use crate::math::real;
use glam::Vec2;
use powderline_sim::rider::RiderMode;
use powderline_sim::{GroundSpec, MAX_RIDERS, Seed};

const STEP_METRES: f32 = 8.0;
/// No map is longer than this many steps.
const MOST_STEPS: usize = 750;

#[derive(Default)]
pub struct RideLog {
    ground: Option<(Seed, GroundSpec)>,
    rides: [Ride; MAX_RIDERS],
}

#[derive(Default)]
struct Ride {
    /// One for each `STEP_METRES` that has been seen.
    steps: Vec<Option<Step>>,
    /// The index of the step that they were last seen in, and whether they were tumbling.
    latest: usize,
    was_tumbling: bool,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub progress: f32,
    /// In metres across the mountain and down it.
    pub at: Vec2,
    pub wiped_out: bool,
}

impl RideLog {
    pub fn follow(&mut self, view: &RaceView) {
        if !self.is_of(view.seed, view.ground_spec) {
            *self = Self { ground: Some((view.seed, view.ground_spec.clone())), ..Self::default() };
        }
        let race = view.race();
        for ((ride, rider), run) in self.rides.iter_mut().zip(race.riders()).zip(race.runs()) {
            let progress = real(run.progress.min(race.length()));
            let index = (progress / STEP_METRES) as usize;
            let is_tumbling = rider.mode() == RiderMode::Tumble;
            if run.ending().is_some() || race.is_over() {
                ride.steps.truncate(index + 1);
            }
            // A run that a wipeout ends is over in the very tick that the tumble begins.
            let has_just_fallen = is_tumbling && !ride.was_tumbling && run.finish().is_none();
            if index < MOST_STEPS && (run.ending().is_none() || has_just_fallen) {
                let at = Vec2::new(real(rider.position.x), real(rider.position.z));
                ride.note(index, Step { progress, at, wiped_out: has_just_fallen });
            }
            ride.was_tumbling = is_tumbling;
        }
    }

    /// The ride that `map` asks for, from the top down. It is empty if that was never seen.
    pub fn ride_on(&self, map: &TrailMap) -> Vec<Step> {
        let ride = map.ride_of.filter(|_| self.is_of(map.seed, &map.ground)).and_then(|seat| self.rides.get(seat));
        ride.iter().flat_map(|ride| ride.steps.iter().flatten()).copied().collect()
    }

    fn is_of(&self, seed: Seed, ground: &GroundSpec) -> bool {
        self.ground.as_ref().is_some_and(|(logged_seed, logged)| *logged_seed == seed && logged == ground)
    }
}

impl Ride {
    fn note(&mut self, index: usize, step: Step) {
        if self.steps.len() <= index {
            self.steps.resize(index + 1, None);
        }
        if index > self.latest || step.wiped_out || self.steps[index].is_none() {
            self.steps[index] = Some(step);
        }
        // A reset takes a rider back a little, over their own wipeout. Only a new start counts as going back.
        let has_restarted = index == 0;
        self.latest = if has_restarted { 0 } else { self.latest.max(index) };
    }
}

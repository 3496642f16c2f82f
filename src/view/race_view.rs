//! What the view is told about a race: two ticks of it, and the moment between them to show.

use crate::conditions::{self, Conditions};
use glam::Vec3;
use powderline_sim::replay::RiderResult;
use powderline_sim::{Event, Fx, Ground, GroundSpec, Race, RaceSetup, Rider, RiderSetup, Seed};

/// One moment of one race, and who is in it.
pub struct RaceView<'a> {
    /// Changes when a different race is shown.
    pub id: u64,
    pub seed: Seed,
    /// What `ground` was built from. The view builds a copy of its own.
    pub ground_spec: &'a GroundSpec,
    pub ground: &'a dyn Ground,
    /// The light and the weather.
    pub conditions: Conditions,
    /// The previous tick and the present one.
    pub frames: &'a [Race; 2],
    /// How far from the first to the second the moment is, from 0 to 1.
    pub between: f32,
    /// The seat of the rider whom the camera follows.
    pub focus: usize,
    pub riders: &'a [RiderSetup],
    pub ghosts: &'a [Ghost],
    /// What has happened since the last frame, each told once.
    pub events: &'a [Event],
    /// Whether the start waits for the rider to let go of a sling, rather than for a countdown.
    pub slung: bool,
    /// The ticks for which it has so waited.
    pub waited: f64,
}

/// An earlier run, shown beside this one. Nothing touches it.
#[derive(Clone, Debug)]
pub struct Ghost {
    pub setup: RiderSetup,
    /// Its figure is washed with this, and it is pointed out in it.
    pub colour: Vec3,
    pub result: RiderResult,
    /// At the previous tick and the present one.
    pub riders: [Rider; 2],
    pub progress: Fx,
}

impl<'a> RaceView<'a> {
    /// The race that `setup` describes, following the rider in its own seat.
    pub fn new(id: u64, setup: &'a RaceSetup, ground: &'a dyn Ground, frames: &'a [Race; 2], between: f32) -> Self {
        Self {
            id,
            seed: setup.seed,
            ground_spec: &setup.ground,
            ground,
            conditions: Conditions::of_race(&setup.ground, setup.seed),
            frames,
            between,
            focus: setup.seat.into(),
            riders: &setup.riders,
            ghosts: &[],
            events: &[],
            slung: false,
            waited: 0.0,
        }
    }

    /// The race at the present tick.
    pub fn race(&self) -> &Race {
        &self.frames[1]
    }

    /// The seed of the woods and the ranges.
    pub(crate) fn scenery_seed(&self) -> Seed {
        conditions::scenery_seed(self.ground_spec, self.seed)
    }

    /// A clock in ticks for the scenery, which goes on while the race's own is waiting.
    pub fn scenery_clock(&self) -> f64 {
        self.clock() + self.waited
    }

    /// The race clock in ticks.
    pub fn clock(&self) -> f64 {
        let [before, now] = self.frames;
        f64::from(before.tick()) + f64::from(self.between) * f64::from(now.tick() - before.tick())
    }
}

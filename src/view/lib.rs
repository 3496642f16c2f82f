//! Everything that is drawn. The view only reads the race: it is given two ticks and shows a moment
//! between them.

mod avalanche;
mod backdrop;
mod camera;
mod course;
mod effects;
mod finish;
mod forest;
mod gpu;
mod horizon;
pub mod hud;
mod landscape;
mod lane;
mod lens;
mod lift;
mod models;
mod mountainside;
pub mod palette;
mod prints;
mod props;
mod quality;
mod renderer;
mod rider;
mod scene;
mod soft;
mod solids;
mod start;
mod terrain;
pub mod ui;
mod units;

pub use camera::Framing;
pub use gpu::{DrawStats, Gpu};
pub use quality::Quality;
pub use renderer::{Picture, Renderer};
pub use scene::{Scene, Style};
pub use units::real;

use powderline_sim::replay::RiderResult;
use powderline_sim::{Event, Fx, Ground, GroundSpec, Race, Rider, Seed};
use powderline_sim::{RaceSetup, RiderSetup};

/// One moment of one race, and who is in it.
pub struct RaceView<'a> {
    /// Changes when a different race is shown.
    pub id: u64,
    pub seed: Seed,
    pub venue: &'a GroundSpec,
    pub ground: &'a dyn Ground,
    /// The previous tick and the present one.
    pub frames: &'a [Race; 2],
    /// How far from the first to the second the moment is.
    pub between: f32,
    /// The rider whom the camera follows.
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
    pub entry: RiderSetup,
    pub mark: RiderResult,
    /// At the previous tick and the present one.
    pub riders: [Rider; 2],
    pub progress: Fx,
}

impl<'a> RaceView<'a> {
    /// The race on `setup`, following the rider whose card it is.
    pub fn new(id: u64, setup: &'a RaceSetup, ground: &'a dyn Ground, frames: &'a [Race; 2], between: f32) -> Self {
        let (seed, focus) = (setup.seed, setup.seat.into());
        Self {
            id,
            seed,
            venue: &setup.ground,
            ground,
            frames,
            between,
            focus,
            riders: &setup.riders,
            ghosts: &[],
            events: &[],
            slung: false,
            waited: 0.0,
        }
    }

    pub fn race(&self) -> &Race {
        &self.frames[1]
    }

    pub fn time_of_day(&self) -> palette::TimeOfDay {
        palette::TimeOfDay::of(landscape::scenery(self.venue, self.seed))
    }

    /// A clock in ticks for the scenery, which goes on while the race's own is waiting.
    pub fn scenery_clock(&self) -> f64 {
        self.clock() + self.waited
    }

    /// The race clock in ticks.
    pub fn clock(&self) -> f64 {
        f64::from(self.frames[0].tick())
            + f64::from(self.between) * f64::from(self.frames[1].tick() - self.frames[0].tick())
    }
}

//! Everything that is drawn. The view only reads the race: it is given two ticks and shows a moment
//! between them.

mod backdrop;
mod camera;
mod course;
mod effects;
mod finish;
mod forest;
mod gpu;
pub mod hud;
mod lens;
mod lift;
mod models;
pub mod palette;
mod props;
mod quality;
mod rider;
mod scene;
mod soft;
mod solids;
mod terrain;
pub mod ui;
mod units;

pub use camera::Framing;
pub use gpu::{Gpu, Tally};
pub use quality::Quality;
pub use scene::{Scene, Style};
pub use units::real;

use powderline_sim::{Event, Race, Seed};

/// One moment of one race, and who is in it.
pub struct Stage<'a> {
    /// Changes when a different race is shown.
    pub id: u64,
    pub seed: Seed,
    /// The previous tick and the present one.
    pub frames: &'a [Race; 2],
    /// How far from the first to the second the moment is.
    pub between: f32,
    /// The rider whom the camera follows.
    pub focus: usize,
    pub cast: &'a [Character],
    /// What has happened since the last frame, each told once.
    pub events: &'a [Event],
}

/// How one rider appears.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub name: String,
    /// An index into [`palette::OUTFITS`].
    pub outfit: usize,
    /// Whether a person has this seat.
    pub human: bool,
}

impl Stage<'_> {
    pub fn race(&self) -> &Race {
        &self.frames[1]
    }

    /// The race clock in ticks.
    pub fn clock(&self) -> f64 {
        f64::from(self.frames[0].tick())
            + f64::from(self.between) * f64::from(self.frames[1].tick() - self.frames[0].tick())
    }
}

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
mod math;
mod models;
mod mountainside;
pub mod palette;
mod prints;
mod props;
mod quality;
mod race_view;
mod renderer;
mod rider;
mod scene;
mod soft;
mod solids;
mod start;
mod terrain;
pub mod ui;

pub use camera::Framing;
pub use gpu::{DrawStats, Gpu};
pub use math::real;
pub use quality::Quality;
pub use race_view::{Ghost, RaceView};
pub use renderer::{Picture, Renderer};
pub use scene::{Scene, SceneSettings};

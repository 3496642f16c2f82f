//! Everything that is drawn. The view only reads the race: it is given two ticks and shows a moment between them.
//!
//! | Module | What it holds |
//! |---|---|
//! | `renderer` | One frame: the scene, then the HUD or a menu |
//! | `race_view` | What the view is told about a race |
//! | `scene` | The 3D world: what is animated and queued, and the order in which it is drawn |
//! | `camera` | The cameras, a broadcast's director, frustum culling and occlusion culling |
//! | `mountain`, `course` | The two kinds of landscape, each streamed round the eye |
//! | `snow` | What those two share: the snow's vertex, shader, grain and shadow maps |
//! | `markers` | Edge poles, dye and signs, the start, checkpoints and the finish |
//! | `names` | What the player reads for regions and endings |
//! | `run_shape` | Where the ways and the edges of a run that bends and forks are |
//! | `rider` | The skinned figure, its poses and its animation |
//! | `effects` | Trails, spray, snowfall and the avalanche |
//! | `conditions` | The light and the weather that a seed chooses |
//! | `backdrop` | The sky, the far ranges and the valley, baked for each race |
//! | `models` | Every mesh, built by code |
//! | `batches` | What a frame's geometry is gathered into, so that it takes few draws |
//! | `gpu`, `shaders/` | The graphics context, pipelines, uniforms and post-processing |
//! | `overlay`, `hud`, `ui` | What lies over the world: the HUD, the menus and trail maps |
//! | `sketch` | What the course editor draws over the world, and what a pointer is over there |
//! | `palette`, `quality`, `math` | Colours, the table of quality levels, and arithmetic |
//!
//! A *position* in the world is a `DVec3`. A `Vec3` position is *eye-relative* unless it is said to be otherwise.
//! Lengths are in metres and angles in radians. `x` is to the right, `y` is up and `z` is down the mountain.

mod backdrop;
mod batches;
mod camera;
pub mod conditions;
mod course;
mod effects;
mod gpu;
pub mod hud;
mod markers;
mod math;
mod models;
mod mountain;
mod names;
mod overlay;
pub mod palette;
mod quality;
mod race_view;
mod renderer;
mod rider;
mod run_shape;
mod scene;
pub mod sketch;
mod snow;
pub mod ui;

pub use camera::{Director, Framing, Orbit, Podium, Shot};
pub use gpu::{DrawStats, Gpu};
pub use math::{Smoothing, fixed, precise, radians, real, vector};
pub use quality::Quality;
pub use race_view::{Ghost, RaceView};
pub use renderer::{FrameContents, Renderer};
pub use scene::{Scene, SceneSettings};

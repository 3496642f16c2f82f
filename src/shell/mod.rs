//! Runs the app: gives it the platform's events, carries out its effects, and has its picture drawn and heard.

mod game_loop;
mod icon;
mod picture;
mod race_event_feed;
mod sound;
mod window;

pub use window::{WindowOptions, open_window};
#[cfg(target_arch = "wasm32")]
pub use {game_loop::Shell, window::with_running};

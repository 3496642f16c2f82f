//! Everything that is heard. It is all synthesised, and all derived from the race and its events.
//!
//! Each frame a [`RaceListener`] turns the race into a [`Mix`], from which the [`Mixer`] makes samples.

mod cues;
mod listener;
mod mixer;
mod music;
#[cfg(test)]
mod tests;
mod voice;

pub use cues::Cue;
pub use listener::RaceListener;
pub use mixer::{Mix, Mixer};

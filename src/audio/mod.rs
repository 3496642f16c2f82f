//! Everything that is heard. It is all synthesised, and all derived from the race and its events.
//!
//! Each frame a [`RaceListener`] turns the race into a [`Mix`], from which the [`Mixer`] makes samples.
//! On the shaped mountain, the [`Ambience`] adds the sound of each place to that mix.

mod ambience;
mod ambient_sounds;
mod cues;
mod echo;
mod listener;
mod mixer;
mod music;
#[cfg(test)]
mod tests;
mod voice;

pub use ambience::Ambience;
pub use cues::Cue;
pub use listener::RaceListener;
pub use mixer::{Mix, Mixer};

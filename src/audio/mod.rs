//! Everything that is heard. It is all synthesised, and all derived from the race and its events.

mod cues;
mod director;
mod mixer;
mod music;
mod voice;

pub use cues::Cue;
pub use director::Director;
pub use mixer::{Mixer, Order};

#[cfg(test)]
mod tests;

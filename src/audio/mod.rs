//! Everything that is heard. It is all synthesised, and all derived from the race and its events.
//!
//! Each frame a [`RaceListener`] turns the race into a [`Mix`], and the [`Ambience`] adds what belongs to the ground:
//! its music, and the sound of each place. From that the [`Mixer`] makes samples.

mod ambience;
mod ambient_sounds;
mod board;
mod crowd;
mod cues;
mod filter;
mod limiter;
mod listener;
mod mix;
mod mixer;
mod music;
mod reverb;
mod riding;
#[cfg(test)]
mod tests;
mod voice;

pub use ambience::{Ambience, RaceAudioInput};
pub use cues::Cue;
pub use listener::RaceListener;
pub use mix::Mix;
pub use mixer::Mixer;

/// Sound is made this many samples at a time. Notes begin, and filters are tuned, only between blocks.
const BLOCK: usize = 64;

/// Left and right.
type Block = [glam::Vec2; BLOCK];

const SILENT_BLOCK: Block = [glam::Vec2::ZERO; BLOCK];

fn real(value: powderline_sim::Fx) -> f32 {
    value.bits() as f32 / powderline_sim::Fx::ONE.bits() as f32
}

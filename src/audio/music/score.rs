//! What a piece is written as. The strings in it are in the [notation](super::notation).

use super::Layer;
use super::instruments::Instrument;

pub const BEATS_A_BAR: usize = 4;
pub const BARS_A_SECTION: usize = 8;

pub struct Score {
    /// The major key whose scale it keeps to, as a note's name. A piece in a minor key gives its relative major.
    pub scale: &'static str,
    pub beats_a_minute: f32,
    /// Four for sixteenth notes, and three for a jig.
    pub steps_a_beat: usize,
    /// The share by which each even step is longer, and each odd one shorter.
    pub swing: f32,
    /// Brings it to the loudness of the others.
    pub gain: f32,
    /// The chords and the tune of the A section and of the B section.
    pub sections: [[&'static str; BARS_A_SECTION]; 2],
    /// They take turns at the tune.
    pub leads: [Player; 2],
    pub parts: &'static [Part],
}

/// One line of the accompaniment.
pub struct Part {
    pub layer: Layer,
    pub player: Player,
    /// What it plays in the A section and in the B section, over and over.
    pub patterns: [&'static str; 2],
}

#[derive(Clone, Copy)]
pub struct Player {
    pub instrument: Instrument,
    /// In a part, the MIDI key above which chords are voiced. In a lead, the semitones by which the tune is moved.
    pub register: i32,
    pub gain: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

impl Score {
    pub fn steps_a_bar(&self) -> usize {
        self.steps_a_beat * BEATS_A_BAR
    }
}

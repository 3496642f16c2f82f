//! The short sounds, each a few notes.

use super::ambient_sounds;
use super::voice::{Note, Wave::*, midi_pitch};
use powderline_sim::mountain::PlaceKind;

/// The MIDI keys that a trick's chime climbs, one further for each trick of a combo.
const TRICK_SCALE: [i32; 8] = [74, 78, 81, 83, 86, 90, 93, 95];

/// Something that is heard once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Count,
    Go,
    Jump,
    /// How hard, from 0 to 1.
    Landing(f32),
    Trick {
        combo: u8,
        perfect: bool,
    },
    Rail,
    NearMiss,
    Carve,
    Air,
    /// The call of a place. Its `number` varies it.
    Place {
        kind: PlaceKind,
        number: u32,
    },
    Knock,
    Brush,
    Wipeout,
    Coin,
    /// The crowd has thrown a crate.
    Cheer,
    Crate,
    Checkpoint,
    Finish,
    Press,
}

impl Cue {
    /// The score. Each note is given as its wave, its pitch in hertz, its gain and its length in seconds.
    pub(super) fn notes(self) -> Vec<Note> {
        match self {
            Self::Count => vec![Note::new(Bell, midi_pitch(71), 0.3, 0.3)],
            Self::Go => chime(&[83, 90], 0.0, 0.2, 0.9),
            Self::Jump => vec![
                Note::new(Noise, 700.0, 0.4, 0.2).sliding_to(2600.0),
                Note::new(Sine, 130.0, 0.2, 0.1).sliding_to(240.0),
            ],
            Self::Landing(force) => vec![
                Note::new(Sine, 115.0, 0.2 + 0.25 * force, 0.22).sliding_to(48.0),
                Note::new(Noise, 1500.0, 0.25 + 0.35 * force, 0.35).sliding_to(350.0),
            ],
            Self::Trick { combo, perfect } => {
                let count = if perfect { 4 } else { 2 };
                let first = usize::from(combo).min(TRICK_SCALE.len() - 4);
                chime(&TRICK_SCALE[first..first + count], 0.065, 0.15, 0.5)
            }
            Self::Rail => [523.0, 1370.0, 2210.0].map(|pitch| Note::new(Bell, pitch, 0.12, 0.3)).into(),
            Self::NearMiss => vec![
                Note { attack: 0.04, ..Note::new(Noise, 3200.0, 0.45, 0.28).sliding_to(600.0) },
                Note::new(Bell, midi_pitch(90), 0.07, 0.3),
            ],
            Self::Carve => vec![
                Note { attack: 0.05, ..Note::new(Noise, 1400.0, 0.2, 0.2).sliding_to(4200.0) },
                Note::new(Bell, midi_pitch(81), 0.09, 0.35).after(0.08),
            ],
            Self::Air => chime(&[62, 69, 74], 0.04, 0.09, 0.6),
            Self::Place { kind, number } => ambient_sounds::notes(kind, number),
            Self::Knock => {
                vec![Note::new(Sine, 190.0, 0.36, 0.15).sliding_to(70.0), Note::new(Noise, 900.0, 0.45, 0.12)]
            }
            Self::Brush => vec![Note::new(Noise, 3800.0, 0.35, 0.3).sliding_to(1800.0)],
            Self::Wipeout => [thud(0.0, 0.65), thud(0.42, 0.4), thud(0.8, 0.25)].concat(),
            Self::Coin => chime(&[88, 95], 0.05, 0.11, 0.25),
            Self::Cheer => vec![shout(900.0, 0.0), shout(1400.0, 0.08), shout(2100.0, 0.15)],
            Self::Crate => vec![
                Note::new(Noise, 1100.0, 0.4, 0.1),
                Note::new(Sine, 110.0, 0.25, 0.5).sliding_to(440.0),
                Note::new(Bell, midi_pitch(86), 0.12, 0.4).after(0.3),
            ],
            Self::Checkpoint => chime(&[81, 86], 0.11, 0.2, 0.6),
            Self::Finish => chime(&[62, 69, 74, 78, 81, 86], 0.1, 0.15, 1.8),
            Self::Press => vec![Note::new(Bell, midi_pitch(81), 0.12, 0.09)],
        }
    }
}

/// Bells on these MIDI keys, each `gap` seconds after the last.
fn chime(keys: &[i32], gap: f32, gain: f32, length: f32) -> Vec<Note> {
    let bell = |(index, &key)| Note::new(Bell, midi_pitch(key), gain, length).after(index as f32 * gap);
    keys.iter().enumerate().map(bell).collect()
}

/// One bounce of a rider on the snow.
fn thud(delay: f32, gain: f32) -> [Note; 2] {
    let body = Note::new(Sine, 125.0, gain * 0.7, 0.28).sliding_to(42.0);
    let snow = Note::new(Noise, 1300.0, gain, 0.45).sliding_to(260.0);
    [body.after(delay), snow.after(delay)]
}

/// One part of a crowd.
fn shout(pitch: f32, delay: f32) -> Note {
    Note { attack: 0.2, ..Note::new(Noise, pitch, 0.16, 1.1).sliding_to(pitch * 1.3).after(delay) }
}

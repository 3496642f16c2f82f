//! The short sounds, each a few notes.

use super::voice::{Note, Wave::*, key};

/// Something that is heard once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Count,
    Go,
    Jump,
    /// How hard, from 0 to 1.
    Landing(f32),
    /// How far into a combo, and whether it was perfect.
    Trick(u8, bool),
    Rail,
    NearMiss,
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
    pub(super) fn notes(self) -> Vec<Note> {
        let run = |keys: &[i32], gap: f32, gain: f32, length: f32| -> Vec<Note> {
            keys.iter()
                .enumerate()
                .map(|(index, &number)| Note::new(Bell, key(number), gain, length).after(index as f32 * gap))
                .collect()
        };
        match self {
            Self::Count => vec![Note::new(Bell, key(71), 0.3, 0.3)],
            Self::Go => run(&[83, 90], 0.0, 0.2, 0.9),
            Self::Jump => vec![
                Note::new(Noise, 700.0, 0.4, 0.2).sliding_to(2600.0),
                Note::new(Sine, 130.0, 0.2, 0.1).sliding_to(240.0),
            ],
            Self::Landing(force) => vec![
                Note::new(Sine, 115.0, 0.2 + 0.25 * force, 0.22).sliding_to(48.0),
                Note::new(Noise, 1500.0, 0.25 + 0.35 * force, 0.35).sliding_to(350.0),
            ],
            Self::Trick(combo, perfect) => {
                let scale = [74, 78, 81, 83, 86, 90, 93, 95];
                run(&scale[usize::from(combo).min(4)..][..if perfect { 4 } else { 2 }], 0.065, 0.15, 0.5)
            }
            Self::Rail => [523.0, 1370.0, 2210.0].map(|pitch| Note::new(Bell, pitch, 0.12, 0.3)).into(),
            Self::NearMiss => vec![
                Note { attack: 0.04, ..Note::new(Noise, 3200.0, 0.45, 0.28).sliding_to(600.0) },
                Note::new(Bell, key(90), 0.07, 0.3),
            ],
            Self::Knock => {
                vec![Note::new(Sine, 190.0, 0.36, 0.15).sliding_to(70.0), Note::new(Noise, 900.0, 0.45, 0.12)]
            }
            Self::Brush => vec![Note::new(Noise, 3800.0, 0.35, 0.3).sliding_to(1800.0)],
            Self::Wipeout => {
                let thud = |(wait, gain): (f32, f32)| {
                    [
                        Note::new(Sine, 125.0, gain * 0.7, 0.28).sliding_to(42.0),
                        Note::new(Noise, 1300.0, gain, 0.45).sliding_to(260.0),
                    ]
                    .map(|note| note.after(wait))
                };
                [(0.0, 0.65), (0.42, 0.4), (0.8, 0.25)].into_iter().flat_map(thud).collect()
            }
            Self::Coin => run(&[88, 95], 0.05, 0.11, 0.25),
            Self::Cheer => [(900.0, 0.0), (1400.0, 0.08), (2100.0, 0.15)]
                .map(|(pitch, wait)| Note {
                    attack: 0.2,
                    ..Note::new(Noise, pitch, 0.16, 1.1).sliding_to(pitch * 1.3).after(wait)
                })
                .into(),
            Self::Crate => vec![
                Note::new(Noise, 1100.0, 0.4, 0.1),
                Note::new(Sine, 110.0, 0.25, 0.5).sliding_to(440.0),
                Note::new(Bell, key(86), 0.12, 0.4).after(0.3),
            ],
            Self::Checkpoint => run(&[81, 86], 0.11, 0.2, 0.6),
            Self::Finish => run(&[62, 69, 74, 78, 81, 86], 0.1, 0.15, 1.8),
            Self::Press => vec![Note::new(Bell, key(81), 0.12, 0.09)],
        }
    }
}

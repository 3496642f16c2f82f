//! The tune: sixteen bars in B minor, played live, so that it costs no download and loops without a seam.

use super::voice::{Note, Voice, Wave, key};
use glam::Vec2;

const BEATS_A_MINUTE: f32 = 118.0;
/// Sixteenth notes.
const STEPS_A_BAR: usize = 16;
pub(super) const BARS: usize = 16;
/// Brings the whole to -16 LUFS.
const LEVEL: f32 = 0.93;

/// Two bars each: the bass note, and the chord above it.
const CHORDS: [(i32, [i32; 4]); 8] = [
    (35, [59, 62, 66, 69]),
    (31, [59, 62, 66, 67]),
    (38, [57, 62, 64, 66]),
    (33, [57, 61, 64, 71]),
    (40, [59, 62, 64, 67]),
    (31, [57, 62, 67, 71]),
    (38, [57, 61, 66, 69]),
    (33, [57, 62, 64, 69]),
];
/// Which note of the chord the arpeggio plays at each step of a bar.
const ARPEGGIO: [usize; STEPS_A_BAR] = [0, 2, 3, 1, 2, 3, 0, 2, 3, 1, 2, 3, 1, 3, 2, 1];
/// The melody, which enters in the second half: a step from there, a key, and its length in steps.
const MELODY: [(usize, i32, u8); 22] = [
    (0, 79, 6),
    (6, 78, 4),
    (10, 76, 6),
    (16, 74, 3),
    (19, 76, 3),
    (22, 71, 10),
    (32, 74, 6),
    (38, 79, 4),
    (42, 81, 6),
    (48, 83, 6),
    (54, 81, 3),
    (58, 79, 6),
    (64, 78, 6),
    (70, 81, 4),
    (74, 85, 6),
    (80, 86, 4),
    (84, 85, 4),
    (88, 81, 8),
    (96, 83, 6),
    (102, 81, 4),
    (106, 76, 10),
    (120, 73, 8),
];

pub(super) struct Music {
    rate: f32,
    step_length: usize,
    /// Samples into the loop.
    position: usize,
    /// Those that go straight out, and those that also echo.
    voices: [Vec<Voice>; 2],
    echo: Vec<Vec2>,
    echo_position: usize,
}

impl Music {
    pub fn new(rate: f32) -> Self {
        let step_length = (rate * 60.0 / BEATS_A_MINUTE / 4.0).round() as usize;
        Self {
            rate,
            step_length,
            position: 0,
            voices: Default::default(),
            echo: vec![Vec2::ZERO; 3 * step_length],
            echo_position: 0,
        }
    }

    /// The length of the loop in samples.
    pub fn length(&self) -> usize {
        self.step_length * STEPS_A_BAR * BARS
    }

    /// Fills a short `block`. Without `drums`, the beat and the bass stay out, for menus.
    pub fn play(&mut self, mut block: &mut [Vec2], drums: bool) {
        while !block.is_empty() {
            if self.position.is_multiple_of(self.step_length) {
                self.strike(self.position / self.step_length, drums);
            }
            let (now, later) = block.split_at_mut(block.len().min(self.step_length - self.position % self.step_length));
            now.fill(Vec2::ZERO);
            self.voices[1].iter_mut().for_each(|voice| voice.add_to(now, self.rate));
            for sample in now.iter_mut() {
                // Each echo comes back from the other side.
                let past = &mut self.echo[self.echo_position];
                *sample += Vec2::new(past.y, past.x) * 0.38;
                *past = *sample;
                self.echo_position = (self.echo_position + 1) % self.echo.len();
            }
            self.voices[0].iter_mut().for_each(|voice| voice.add_to(now, self.rate));
            now.iter_mut().for_each(|sample| *sample *= LEVEL);
            self.position = (self.position + now.len()) % self.length();
            block = later;
        }
    }

    fn strike(&mut self, step: usize, drums: bool) {
        self.voices.iter_mut().for_each(|voices| voices.retain(|voice| !voice.is_over()));
        let (bar, beat, seconds) = (step / STEPS_A_BAR, step % STEPS_A_BAR, self.step_length as f32 / self.rate);
        let (root, chord) = CHORDS[bar / 2];
        let (mut dry, mut wet) = (Vec::new(), Vec::new());

        if beat == 0 {
            let pad = |(index, number): (usize, i32)| Note {
                attack: 0.7,
                brightness: 2.6,
                pan: [-0.6, 0.3, -0.3, 0.6][index],
                ..Note::new(Wave::Saws, key(number), 0.115, 3.2)
            };
            dry.extend(chord.into_iter().enumerate().map(pad));
        }
        let accent = if beat % 3 == 0 { 0.11 } else { 0.06 };
        wet.push(Note {
            pan: if beat % 2 == 0 { -0.5 } else { 0.5 },
            ..Note::new(Wave::Bell, key(chord[ARPEGGIO[beat]] + 12), accent, 0.26)
        });
        let sung = MELODY.iter().filter(|(at, ..)| at + STEPS_A_BAR * BARS / 2 == step);
        wet.extend(sung.map(|&(_, number, steps)| Note {
            attack: 0.02,
            brightness: 2.2,
            ..Note::new(Wave::Saws, key(number), 0.24, f32::from(steps) * seconds * 1.7)
        }));

        if drums {
            if matches!(beat, 2 | 3 | 6 | 10 | 11 | 14) {
                dry.push(Note {
                    brightness: 4.5,
                    ..Note::new(Wave::Saws, key(root + if beat == 14 { 24 } else { 12 }), 0.36, seconds * 2.0)
                });
            }
            if beat % 4 == 0 && !(bar % 8 == 7 && beat >= 8) {
                dry.push(Note::new(Wave::Sine, 150.0, 0.46, 0.24).sliding_to(46.0));
            }
            if beat % 8 == 4 || (bar % 8 == 7 && beat >= 13) {
                wet.push(Note::new(Wave::Noise, 1900.0, 0.26, 0.17));
            }
            if beat % 2 == 0 || bar >= BARS / 2 {
                dry.push(Note {
                    pan: 0.3,
                    ..Note::new(Wave::Noise, 9000.0, if beat % 4 == 2 { 0.1 } else { 0.04 }, 0.06)
                });
            }
        }
        self.voices
            .iter_mut()
            .zip([dry, wet])
            .for_each(|(voices, notes)| voices.extend(notes.into_iter().map(Voice::new)));
    }
}

//! The tune: sixteen bars in B minor, played live, so that it costs no download and loops without a seam.

use super::voice::{Note, Voice, Wave, midi_pitch};
use glam::Vec2;

const BEATS_A_MINUTE: f32 = 118.0;
/// Sixteenth notes.
const STEPS_A_BAR: usize = 16;
pub(super) const BARS: usize = 16;
/// Brings the whole to -16 LUFS.
const LEVEL: f32 = 0.93;
const ECHO_STEPS: usize = 3;
/// The share of each echo that comes back again.
const ECHO_FEEDBACK: f32 = 0.38;
/// In MIDI keys.
const OCTAVE: i32 = 12;
/// Where each note of a chord sounds, from left to right.
const CHORD_PANS: [f32; 4] = [-0.6, 0.3, -0.3, 0.6];
/// The steps of a bar on which the bass plays. It plays the last an octave higher.
const BASS_STEPS: [usize; 6] = [2, 3, 6, 10, 11, 14];

/// Two bars each.
const CHORDS: [Chord; 8] = [
    Chord { bass: 35, keys: [59, 62, 66, 69] },
    Chord { bass: 31, keys: [59, 62, 66, 67] },
    Chord { bass: 38, keys: [57, 62, 64, 66] },
    Chord { bass: 33, keys: [57, 61, 64, 71] },
    Chord { bass: 40, keys: [59, 62, 64, 67] },
    Chord { bass: 31, keys: [57, 62, 67, 71] },
    Chord { bass: 38, keys: [57, 61, 66, 69] },
    Chord { bass: 33, keys: [57, 62, 64, 69] },
];
/// Which note of the chord the arpeggio plays at each step of a bar.
const ARPEGGIO: [usize; STEPS_A_BAR] = [0, 2, 3, 1, 2, 3, 0, 2, 3, 1, 2, 3, 1, 3, 2, 1];
/// It enters in the second half.
const MELODY: [MelodyNote; 22] = [
    MelodyNote { step: 0, key: 79, steps: 6 },
    MelodyNote { step: 6, key: 78, steps: 4 },
    MelodyNote { step: 10, key: 76, steps: 6 },
    MelodyNote { step: 16, key: 74, steps: 3 },
    MelodyNote { step: 19, key: 76, steps: 3 },
    MelodyNote { step: 22, key: 71, steps: 10 },
    MelodyNote { step: 32, key: 74, steps: 6 },
    MelodyNote { step: 38, key: 79, steps: 4 },
    MelodyNote { step: 42, key: 81, steps: 6 },
    MelodyNote { step: 48, key: 83, steps: 6 },
    MelodyNote { step: 54, key: 81, steps: 3 },
    MelodyNote { step: 58, key: 79, steps: 6 },
    MelodyNote { step: 64, key: 78, steps: 6 },
    MelodyNote { step: 70, key: 81, steps: 4 },
    MelodyNote { step: 74, key: 85, steps: 6 },
    MelodyNote { step: 80, key: 86, steps: 4 },
    MelodyNote { step: 84, key: 85, steps: 4 },
    MelodyNote { step: 88, key: 81, steps: 8 },
    MelodyNote { step: 96, key: 83, steps: 6 },
    MelodyNote { step: 102, key: 81, steps: 4 },
    MelodyNote { step: 106, key: 76, steps: 10 },
    MelodyNote { step: 120, key: 73, steps: 8 },
];

pub(super) struct Music {
    sample_rate: f32,
    samples_a_step: usize,
    /// Samples into the loop.
    position: usize,
    dry_voices: Vec<Voice>,
    echoing_voices: Vec<Voice>,
    echo: Vec<Vec2>,
    echo_position: usize,
}

/// In MIDI keys.
struct Chord {
    bass: i32,
    keys: [i32; 4],
}

struct MelodyNote {
    /// From the start of the second half.
    step: usize,
    key: i32,
    /// Its length.
    steps: u8,
}

impl Music {
    pub fn new(sample_rate: f32) -> Self {
        let samples_a_step = (sample_rate * 60.0 / BEATS_A_MINUTE / 4.0).round() as usize;
        Self {
            sample_rate,
            samples_a_step,
            position: 0,
            dry_voices: Vec::new(),
            echoing_voices: Vec::new(),
            echo: vec![Vec2::ZERO; ECHO_STEPS * samples_a_step],
            echo_position: 0,
        }
    }

    /// The length of the loop in samples.
    pub fn length(&self) -> usize {
        self.samples_a_step * STEPS_A_BAR * BARS
    }

    /// Fills a short `block`. Without `drums`, the beat and the bass stay out, for menus.
    pub fn play(&mut self, mut block: &mut [Vec2], drums: bool) {
        while !block.is_empty() {
            let into_step = self.position % self.samples_a_step;
            if into_step == 0 {
                self.begin_step(self.position / self.samples_a_step, drums);
            }
            let (this_step, rest) = block.split_at_mut(block.len().min(self.samples_a_step - into_step));
            self.render(this_step);
            self.position = (self.position + this_step.len()) % self.length();
            block = rest;
        }
    }

    fn render(&mut self, samples: &mut [Vec2]) {
        samples.fill(Vec2::ZERO);
        for voice in &mut self.echoing_voices {
            voice.add_to(samples, self.sample_rate);
        }
        for sample in samples.iter_mut() {
            // Each echo comes back from the other side.
            let past = &mut self.echo[self.echo_position];
            *sample += Vec2::new(past.y, past.x) * ECHO_FEEDBACK;
            *past = *sample;
            self.echo_position = (self.echo_position + 1) % self.echo.len();
        }
        for voice in &mut self.dry_voices {
            voice.add_to(samples, self.sample_rate);
        }
        for sample in samples {
            *sample *= LEVEL;
        }
    }

    fn begin_step(&mut self, step: usize, drums: bool) {
        self.dry_voices.retain(|voice| !voice.is_over());
        self.echoing_voices.retain(|voice| !voice.is_over());
        let bar = step / STEPS_A_BAR;
        let step_in_bar = step % STEPS_A_BAR;
        let chord = &CHORDS[bar / 2];
        if step_in_bar == 0 {
            self.start_pad(chord);
        }
        self.start_arpeggio(chord, step_in_bar);
        self.start_melody(step);
        if drums {
            self.start_bass(chord, step_in_bar);
            self.start_drums(bar, step_in_bar);
        }
    }

    fn start_pad(&mut self, chord: &Chord) {
        for (key, pan) in chord.keys.into_iter().zip(CHORD_PANS) {
            let note = Note::new(Wave::Saws, midi_pitch(key), 0.115, 3.2);
            self.dry_voices.push(Voice::new(Note { attack: 0.7, brightness: 2.6, pan, ..note }));
        }
    }

    fn start_arpeggio(&mut self, chord: &Chord, step: usize) {
        let gain = if step.is_multiple_of(3) { 0.11 } else { 0.06 };
        let pan = if step.is_multiple_of(2) { -0.5 } else { 0.5 };
        let note = Note::new(Wave::Bell, midi_pitch(chord.keys[ARPEGGIO[step]] + OCTAVE), gain, 0.26);
        self.echoing_voices.push(Voice::new(Note { pan, ..note }));
    }

    fn start_melody(&mut self, step: usize) {
        let second_half = STEPS_A_BAR * BARS / 2;
        let Some(written) = MELODY.iter().find(|note| second_half + note.step == step) else { return };
        // Each note rings on into the next.
        let length = f32::from(written.steps) * self.seconds_a_step() * 1.7;
        let note = Note::new(Wave::Saws, midi_pitch(written.key), 0.24, length);
        self.echoing_voices.push(Voice::new(Note { attack: 0.02, brightness: 2.2, ..note }));
    }

    fn start_bass(&mut self, chord: &Chord, step: usize) {
        if BASS_STEPS.contains(&step) {
            let octaves_up = if BASS_STEPS.last() == Some(&step) { 2 } else { 1 };
            let pitch = midi_pitch(chord.bass + octaves_up * OCTAVE);
            let note = Note::new(Wave::Saws, pitch, 0.36, self.seconds_a_step() * 2.0);
            self.dry_voices.push(Voice::new(Note { brightness: 4.5, ..note }));
        }
    }

    fn start_drums(&mut self, bar: usize, step: usize) {
        // At the end of every eighth bar the kick drops out and the snare rolls.
        let is_fill = bar % 8 == 7;
        if step.is_multiple_of(4) && !(is_fill && step >= 8) {
            let kick = Note::new(Wave::Sine, 150.0, 0.46, 0.24).sliding_to(46.0);
            self.dry_voices.push(Voice::new(kick));
        }
        if step % 8 == 4 || (is_fill && step >= 13) {
            let snare = Note::new(Wave::Noise, 1900.0, 0.26, 0.17);
            self.echoing_voices.push(Voice::new(snare));
        }
        if step.is_multiple_of(2) || bar >= BARS / 2 {
            let gain = if step % 4 == 2 { 0.1 } else { 0.04 };
            let hi_hat = Note { pan: 0.3, ..Note::new(Wave::Noise, 9000.0, gain, 0.06) };
            self.dry_voices.push(Voice::new(hi_hat));
        }
    }

    fn seconds_a_step(&self) -> f32 {
        self.samples_a_step as f32 / self.sample_rate
    }
}

//! The one instrument: a wave or a noise, through a filter, under an envelope.

use glam::Vec2;
use std::f32::consts::{PI, TAU};

/// A note is this many time constants of its slide long.
const SLIDE_RATE: f32 = 7.0;
/// The second saw's pitch, as a multiple of the first's.
const DETUNE: f32 = 1.006;
/// The second saw starts out of step, so that the two do not begin with one loud peak.
const DETUNED_START_PHASE: f32 = 0.37;
/// A bell's phase is bent by this harmonic, at first by this many radians.
const BELL_HARMONIC: f32 = 3.0;
const BELL_DEPTH: f32 = 1.1;
const NOISE_DAMPING: f32 = 1.1;
const SAW_DAMPING: f32 = 1.2;
/// A filter's corner stays below this share of the sample rate, short of the half at which it would blow up.
const HIGHEST_CORNER: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wave {
    Sine,
    /// A sine with a bright edge that dies first, as a struck bar has.
    Bell,
    /// Two saws a little out of tune, through a low-pass filter.
    Saws,
    /// Noise in a band round the pitch.
    Noise,
}

/// One sound. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub wave: Wave,
    /// In hertz, at its start.
    pub pitch: f32,
    /// What the pitch slides towards.
    pub final_pitch: f32,
    pub gain: f32,
    pub delay: f32,
    pub attack: f32,
    /// It has died away by this long after its attack.
    pub length: f32,
    /// The filter's corner, as a multiple of the pitch.
    pub brightness: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

/// A note that is sounding.
pub(super) struct Voice {
    note: Note,
    age: f32,
    pitch: f32,
    /// In turns.
    phase: f32,
    detuned_phase: f32,
    filter: Filter,
    noise: Noise,
}

/// A state-variable filter, which stays stable however fast its corner moves.
#[derive(Default)]
pub(super) struct Filter {
    band_state: f32,
    low_state: f32,
    corner: f32,
    damping: f32,
}

/// What a [`Filter`] lets through.
pub(super) struct Filtered {
    /// What lies below the corner.
    pub low: f32,
    /// What lies round it.
    pub band: f32,
}

/// White noise from a xorshift generator, whose state must not be zero.
pub(super) struct Noise(pub u32);

/// The frequency of a MIDI key.
pub(super) fn midi_pitch(key: i32) -> f32 {
    440.0 * ((key - 69) as f32 / 12.0).exp2()
}

impl Note {
    pub const fn new(wave: Wave, pitch: f32, gain: f32, length: f32) -> Self {
        Self { wave, pitch, final_pitch: pitch, gain, delay: 0.0, attack: 0.003, length, brightness: 3.0, pan: 0.0 }
    }

    pub const fn sliding_to(self, pitch: f32) -> Self {
        Self { final_pitch: pitch, ..self }
    }

    pub const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }
}

impl Voice {
    pub fn new(note: Note) -> Self {
        Self {
            note,
            age: -note.delay,
            pitch: note.pitch,
            phase: 0.0,
            detuned_phase: DETUNED_START_PHASE,
            filter: Filter::default(),
            noise: Noise(note.pitch.to_bits() | 1),
        }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.note.attack + self.note.length
    }

    /// Adds its next samples to `block`, which must be short: the filter is tuned once for all of it.
    pub fn add_to(&mut self, block: &mut [Vec2], sample_rate: f32) {
        let note = self.note;
        let step = 1.0 / sample_rate;
        let sides = Vec2::new(1.0 - note.pan.max(0.0), 1.0 + note.pan.min(0.0)) * note.gain;
        if note.wave == Wave::Noise {
            self.filter.tune(self.pitch, NOISE_DAMPING, sample_rate);
        } else {
            self.filter.tune(self.pitch * note.brightness, SAW_DAMPING, sample_rate);
        }
        for sample in block {
            self.age += step;
            if self.age <= 0.0 {
                continue;
            }
            let rise = (self.age / note.attack).min(1.0);
            let decay = (1.0 - (self.age - note.attack).max(0.0) / note.length).max(0.0);
            self.pitch += (note.final_pitch - self.pitch) * (step * SLIDE_RATE / note.length);
            *sample += sides * (self.oscillate(step, decay) * rise * decay * decay);
        }
    }

    /// Moves the wave on by `step` seconds, and gives its value. `decay` falls from 1 to 0 as the note dies.
    fn oscillate(&mut self, step: f32, decay: f32) -> f32 {
        let turns = self.pitch * step;
        self.phase = (self.phase + turns).fract();
        self.detuned_phase = (self.detuned_phase + self.pitch * DETUNE * step).fract();
        match self.note.wave {
            Wave::Sine => (self.phase * TAU).sin(),
            Wave::Bell => {
                let strike = (self.phase * BELL_HARMONIC * TAU).sin() * decay.powi(6) * BELL_DEPTH;
                (self.phase * TAU + strike).sin()
            }
            Wave::Saws => self.filter.pass((saw(self.phase, turns) + saw(self.detuned_phase, turns)) * 0.5).low,
            // A band holds only a part of the noise's power.
            Wave::Noise => self.filter.pass(self.noise.next()).band * 2.0,
        }
    }
}

/// A saw whose drop is spread over two samples, which keeps it from aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let near = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + near(phase) - near(1.0 - phase)
}

impl Filter {
    /// Less `damping` rings more; 1.4 is flat.
    pub fn tune(&mut self, corner_hertz: f32, damping: f32, sample_rate: f32) {
        self.corner = (PI * (corner_hertz / sample_rate).min(HIGHEST_CORNER)).tan();
        self.damping = damping;
    }

    pub fn pass(&mut self, input: f32) -> Filtered {
        let feedback = 1.0 + self.corner * (self.corner + self.damping);
        let band = (self.band_state + self.corner * (input - self.low_state)) / feedback;
        let low = self.low_state + self.corner * band;
        self.band_state = 2.0 * band - self.band_state;
        self.low_state = 2.0 * low - self.low_state;
        Filtered { low, band }
    }
}

impl Noise {
    pub fn next(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0.cast_signed() as f32 / i32::MAX as f32
    }
}

//! The one instrument: a wave or a noise, through a filter, under an envelope.

use glam::Vec2;
use std::f32::consts::{PI, TAU};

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
    /// In hertz, at its start and after a long time.
    pub pitch: (f32, f32),
    pub gain: f32,
    pub wait: f32,
    pub attack: f32,
    /// It has died away by this long after its attack.
    pub length: f32,
    /// The filter's corner, as a multiple of the pitch.
    pub brightness: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

pub(super) struct Voice {
    note: Note,
    age: f32,
    pitch: f32,
    phases: [f32; 2],
    filter: Filter,
    noise: Noise,
}

/// A state-variable filter, which stays stable however fast its corner moves.
#[derive(Default)]
pub(super) struct Filter {
    state: [f32; 2],
    corner: f32,
    damping: f32,
}

pub(super) struct Noise(pub u32);

/// The frequency of a MIDI key.
pub(super) fn key(number: i32) -> f32 {
    440.0 * ((number - 69) as f32 / 12.0).exp2()
}

impl Note {
    pub const fn new(wave: Wave, pitch: f32, gain: f32, length: f32) -> Self {
        Self { wave, pitch: (pitch, pitch), gain, wait: 0.0, attack: 0.003, length, brightness: 3.0, pan: 0.0 }
    }

    pub const fn sliding_to(self, pitch: f32) -> Self {
        Self { pitch: (self.pitch.0, pitch), ..self }
    }

    pub const fn after(self, wait: f32) -> Self {
        Self { wait, ..self }
    }
}

impl Voice {
    pub fn new(note: Note) -> Self {
        Self {
            note,
            age: -note.wait,
            pitch: note.pitch.0,
            phases: [0.0, 0.37],
            filter: Filter::default(),
            noise: Noise(note.pitch.0.to_bits() | 1),
        }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.note.attack + self.note.length
    }

    /// Adds its next samples to `block`, which must be short: the filter is tuned once for all of it.
    pub fn add_to(&mut self, block: &mut [Vec2], rate: f32) {
        let Note { wave, pitch, gain, attack, length, brightness, pan, .. } = self.note;
        let (step, sides) = (1.0 / rate, Vec2::new(1.0 - pan.max(0.0), 1.0 + pan.min(0.0)) * gain);
        let (corner, damping) = if wave == Wave::Noise { (self.pitch, 1.1) } else { (self.pitch * brightness, 1.2) };
        self.filter.tune(corner, damping, rate);
        for sample in block {
            self.age += step;
            if self.age <= 0.0 {
                continue;
            }
            let left = (1.0 - (self.age - attack).max(0.0) / length).max(0.0);
            self.pitch += (pitch.1 - self.pitch) * (step * 7.0 / length);
            self.phases =
                [(self.phases[0] + self.pitch * step).fract(), (self.phases[1] + self.pitch * 1.006 * step).fract()];
            let value = match wave {
                Wave::Sine => (self.phases[0] * TAU).sin(),
                Wave::Bell => (self.phases[0] * TAU + (self.phases[0] * 3.0 * TAU).sin() * left.powi(6) * 1.1).sin(),
                Wave::Saws => {
                    self.filter
                        .pass(self.phases.iter().map(|&phase| saw(phase, self.pitch * step)).sum::<f32>() * 0.5)
                        .0
                }
                Wave::Noise => self.filter.pass(self.noise.next()).1 * 2.0,
            };
            *sample += sides * (value * (self.age / attack).min(1.0) * left * left);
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
    pub fn tune(&mut self, corner: f32, damping: f32, rate: f32) {
        (self.corner, self.damping) = ((PI * (corner / rate).min(0.45)).tan(), damping);
    }

    /// What lies below the corner, and what lies round it.
    pub fn pass(&mut self, input: f32) -> (f32, f32) {
        let band = (self.state[0] + self.corner * (input - self.state[1]))
            / (1.0 + self.corner * (self.corner + self.damping));
        let low = self.state[1] + self.corner * band;
        self.state = [2.0 * band - self.state[0], 2.0 * low - self.state[1]];
        (low, band)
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

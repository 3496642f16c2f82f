//! The ring of hard walls: four delay lines that feed each other.

use super::Block;
use glam::Vec2;

/// In seconds. None is near a multiple of another, so the returns never line up into a pitch.
const DELAYS: [f32; 4] = [0.0371, 0.0533, 0.0719, 0.0977];
/// Each return loses what lies above this many hertz.
const DULL_HERTZ: f32 = 5000.0;
/// Keeps the lines from fading into the smallest floats, which are slow to multiply.
const FLOOR: f32 = 1e-12;

pub(super) struct Reverb {
    lines: [DelayLine; DELAYS.len()],
}

struct DelayLine {
    samples: Vec<f32>,
    oldest: usize,
    /// The share of a sound that comes round again.
    feedback: f32,
    /// A one-pole low-pass filter.
    smoothing: f32,
    smoothed: f32,
}

impl Reverb {
    /// A sound takes `ring_seconds` to fall by 60 dB.
    pub fn new(ring_seconds: f32, sample_rate: f32) -> Self {
        let line = |seconds: f32| DelayLine {
            samples: vec![0.0; (seconds * sample_rate) as usize + 1],
            oldest: 0,
            feedback: 0.001_f32.powf(seconds / ring_seconds),
            smoothing: 1.0 - (-std::f32::consts::TAU * DULL_HERTZ / sample_rate).exp(),
            smoothed: 0.0,
        };
        Self { lines: DELAYS.map(line) }
    }

    /// Takes in `sent`, and adds what the walls return to `block`, `gain` times as loud.
    pub fn add_to(&mut self, block: &mut Block, sent: &Block, gain: f32) {
        let [first, second, third, fourth] = &mut self.lines;
        for (sample, sent) in block.iter_mut().zip(sent) {
            let [a, b, c, d] = [first.read(), second.read(), third.read(), fourth.read()];
            // A Hadamard matrix sends each line into all four, and keeps their power.
            first.write(sent.x + (a + b + c + d) * 0.5);
            second.write(sent.y + (a - b + c - d) * 0.5);
            third.write(sent.y + (a + b - c - d) * 0.5);
            fourth.write(sent.x + (a - b - c + d) * 0.5);
            *sample += Vec2::new(a - c, b + d) * gain;
        }
    }
}

impl DelayLine {
    #[inline(always)]
    fn read(&mut self) -> f32 {
        self.smoothed += (self.samples[self.oldest] - self.smoothed) * self.smoothing;
        self.smoothed * self.feedback
    }

    #[inline(always)]
    fn write(&mut self, sample: f32) {
        self.samples[self.oldest] = sample + FLOOR;
        self.oldest += 1;
        if self.oldest == self.samples.len() {
            self.oldest = 0;
        }
    }
}

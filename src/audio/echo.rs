//! The ring of hard walls: a few delay lines that feed themselves.

use glam::Vec2;

/// In seconds. The short one gives the ring its pitch, and none is a multiple of another.
const DELAYS: [f32; 3] = [0.0113, 0.067, 0.149];
/// The share of a sound that comes round again.
const FEEDBACK: f32 = 0.68;
const GAIN: f32 = 0.4;
/// Anything quieter is dropped, since the smallest floats are slow to multiply.
const SILENCE: f32 = 1e-6;

pub(super) struct Echo {
    lines: [DelayLine; DELAYS.len()],
}

struct DelayLine {
    samples: Vec<Vec2>,
    oldest: usize,
}

impl Echo {
    pub fn new(sample_rate: f32) -> Self {
        let line =
            |seconds: f32| DelayLine { samples: vec![Vec2::ZERO; (seconds * sample_rate) as usize + 1], oldest: 0 };
        Self { lines: DELAYS.map(line) }
    }

    /// Takes in one sample, and gives what the walls return. Each bounce changes ears.
    pub fn next_sample(&mut self, sample: Vec2) -> Vec2 {
        let mut returned = Vec2::ZERO;
        for line in &mut self.lines {
            let delayed = line.samples[line.oldest];
            let bounced = sample + Vec2::new(delayed.y, delayed.x) * FEEDBACK;
            line.samples[line.oldest] = if bounced.abs().max_element() < SILENCE { Vec2::ZERO } else { bounced };
            line.oldest = (line.oldest + 1) % line.samples.len();
            returned += delayed;
        }
        returned * GAIN
    }
}

//! What shapes a sound: a filter, the noise that it is often fed, and a level that never jumps.

use super::BLOCK;
use std::f32::consts::PI;

/// A filter's corner stays below this share of the sample rate, short of the half at which it would blow up.
const HIGHEST_CORNER: f32 = 0.45;
/// A level this near its target has arrived. That also keeps it from the smallest floats, which are slow to multiply.
const ARRIVED: f32 = 1e-5;

/// A state-variable filter, which stays stable however fast its corner moves.
#[derive(Default)]
pub(super) struct Filter {
    band_state: f32,
    low_state: f32,
    corner: f32,
    /// One over the gain of its feedback loop.
    scale: f32,
}

/// What a [`Filter`] lets through.
pub(super) struct Filtered {
    /// What lies below the corner.
    pub low: f32,
    /// What lies round it.
    pub band: f32,
}

/// Noise from a xorshift generator. It is white but for its top octave, which would only be harsh.
pub(super) struct Noise {
    state: u32,
    previous: [f32; 2],
}

/// A value that glides towards its target, a block at a time.
#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    start: f32,
    end: f32,
}

impl Filter {
    /// Less `damping` rings more; 1.4 is flat.
    pub fn tune(&mut self, corner_hertz: f32, damping: f32, sample_rate: f32) {
        self.corner = (PI * (corner_hertz / sample_rate).min(HIGHEST_CORNER)).tan();
        self.scale = 1.0 / (1.0 + self.corner * (self.corner + damping));
    }

    #[inline(always)]
    pub fn pass(&mut self, input: f32) -> Filtered {
        let band = (self.band_state + self.corner * (input - self.low_state)) * self.scale;
        let low = self.low_state + self.corner * band;
        self.band_state = 2.0 * band - self.band_state;
        self.low_state = 2.0 * low - self.low_state;
        Filtered { low, band }
    }
}

impl Noise {
    pub fn new(seed: u32) -> Self {
        // The multiplier spreads seeds that are near each other. The state must not be zero.
        Self { state: seed.wrapping_mul(0x9e37_79b9) | 1, previous: [0.0; 2] }
    }

    #[inline(always)]
    pub fn next(&mut self) -> f32 {
        let white = self.random();
        let [last, before_last] = self.previous;
        self.previous = [white, last];
        (white + 2.0 * last + before_last) * 0.25
    }

    /// A number from -1 to 1, each as likely as any other.
    #[inline(always)]
    pub fn random(&mut self) -> f32 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        self.state.cast_signed() as f32 * (1.0 / i32::MAX as f32)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.random() + 1.0) / 2.0
    }
}

impl Level {
    pub fn new(value: f32) -> Self {
        Self { start: value, end: value }
    }

    /// Over the next block, it goes this `share` of the way to `target`.
    pub fn glide(&mut self, target: f32, share: f32) {
        let gap = target - self.end;
        self.start = self.end;
        self.end = if gap.abs() < ARRIVED { target } else { self.end + gap * share.min(1.0) };
    }

    /// What it is at one sample of the block.
    #[inline(always)]
    pub fn at(self, sample: usize) -> f32 {
        self.start + (self.end - self.start) * (sample as f32 / BLOCK as f32)
    }

    /// What it is at the end of the block.
    pub fn value(self) -> f32 {
        self.end
    }

    pub fn is_silent(self) -> bool {
        self.start == 0.0 && self.end == 0.0
    }
}

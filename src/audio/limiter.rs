//! Turns the sound down just ahead of a peak, so that nothing clips however much plays at once.

use super::filter::Level;
use super::{Block, SILENT_BLOCK};

/// 2 dB under full scale, which leaves room for the peaks between samples.
const CEILING: f32 = 0.79;
/// The gain recovers with this time constant.
const RELEASE_SECONDS: f32 = 0.15;

/// It holds one block back, and so sees each peak coming.
pub(super) struct Limiter {
    held: Block,
    /// The most gain that the held block can take.
    held_limit: f32,
    gain: Level,
}

impl Limiter {
    pub fn new() -> Self {
        Self { held: SILENT_BLOCK, held_limit: 1.0, gain: Level::new(1.0) }
    }

    /// Takes in a block that lasts `seconds`, and gives the one before.
    pub fn pass(&mut self, next: Block, seconds: f32) -> Block {
        let peak = next.iter().map(|sample| sample.abs().max_element()).fold(CEILING, f32::max);
        let next_limit = CEILING / peak;
        let limit = next_limit.min(self.held_limit);
        self.gain.glide(limit, if limit < self.gain.value() { 1.0 } else { seconds / RELEASE_SECONDS });
        self.held_limit = next_limit;

        let mut block = std::mem::replace(&mut self.held, next);
        for (index, sample) in block.iter_mut().enumerate() {
            *sample *= self.gain.at(index);
        }
        block
    }
}

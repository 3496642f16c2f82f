//! The levels of detail of a chunk's snow. Each has half the cells across of the one before.

use glam::Vec3;
use std::ops::Range;

pub(super) const COUNT: usize = 4;
pub(super) const COARSEST: usize = COUNT - 1;

/// Each level is geomorphed into the next between these distances from the eye, and is replaced once all of a chunk
/// has been. A level begins to morph a whole chunk after the last has ended, so that neighbours always agree along
/// their edge.
pub(super) const MORPH_RANGES: [Range<f32>; COUNT] = [40.0..70.0, 150.0..180.0, 260.0..295.0, 375.0..440.0];

/// The level for a chunk whose nearest point is `distance` away.
pub(super) fn at(distance: f32) -> usize {
    MORPH_RANGES.iter().position(|morph| distance < morph.end).unwrap_or(COARSEST)
}

/// From the eye to the nearest point of a level square, as the shader measures it: the greater of `x` and `z`.
#[inline(always)]
pub(super) fn distance(middle: Vec3, side: f32) -> f32 {
    middle.x.abs().max(middle.z.abs()) - side / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snow::CHUNK_SIZE;

    #[test]
    fn a_level_begins_to_morph_a_whole_chunk_after_the_last_has_ended() {
        assert!(MORPH_RANGES.windows(2).all(|pair| pair[1].start >= pair[0].end + CHUNK_SIZE));
    }
}

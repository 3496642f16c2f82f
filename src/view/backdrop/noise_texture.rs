//! The tiling texture of noise from which the backdrop's shaders make cloud, crags, forest and stars.

use crate::math::CosmeticRng;
use noise::core::perlin::perlin_2d;
use noise::permutationtable::{NoiseHasher, PermutationTable};

/// In texels.
pub(super) const SIDE: usize = 256;
const SEED: u32 = 3;
/// The cells of noise across the tile, for each octave.
const OCTAVES: [isize; 5] = [4, 8, 16, 32, 64];

/// Makes Perlin noise repeat, by giving the same gradients to lattice points that are a period apart.
struct Wrapping {
    table: PermutationTable,
    period: isize,
}

/// RGBA: smooth fractal noise, billows with creases between them, fine ridges, and a random number for each texel.
pub(super) fn paint() -> Vec<u8> {
    const SMOOTH: [f32; 5] = [0.42, 0.24, 0.14, 0.08, 0.04];
    const BILLOWS: [f32; 5] = [0.62, 0.52, 0.3, 0.16, 0.08];
    const RIDGES: [f32; 5] = [0.0, 0.0, 0.7, 0.55, 0.4];

    let octaves = OCTAVES.map(|period| Wrapping { table: PermutationTable::new(SEED + period as u32), period });
    let mut rng = CosmeticRng::new(SEED.into());
    let mut texels = Vec::with_capacity(SIDE * SIDE * 4);
    for texel in 0..SIDE * SIDE {
        let samples = octaves.each_ref().map(|octave| octave.sample(texel % SIDE, texel / SIDE));
        let folded = samples.map(f32::abs);
        let sum =
            |values: [f32; 5], weights: [f32; 5]| (0..5).map(|octave| values[octave] * weights[octave]).sum::<f32>();
        let channels = [0.5 + sum(samples, SMOOTH), sum(folded, BILLOWS), 1.0 - sum(folded, RIDGES), rng.unit()];
        texels.extend(channels.map(|value| (value * 255.0) as u8));
    }
    texels
}

impl Wrapping {
    fn sample(&self, column: usize, row: usize) -> f32 {
        // Every octave is zero on its own lattice, so they must not share one.
        let shift = (self.period as f64).sqrt();
        let point = [column, row].map(|texel| texel as f64 / SIDE as f64 * self.period as f64 + shift);
        perlin_2d(point.into(), self) as f32
    }
}

impl NoiseHasher for Wrapping {
    fn hash(&self, lattice_point: &[isize]) -> usize {
        let within_period = self.period - 1;
        self.table.hash(&[lattice_point[0] & within_period, lattice_point[1] & within_period])
    }
}

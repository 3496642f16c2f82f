//! The tiling texture of fine detail that repeats across the snow.

use crate::math::CosmeticRng;
use noise::{NoiseFn, Perlin};
use std::f64::consts::TAU;

/// In texels.
pub(super) const SIDE: usize = 256;
const SEED: u32 = 7;

/// The layers of noise at one texel, each roughly from -1 to 1.
#[derive(Clone, Copy)]
struct Noise {
    broad: f64,
    drift: f64,
    fine: f64,
    /// Long and thin, down the fall line.
    streaks: f64,
}

/// RGBA: wind ripples, scratches on ice, glints, and a groomer's corduroy.
pub(super) fn paint() -> Vec<u8> {
    const RIPPLE_CONTRAST: f64 = 2.3;
    const SPECKLE: f32 = 0.025;
    const GLINT_CHANCE: f32 = 0.004;
    const DIMMEST_GLINT: f32 = 0.4;

    let perlin = Perlin::new(SEED);
    let mut rng = CosmeticRng::new(SEED.into());
    let noise: Vec<Noise> = (0..SIDE * SIDE).map(|texel| Noise::at(&perlin, texel % SIDE, texel / SIDE)).collect();
    let noise_at = |column: usize, row: usize| noise[row % SIDE * SIDE + column % SIDE];

    let mut texels = Vec::with_capacity(SIDE * SIDE * 4);
    for row in 0..SIDE {
        for column in 0..SIDE {
            let here = noise_at(column, row);
            // The drifts are lit from along the diagonal.
            let rise = noise_at(column + 1, row + 1).drift_height() - here.drift_height();
            let ripples = 0.5 + rise * RIPPLE_CONTRAST + f64::from(rng.jitter(SPECKLE));
            let glint = if rng.chance(GLINT_CHANCE) { rng.within(DIMMEST_GLINT..1.0).into() } else { 0.0 };
            texels.extend([ripples, here.scratches(), glint, corduroy(column)].map(|value| (value * 255.0) as u8));
        }
    }
    texels
}

impl Noise {
    fn at(perlin: &Perlin, column: usize, row: usize) -> Self {
        let u = column as f64 / SIDE as f64;
        let v = row as f64 / SIDE as f64;
        let layer = |cells_across, cells_down| tiling_noise(perlin, u, v, cells_across, cells_down);
        Self { broad: layer(3.0, 2.0), drift: layer(9.0, 5.0), fine: layer(26.0, 17.0), streaks: layer(90.0, 3.0) }
    }

    /// Drifts with rounded backs and sharp crests, as wind leaves them.
    fn drift_height(self) -> f64 {
        const SWELL: f64 = 2.6;
        const CREST_WOBBLE: f64 = 0.14;
        const MEAN_CREST: f64 = 0.75;
        const ROUGHNESS: f64 = 0.09;
        let from_crest = (self.drift + self.fine * CREST_WOBBLE).abs();
        self.broad * SWELL - from_crest * (MEAN_CREST + self.broad).max(0.0) + self.fine * ROUGHNESS
    }

    /// The lines that edges and wind leave on ice, and patches where it is scuffed all over.
    fn scratches(self) -> f64 {
        const LINE_THRESHOLD: f64 = 0.22;
        const LINE_CONTRAST: f64 = 3.0;
        const NO_LINES_ABOVE: f64 = 0.6;
        const SCUFF_THRESHOLD: f64 = 0.25;
        let lines = ((self.streaks - LINE_THRESHOLD) * LINE_CONTRAST).max(0.0);
        let scuffs = (self.broad + self.drift * 0.5 - SCUFF_THRESHOLD).max(0.0);
        lines * (NO_LINES_ABOVE - self.broad).clamp(0.0, 1.0) + scuffs
    }
}

/// Cross-fading noise with itself, one tile on, makes it repeat. Dividing keeps its contrast even.
pub(super) fn tiling_noise(perlin: &Perlin, u: f64, v: f64, cells_across: f64, cells_down: f64) -> f64 {
    // These keep the samples off the noise's own lattice.
    const SHEAR: f64 = 0.1;
    const OFFSET: [f64; 2] = [0.37, 0.71];
    let sample = |u: f64, v: f64| perlin.get([(u + v * SHEAR) * cells_across + OFFSET[0], v * cells_down + OFFSET[1]]);
    let row = |v: f64| sample(u, v) * (1.0 - u) + sample(u - 1.0, v) * u;
    (row(v) * (1.0 - v) + row(v - 1.0) * v) / (u.hypot(1.0 - u) * v.hypot(1.0 - v))
}

/// A groomer's ridges, with a smooth seam between one pass and the next.
fn corduroy(column: usize) -> f64 {
    const RIDGES: f64 = 48.0;
    const SEAM_TEXELS: usize = 5;
    if column < SEAM_TEXELS {
        return 0.5;
    }
    0.5 + 0.5 * (column as f64 / SIDE as f64 * RIDGES * TAU).sin()
}

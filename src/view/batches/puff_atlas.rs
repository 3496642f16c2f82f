//! The shapes that puffs of thrown snow take, as one small texture.

use crate::math::CosmeticRng;
use glam::{Vec2, uvec2};
use noise::{NoiseFn, Perlin};

/// Puffs across the atlas, and down it.
const ACROSS: u32 = 2;
pub(crate) const PUFF_SHAPES: u32 = ACROSS * ACROSS;
const PUFF_TEXELS: u32 = 64;
pub(super) const ATLAS_TEXELS: u32 = ACROSS * PUFF_TEXELS;
/// How steeply a puff thickens from its rim, which is always clear.
pub(super) const RIM_STEEPNESS: f32 = 2.6;

/// Rows of RGBA, as `powder.glsl` reads them.
pub(super) fn texels() -> Vec<[u8; 4]> {
    /// The frequency of each octave of lumps across half of a puff, and how deep it is.
    const OCTAVES: [(f32, f32); 3] = [(1.7, 0.55), (4.1, 0.36), (9.0, 0.22)];
    const GRAIN: f32 = 0.09;
    const CORE_THICKNESS: f32 = 0.62;

    let perlin = Perlin::new(1);
    let mut rng = CosmeticRng::new(1);
    let texel = |index: u32| {
        let point = (uvec2(index % ATLAS_TEXELS, index / ATLAS_TEXELS).as_vec2() + 0.5) / PUFF_TEXELS as f32 * 2.0;
        let inside = 1.0 - (point % 2.0 - 1.0).length();
        let octave = |(frequency, depth): (f32, f32)| perlin.get((point * frequency).as_dvec2().into()) as f32 * depth;
        let lumps: f32 = OCTAVES.into_iter().map(octave).sum();
        let thickness =
            (inside * (1.0 + CORE_THICKNESS) / 2.0 + 0.1 + lumps * 0.6 + rng.jitter(GRAIN)).min(inside * RIM_STEEPNESS);
        [thickness, 0.6 + lumps, 0.0, 0.0].map(|share| (share * 255.0) as u8)
    };
    (0..ATLAS_TEXELS * ATLAS_TEXELS).map(texel).collect()
}

/// The texture coordinates of a point of a shape, which runs from -1 to 1 each way.
pub(super) fn locate(shape: u32, point: Vec2) -> Vec2 {
    (uvec2(shape % ACROSS, shape / ACROSS).as_vec2() + (point + 1.0) / 2.0) / ACROSS as f32
}

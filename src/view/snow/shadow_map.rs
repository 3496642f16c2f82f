//! Baked shadows of still things, on a square of snow.
//!
//! Each texel holds a ramp across the nearest shadow's edge (a signed distance field) rather than a shade, so the
//! shader can draw a crisp edge from a coarse texture.

use crate::Quality;
use crate::gpu::Gpu;
use crate::math::real;
use glam::Vec2;
use macroquad::miniquad::{FilterMode, MipmapFilterMode, TextureFormat, TextureId, TextureWrap};
use powderline_sim::Obstacle;

/// In texels. The outermost lie exactly on the square's edges, so that neighbours agree there.
pub(crate) const SIDE: usize = 192;
/// The ramp reaches this far to either side of an edge, in metres.
const RAMP: f32 = 0.55;
/// A texel's value on the very edge of a shadow.
const EDGE_VALUE: f32 = 127.5;

pub(crate) struct ShadowMap {
    /// Metres between texels.
    pub pitch: f32,
    texels: Vec<u8>,
}

/// A shadow map, as the shader reads it.
#[derive(Clone, Copy)]
pub(crate) struct ShadowTexture {
    pub id: TextureId,
    /// Whether each texel also holds its three neighbours, which the shader then blends by itself. That spares a
    /// software renderer three reads in four, but allows no mipmaps, so it suits only shadows that end soon.
    pub is_packed: bool,
}

/// Something upright that casts a shadow.
pub(crate) struct ShadowCaster<'a> {
    /// From the square's corner.
    pub foot: Vec2,
    pub height: f32,
    /// Its greatest half-width.
    pub radius: f32,
    /// Gives its half-width at each height.
    pub outline: &'a dyn Fn(f32) -> f32,
}

/// How shadows fall on the snow.
#[derive(Clone, Copy)]
pub(crate) struct ShadowDirection {
    /// The level unit vector away from the sun.
    pub away: Vec2,
    /// The height whose shadow falls one metre along the snow.
    pub climb: f32,
}

impl ShadowMap {
    /// A square of `size` metres a side, all in the sun.
    pub fn new(size: f32) -> Self {
        Self { pitch: size / (SIDE - 1) as f32, texels: vec![0; SIDE * SIDE] }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u8] {
        &self.texels[row * SIDE..][..SIDE]
    }

    pub fn cast(&mut self, caster: &ShadowCaster, ShadowDirection { away, climb }: ShadowDirection) {
        let &ShadowCaster { foot, height, radius, outline } = caster;
        let pitch = self.pitch;
        let length = height / climb;
        let tip = foot + away * length;
        let margin = Vec2::splat(radius + RAMP);
        let texel_at = |point: Vec2| (point / pitch).ceil().clamp(Vec2::ZERO, Vec2::splat(SIDE as f32)).as_uvec2();
        let first = texel_at(foot.min(tip) - margin);
        let end = texel_at(foot.max(tip) + margin);

        // The outline is tabled every half texel, and read back without a call in the inner loop.
        let table_index = |along: f32| (along / pitch * 2.0) as usize;
        let half_widths: Vec<f32> = (0..=table_index(length) + 1)
            .map(|index| outline((index as f32 * pitch / 2.0 * climb).min(height)))
            .collect();
        let base_radius = outline(0.0);

        for row in first.y..end.y {
            let texels = &mut self.texels[row as usize * SIDE..][..SIDE];
            for column in first.x..end.x {
                let offset = Vec2::new(column as f32, row as f32) * pitch - foot;
                let along = offset.dot(away);
                let aside = offset.perp_dot(away).abs();
                if aside > radius + RAMP {
                    continue;
                }
                let metres_inside = if along < 0.0 {
                    base_radius - offset.length()
                } else {
                    let half_width = half_widths[table_index(along).min(half_widths.len() - 1)];
                    (half_width - aside).min(length - along)
                };
                let texel = &mut texels[column as usize];
                *texel = (*texel).max((EDGE_VALUE + metres_inside * (EDGE_VALUE / RAMP)) as u8);
            }
        }
    }

    /// Puts it into a `spare` texture, if that is of the kind that the quality asks for, or else into a new one.
    pub(super) fn upload(&self, gpu: &mut Gpu, mut spare: Option<ShadowTexture>, quality: Quality) -> ShadowTexture {
        let is_packed = ShadowTexture::is_packed_on(quality);
        if let Some(unsuited) = spare.take_if(|spare| spare.is_packed != is_packed) {
            gpu.gl.delete_texture(unsuited.id);
        }
        let texture = spare.unwrap_or_else(|| ShadowTexture::new(gpu, is_packed));
        if is_packed {
            gpu.gl.texture_update(texture.id, self.packed().as_flattened());
        } else {
            gpu.write_mipmapped(texture.id, &self.texels);
        }
        texture
    }

    /// Each texel with the next along its row, and the two that are a row further on.
    fn packed(&self) -> Vec<[u8; 4]> {
        let mut packed = Vec::with_capacity(SIDE * SIDE);
        for row in 0..SIDE {
            let here = self.row(row);
            let below = self.row((row + 1).min(SIDE - 1));
            packed.extend(here.array_windows().zip(below.array_windows()).map(|(&[a, b], &[c, d])| [a, b, c, d]));
            packed.push([here[SIDE - 1], here[SIDE - 1], below[SIDE - 1], below[SIDE - 1]]);
        }
        packed
    }
}

impl ShadowTexture {
    pub fn is_packed_on(quality: Quality) -> bool {
        quality == Quality::Low
    }

    fn new(gpu: &mut Gpu, is_packed: bool) -> Self {
        if !is_packed {
            let id = gpu.texture(SIDE, TextureFormat::Alpha, TextureWrap::Clamp, MipmapFilterMode::Nearest);
            return Self { id, is_packed };
        }
        let id = gpu.texture(SIDE, TextureFormat::RGBA8, TextureWrap::Clamp, MipmapFilterMode::None);
        gpu.gl.texture_set_filter(id, FilterMode::Nearest, MipmapFilterMode::None);
        Self { id, is_packed }
    }
}

/// A pine's half-width, `up` metres from its foot.
pub(crate) fn pine_outline(radius: f32, height: f32, trunk_radius: f32, up: f32) -> f32 {
    const TIERS: f32 = 6.0;
    /// A tier's least width, and what is added near its lower edge, as shares of the cone round the pine.
    const WAIST: f32 = 0.62;
    const FLARE: f32 = 0.42;
    /// A tier widens over its lowest fifth, and narrows over the rest.
    const WIDENING_RATE: f32 = 5.0;
    const NARROWING_SHARE: f32 = 0.8;
    /// In metres. Without these, the thinnest parts would fall between texels.
    const TRUNK_PADDING: f32 = 0.1;
    const BOUGH_PADDING: f32 = 0.05;

    let canopy_base = real(Obstacle::CANOPY_BASE);
    let up_canopy = (up - canopy_base) / (height - canopy_base);
    if up_canopy < 0.0 {
        return trunk_radius + TRUNK_PADDING;
    }
    let up_tier = (up_canopy * TIERS).fract();
    let flare = (up_tier * WIDENING_RATE).min((1.0 - up_tier) / NARROWING_SHARE);
    radius * (1.0 - up_canopy) * (WAIST + FLARE * flare) + BOUGH_PADDING
}

/// The same for a rock or a bush.
pub(crate) fn dome_outline(radius: f32, height: f32, up: f32) -> f32 {
    radius * (1.0 - (up / height).powi(2)).max(0.0).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_texel_holds_the_four_that_are_blended_and_repeats_the_last_at_the_edge() {
        let map = ShadowMap { pitch: 1.0, texels: (0..SIDE * SIDE).map(|texel| (texel % 251) as u8).collect() };
        let at = |column: usize, row: usize| map.row(row.min(SIDE - 1))[column.min(SIDE - 1)];
        let packed = map.packed();
        assert_eq!(packed.len(), SIDE * SIDE);
        for (texel, corners) in packed.into_iter().enumerate() {
            let [column, row] = [texel % SIDE, texel / SIDE];
            assert_eq!(corners, [at(column, row), at(column + 1, row), at(column, row + 1), at(column + 1, row + 1)]);
        }
    }
}

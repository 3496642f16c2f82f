//! The tiling textures that give snow, ice, rock and far hillsides their detail.

mod field;
mod hillside;
mod ice;
mod snow;
mod stone;

use crate::Quality;
use crate::gpu::Gpu;
use field::{Field, SIDE};
use macroquad::miniquad::{FilterMode, MipmapFilterMode, TextureFormat, TextureId, TextureWrap};
use std::sync::LazyLock;

/// One of the textures, which is filtered as the quality asks. Ice and stone are painted only once, though the ground
/// and the models each have their own.
pub(crate) struct DetailTexture {
    id: TextureId,
    filtered_for: Option<Quality>,
}

impl DetailTexture {
    pub fn snow(gpu: &mut Gpu) -> Self {
        Self::upload(gpu, &texels(&snow::paint()))
    }

    pub fn ice(gpu: &mut Gpu) -> Self {
        static TEXELS: LazyLock<Vec<u8>> = LazyLock::new(|| texels(&ice::paint()));
        Self::upload(gpu, &TEXELS)
    }

    pub fn stone(gpu: &mut Gpu) -> Self {
        static TEXELS: LazyLock<Vec<u8>> = LazyLock::new(|| texels(&stone::paint()));
        Self::upload(gpu, &TEXELS)
    }

    pub fn hillside(gpu: &mut Gpu) -> Self {
        Self::upload(gpu, &texels(&hillside::paint()))
    }

    /// A software renderer pays more for choosing a mipmap than for all else in a pixel, and as much again for
    /// blending texels. The textures are fine enough for low to do without both.
    pub fn ready_for(&mut self, gpu: &mut Gpu, quality: Quality) -> TextureId {
        if self.filtered_for.replace(quality) != Some(quality) {
            let (filter, mipmap_filter) = match quality {
                Quality::Low => (FilterMode::Nearest, MipmapFilterMode::None),
                Quality::Medium => (FilterMode::Linear, MipmapFilterMode::Nearest),
                Quality::High => (FilterMode::Linear, MipmapFilterMode::Linear),
            };
            gpu.gl.texture_set_filter(self.id, filter, mipmap_filter);
        }
        self.id
    }

    fn upload(gpu: &mut Gpu, texels: &[u8]) -> Self {
        let id = gpu.texture(SIDE, TextureFormat::RGBA8, TextureWrap::Repeat, MipmapFilterMode::Nearest);
        gpu.write_mipmapped(id, texels);
        Self { id, filtered_for: None }
    }
}

/// The `channels` are red, green, blue and alpha in turn, from 0 to 1.
fn texels(channels: &[Field]) -> Vec<u8> {
    let mut texels = vec![0; SIDE * SIDE * 4];
    for (channel, field) in channels.iter().enumerate() {
        for (texel, value) in texels.chunks_exact_mut(4).zip(field.values()) {
            texel[channel] = (value * 255.0) as u8;
        }
    }
    texels
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean step from one line of texels to another. `texel` is given a line, and a position along it.
    fn step(lines: [i32; 2], texel: &dyn Fn(i32, i32) -> f32) -> f32 {
        (0..SIDE as i32).map(|along| (texel(lines[0], along) - texel(lines[1], along)).abs()).sum::<f32>() / SIDE as f32
    }

    #[test]
    fn no_texture_changes_more_across_its_edge_than_it_does_inside() {
        let others = [ice::paint(), stone::paint(), hillside::paint()].concat();
        for (channel, field) in snow::paint().into_iter().chain(others).enumerate() {
            let by_column = |line, along| field.at(line, along);
            let by_row = |line, along| field.at(along, line);
            for texel in [&by_column as &dyn Fn(i32, i32) -> f32, &by_row] {
                let inside = (1..SIDE as i32).map(|line| step([line - 1, line], texel)).fold(0.0, f32::max);
                assert!(step([-1, 0], texel) <= inside * 1.1, "channel {channel}");
            }
        }
    }

    #[test]
    fn each_kind_of_snow_averages_a_half_so_that_no_line_shows_where_its_grain_fades() {
        for relief in &snow::paint()[..3] {
            let mean = relief.values().iter().map(|value| value.clamp(0.0, 1.0)).sum::<f32>() / (SIDE * SIDE) as f32;
            assert!((mean - 0.5).abs() < 0.01, "{mean}");
        }
    }
}

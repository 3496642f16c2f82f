//! The tiling texture of the shaped mountain's rock, ice and deep snow.

use super::grain::tiling_noise;
use crate::math::CosmeticRng;
use glam::{IVec2, Vec2};
use noise::Perlin;

/// In texels.
pub(super) const SIDE: usize = 256;
const SEED: u32 = 11;

/// A Voronoi pattern that repeats.
struct Cells {
    /// How many there are across a tile, and up it.
    count: IVec2,
    sites: Vec<Site>,
}

#[derive(Clone, Copy)]
struct Site {
    /// In cells, from the corner of its own.
    offset: Vec2,
    /// From 0 to 1.
    random: f32,
}

/// Where a point lies in its cell. Distances are in cells.
struct InCell {
    from_site: Vec2,
    from_edge: f32,
    random: f32,
}

/// RGBA. Seen from the side: the rock's lightness, and how readily it sheds snow. Seen from above: cracks in ice, and
/// the light on lumps of deep snow. All but the cracks are a half on average.
pub(super) fn paint() -> Vec<u8> {
    const BLOCKS: IVec2 = IVec2::new(4, 17);
    const FLOES: IVec2 = IVec2::new(5, 5);
    /// As a share of the tile.
    const WARP: Vec2 = Vec2::new(0.006, 0.01);
    const LUMP_CONTRAST: f32 = 2.6;
    const CRACK_WIDTH: f32 = 0.035;

    let perlin = Perlin::new(SEED);
    let mut rng = CosmeticRng::new(SEED.into());
    let blocks = Cells::new(BLOCKS, &mut rng);
    let floes = Cells::new(FLOES, &mut rng);
    let point = |texel: usize| Vec2::new((texel % SIDE) as f32, (texel / SIDE) as f32) / SIDE as f32;
    let lump = |at: Vec2| tiling_noise(&perlin, at.x.into(), at.y.into(), 13.0, 9.0) as f32;
    let lumps: Vec<f32> = (0..SIDE * SIDE).map(|texel| lump(point(texel))).collect();

    let mut texels = Vec::with_capacity(SIDE * SIDE * 4);
    for (texel, &lump) in lumps.iter().enumerate() {
        let at = point(texel) + WARP * lump;
        let block = blocks.locate(at);
        let crack = 1.0 - floes.locate(at).from_edge / CRACK_WIDTH;
        let rise = lumps[(texel + SIDE + 1) % lumps.len()] - lump;
        let channels = [block.lightness(), block.bareness(), crack, 0.5 + rise * LUMP_CONTRAST];
        texels.extend(channels.map(|value| (value * 255.0) as u8));
    }
    texels
}

impl Cells {
    fn new(count: IVec2, rng: &mut CosmeticRng) -> Self {
        let site = |_| Site { offset: Vec2::new(rng.unit(), rng.within(0.3..0.7)), random: rng.unit() };
        Self { count, sites: (0..count.x * count.y).map(site).collect() }
    }

    /// `point` is in tiles.
    fn locate(&self, point: Vec2) -> InCell {
        let point = point * self.count.as_vec2();
        let home = point.floor().as_ivec2();
        let mut found = InCell { from_site: Vec2::ZERO, from_edge: 0.0, random: 0.0 };
        let mut nearest = f32::MAX;
        let mut second = f32::MAX;
        for neighbour in 0..9 {
            let cell = home + IVec2::new(neighbour % 3, neighbour / 3) - 1;
            let wrapped = cell.rem_euclid(self.count);
            let site = self.sites[(wrapped.y * self.count.x + wrapped.x) as usize];
            let from_site = point - cell.as_vec2() - site.offset;
            let distance = from_site.length();
            second = second.min(distance.max(nearest));
            if distance < nearest {
                nearest = distance;
                found.from_site = from_site;
                found.random = site.random;
            }
        }
        InCell { from_edge: second - nearest, ..found }
    }
}

impl InCell {
    /// Each block has its own shade, is darker where it overhangs, and is parted from the next by a joint.
    fn lightness(&self) -> f32 {
        const MEAN: f32 = 0.55;
        const VARIETY: f32 = 0.5;
        const LIGHTER_ABOVE: f32 = 0.35;
        const JOINT_WIDTH: f32 = 0.09;
        const JOINT_DARKNESS: f32 = 0.3;
        let joint = (1.0 - self.from_edge / JOINT_WIDTH).max(0.0);
        MEAN + (self.random - 0.5) * VARIETY + self.from_site.y * LIGHTER_ABOVE - joint * JOINT_DARKNESS
    }

    /// Snow lies on the top of each block, and some blocks stand further out of it than others.
    fn bareness(&self) -> f32 {
        const MEAN: f32 = 0.58;
        const VARIETY: f32 = 0.5;
        const LEDGE_FROM: f32 = 0.08;
        const LEDGE_DEPTH: f32 = 2.2;
        MEAN + (self.random - 0.5) * VARIETY - (self.from_site.y - LEDGE_FROM).max(0.0) * LEDGE_DEPTH
    }
}

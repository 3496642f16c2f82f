//! The texture of bare faces, seen from the side. A tile is 21 m square, and its rows run upwards.

use super::field::{Field, SIDE};
use crate::math::CosmeticRng;
use std::ops::Range;

const SEED: u64 = 11;
const TILE: f32 = SIDE as f32;

/// One bed of rock. Lengths are in texels.
struct Stratum {
    rows: Range<f32>,
    lightness: f32,
    /// How far its joints lean, in texels across for each one up.
    lean: f32,
    blocks: Vec<Block>,
}

/// The part of a stratum between two joints.
struct Block {
    columns: Range<f32>,
    /// An edge runs down it, this share of the way across at the bottom and at the top.
    edge: [f32; 2],
    /// Of the facets to the left of that edge and to the right.
    lightness: [f32; 2],
    /// From 0 to 1: how far it juts out, and so how much snow it holds.
    jut: f32,
}

/// The rock's lightness; how readily it sheds snow; and the lightness of a wall of glacier ice.
pub(super) fn paint() -> [Field; 3] {
    // In texels.
    const FOLDS: f32 = 26.0;
    const CRINKLES: f32 = 3.0;
    const JOINT_WANDER: f32 = 4.0;

    // What the light on its roughness adds to the lightness and takes from the shedding.
    const ROUGH_LIGHT: f32 = 0.3;
    const RAGGED_SNOW: f32 = 0.22;
    const BARE_PATCHES: f32 = 0.2;

    let mut rng = CosmeticRng::new(SEED);
    let strata: Vec<Stratum> =
        split(&mut rng, Stratum::THICKNESS).into_iter().map(|rows| Stratum::new(&mut rng, rows)).collect();
    let folds = Field::noise(31, [3, 3]);
    let crinkles = Field::noise(32, [13, 9]);
    let roughness = roughness();
    let mut shedding = Field::filled(0.0);
    let lightness = Field::from_fn(|column, row| {
        let fold = folds.at(column, row);
        let crinkle = crinkles.at(column, row);
        let up = wrap(row as f32 + fold * FOLDS + crinkle * CRINKLES);
        let stratum = &strata[strata.partition_point(|stratum| stratum.rows.end <= up).min(strata.len() - 1)];
        let across = wrap(column as f32 + (up - stratum.rows.start) * stratum.lean + crinkle * JOINT_WANDER);
        let block = stratum.block_at(across);
        let rough = roughness.at(column, row);
        *shedding.at_mut(column, row) = stratum.shedding(block, up) - rough * RAGGED_SNOW + fold * BARE_PATCHES;
        stratum.lightness(block, across, up) + rough * ROUGH_LIGHT
    });
    [lightness.centred(), shedding.centred(), glacier_ice(&folds, &roughness)]
}

/// The light from above on creases of three sizes. It is taken in steps, which breaks it into facets.
fn roughness() -> Field {
    /// The cells of each layer of noise, and the depth of its creases.
    const LAYERS: [([usize; 2], f32); 3] = [([9, 5], 3.6), ([23, 17], 1.5), ([52, 60], 0.5)];
    const STEP: f32 = 0.16;
    let layers = LAYERS.map(|(cells, depth)| (Field::noise(cells[0] as u32, cells), depth));
    let heights =
        Field::from_fn(|column, row| layers.iter().map(|(noise, depth)| -noise.at(column, row).abs() * depth).sum());
    let lit = heights.lit();
    Field::from_fn(|column, row| (lit.at(column, row) / STEP) as i32 as f32 * STEP)
}

/// Broken faces with white veins between them, across the thin layers that each year's snow has left.
fn glacier_ice(folds: &Field, roughness: &Field) -> Field {
    const ROUGH_LIGHT: f32 = 0.3;
    const FACE_LIGHT: f32 = 0.1;
    const VEINS: f32 = 0.5;
    /// How far the noise is from zero at a vein's edge.
    const VEIN_WIDTH: f32 = 0.022;
    const JAGGEDNESS: f32 = 0.13;
    const LAYERS: f32 = 0.12;
    const FOLD_TEXELS: f32 = 20.0;

    let faces = Field::noise(34, [9, 4]);
    let jags = Field::noise(35, [37, 41]);
    let layers = Field::noise(36, [2, 60]);
    let lightness = Field::from_fn(|column, row| {
        let folded_row = row + (folds.at(column, row) * FOLD_TEXELS) as i32;
        let face = faces.at(column, row) + jags.at(column, row) * JAGGEDNESS;
        let vein = (1.0 - face.abs() / VEIN_WIDTH).max(0.0);
        let broken = roughness.at(column, row) * ROUGH_LIGHT + FACE_LIGHT.copysign(face) / 2.0;
        broken + vein * VEINS + layers.at(column, folded_row) * LAYERS
    });
    lightness.centred()
}

impl Stratum {
    const THICKNESS: Range<f32> = 16.0..90.0;

    fn new(rng: &mut CosmeticRng, rows: Range<f32>) -> Self {
        const BLOCK_WIDTH: Range<f32> = 28.0..150.0;
        const VARIETY: f32 = 0.06;
        const FACET_VARIETY: f32 = 0.11;
        const LEAN: f32 = 0.5;
        let block = |columns| Block {
            columns,
            edge: [rng.unit(), rng.unit()],
            lightness: [rng.within(0.0..FACET_VARIETY), -rng.within(0.0..FACET_VARIETY)],
            jut: rng.unit(),
        };
        let blocks = split(&mut CosmeticRng::new(rows.start as u64), BLOCK_WIDTH).into_iter().map(block).collect();
        Self { rows, lightness: rng.jitter(VARIETY), lean: rng.jitter(LEAN), blocks }
    }

    fn block_at(&self, across: f32) -> &Block {
        let index = self.blocks.partition_point(|block| block.columns.end <= across);
        &self.blocks[index.min(self.blocks.len() - 1)]
    }

    /// A block is undercut at its foot, the more so the further it juts, and has a dark joint down one side.
    fn lightness(&self, block: &Block, across: f32, up: f32) -> f32 {
        const UNDERCUT_TEXELS: f32 = 13.0;
        const UNDERCUT_SHADE: f32 = 0.3;
        const JOINT_TEXELS: f32 = 3.0;
        const JOINT_SHADE: f32 = 0.2;

        let [bottom, top] = block.edge;
        let edge = bottom + (top - bottom) * share(&self.rows, up);
        let facet = block.lightness[usize::from(share(&block.columns, across) > edge)];
        let undercut = (1.0 - (up - self.rows.start) / UNDERCUT_TEXELS).max(0.0) * UNDERCUT_SHADE;
        let joint = (1.0 - (across - block.columns.start) / JOINT_TEXELS).max(0.0) * JOINT_SHADE;
        self.lightness + facet - (undercut + joint) * (0.5 + block.jut)
    }

    /// Snow lies along the top of the stratum. The value runs on smoothly into the next, which keeps the edge clean.
    fn shedding(&self, block: &Block, up: f32) -> f32 {
        const LEDGE_TEXELS: f32 = 17.0;
        const LEDGE_BACK_TEXELS: f32 = 3.0;
        const LEDGE_DEPTH: Range<f32> = -0.1..0.85;
        let under_top = self.rows.end - up;
        let on_ledge = (under_top / LEDGE_BACK_TEXELS).min(1.0 - under_top / LEDGE_TEXELS).max(0.0);
        -on_ledge * (LEDGE_DEPTH.start + (LEDGE_DEPTH.end - LEDGE_DEPTH.start) * block.jut)
    }
}

/// Cuts a tile's side into pieces, each of about one of `lengths`.
fn split(rng: &mut CosmeticRng, lengths: Range<f32>) -> Vec<Range<f32>> {
    let mut pieces = Vec::new();
    let mut start = 0.0;
    while start < TILE {
        let end = start + rng.within(lengths.clone());
        let end = if end > TILE - lengths.start { TILE } else { end };
        pieces.push(start..end);
        start = end;
    }
    pieces
}

/// A position that is at most one tile outside the tile, brought into it.
#[inline(always)]
fn wrap(position: f32) -> f32 {
    let whole_tiles = ((position + TILE) / TILE) as i32 - 1;
    position - whole_tiles as f32 * TILE
}

#[inline(always)]
fn share(range: &Range<f32>, position: f32) -> f32 {
    (position - range.start) / (range.end - range.start)
}

//! The texture atlas of all that can be printed on a banner.

use crate::ui::lettering;
use glam::Vec2;

/// In texels.
pub(super) const SIDE: usize = 512;
/// The atlas is four cells by four, and a motif takes two or four in a row.
const CELL: f32 = SIDE as f32 / 4.0;

const WORDS: [Word; 6] = [
    Word { motif: Motif::Faster, text: "FASTER", middle: 0.0, height: 1.15 },
    Word { motif: Motif::SlowDown, text: "SLOW", middle: 0.44, height: 0.72 },
    Word { motif: Motif::SlowDown, text: "DOWN", middle: -0.44, height: 0.72 },
    Word { motif: Motif::Brake, text: "BRAKE", middle: 0.0, height: 1.2 },
    Word { motif: Motif::GameName, text: "POWDERLINE", middle: 0.0, height: 1.0 },
    Word { motif: Motif::Checkpoint, text: "CHECKPOINT", middle: 0.0, height: 1.1 },
];
/// The share of its motif's width that a word fills.
const WORD_WIDTH: f32 = 0.86;

/// What can be printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Motif {
    Blank,
    Faster,
    SlowDown,
    Brake,
    /// They point along the cloth's `across`, from whichever side they are seen.
    Chevrons,
    GameName,
    Checkpoint,
}

/// A motif's rectangle of the atlas, in texels.
pub(super) struct AtlasRegion {
    centre: Vec2,
    half_size: Vec2,
}

struct Word {
    motif: Motif,
    text: &'static str,
    /// The height of its middle over the motif's, and its own height, as shares of half the motif's height.
    middle: f32,
    height: f32,
}

impl Motif {
    pub(super) fn region(self) -> AtlasRegion {
        match self {
            Self::Blank => AtlasRegion { centre: Vec2::ZERO, half_size: Vec2::ZERO },
            Self::Faster => AtlasRegion::of_cells(0, 0..2),
            Self::SlowDown => AtlasRegion::of_cells(0, 2..4),
            Self::Brake => AtlasRegion::of_cells(1, 0..2),
            Self::Chevrons => AtlasRegion::of_cells(1, 2..4),
            Self::GameName => AtlasRegion::of_cells(2, 0..4),
            Self::Checkpoint => AtlasRegion::of_cells(3, 0..4),
        }
    }
}

impl AtlasRegion {
    fn of_cells(row: u8, columns: std::ops::Range<u8>) -> Self {
        let half_size = Vec2::new(columns.len() as f32, 1.0) * CELL / 2.0;
        Self { centre: Vec2::new(columns.start.into(), row.into()) * CELL + half_size, half_size }
    }

    /// The texel at a point that runs from -1 to 1 each way across the region.
    pub fn texel(&self, point: Vec2) -> Vec2 {
        self.centre + self.half_size * point
    }
}

/// Every motif, as the share of each texel that the print covers.
pub(super) fn rasterise() -> Vec<u8> {
    let mut texels = vec![0; SIDE * SIDE];
    for word in &WORDS {
        draw_word(&mut texels, word);
    }
    draw_chevrons(&mut texels);
    texels
}

fn draw_word(texels: &mut [u8], word: &Word) {
    let region = word.motif.region();
    let rectangles = lettering(word.text);
    let half_width = rectangles.iter().flatten().fold(0.0, |widest, corner| corner.x.abs().max(widest));
    let texel = |corner: Vec2| {
        region.texel(Vec2::new(corner.x / half_width * WORD_WIDTH, word.middle + corner.y * word.height))
    };
    for [a, b] in rectangles {
        fill_rectangle(texels, texel(a), texel(b));
    }
}

fn draw_chevrons(texels: &mut [u8]) {
    /// Where each stands, as a share of half the motif's width.
    const OFFSETS: [f32; 2] = [-0.38, 0.46];
    // In texels.
    const HALF_HEIGHT: i32 = 52;
    const TIP: f32 = 36.0;
    const THICKNESS: f32 = 44.0;
    /// Texels back from the tip for each row from the middle.
    const SWEEP: f32 = 0.75;

    let region = Motif::Chevrons.region();
    for offset in OFFSETS {
        for row in -HALF_HEIGHT..HALF_HEIGHT {
            let row = row as f32;
            let front = region.centre + Vec2::new(offset * region.half_size.x + TIP - (row + 0.5).abs() * SWEEP, row);
            fill_rectangle(texels, front - Vec2::X * THICKNESS, front + Vec2::Y);
        }
    }
}

/// Adds the antialiased coverage of the rectangle with these opposite corners.
fn fill_rectangle(texels: &mut [u8], a: Vec2, b: Vec2) {
    let min = a.min(b);
    let max = a.max(b);
    for row in min.y as usize..=max.y as usize {
        for column in min.x as usize..=max.x as usize {
            let corner = Vec2::new(column as f32, row as f32);
            let coverage = (max.min(corner + 1.0) - min.max(corner)).element_product();
            let texel = &mut texels[row * SIDE + column];
            *texel = texel.saturating_add((coverage * 255.0).round() as u8);
        }
    }
}

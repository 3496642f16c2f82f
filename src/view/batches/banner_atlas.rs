//! The texture atlas of all that can be printed on a banner.

use crate::ui::lettering;
use glam::Vec2;
use powderline_sim::mountain::PlaceKind;

/// In texels.
pub(super) const SIDE: usize = 1024;
/// The atlas is eight cells by eight. In its left half a motif takes two or four in a row, and its right half lists the
/// places, two to a row.
const CELL: f32 = SIDE as f32 / 8.0;

const WORDS: [Word; 9] = [
    Word { motif: Motif::Faster, text: "FASTER", middle: 0.0, height: 1.15 },
    Word { motif: Motif::SlowDown, text: "SLOW", middle: 0.44, height: 0.72 },
    Word { motif: Motif::SlowDown, text: "DOWN", middle: -0.44, height: 0.72 },
    Word { motif: Motif::Brake, text: "BRAKE", middle: 0.0, height: 1.2 },
    Word { motif: Motif::GameName, text: "POWDERLINE", middle: 0.0, height: 1.0 },
    Word { motif: Motif::Checkpoint, text: "CHECKPOINT", middle: 0.0, height: 1.1 },
    Word { motif: Motif::Safe, text: "SAFE", middle: 0.0, height: 1.2 },
    Word { motif: Motif::Bold, text: "BOLD", middle: 0.0, height: 1.2 },
    Word { motif: Motif::Jump, text: "JUMP", middle: 0.0, height: 1.2 },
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
    Safe,
    Bold,
    Jump,
    /// The name of a kind of place.
    Place(PlaceKind),
}

/// A motif's rectangle of the atlas, in texels.
pub(super) struct AtlasRegion {
    centre: Vec2,
    half_size: Vec2,
}

struct Word<'a> {
    motif: Motif,
    text: &'a str,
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
            Self::Safe => AtlasRegion::of_cells(4, 0..2),
            Self::Bold => AtlasRegion::of_cells(4, 2..4),
            Self::Jump => AtlasRegion::of_cells(5, 0..2),
            Self::Place(kind) => AtlasRegion::of_name(kind),
        }
    }

    /// Its width over its height, at which its letters keep their shape.
    pub fn aspect(self) -> f32 {
        let half_size = self.region().half_size;
        half_size.x / half_size.y
    }
}

impl AtlasRegion {
    fn of_cells(row: u8, columns: std::ops::Range<u8>) -> Self {
        let half_size = Vec2::new(columns.len() as f32, 1.0) * CELL / 2.0;
        Self { centre: Vec2::new(columns.start.into(), row.into()) * CELL + half_size, half_size }
    }

    /// It is only as wide as the name needs.
    fn of_name(kind: PlaceKind) -> Self {
        /// In texels.
        const HALF_WIDTH_PER_LETTER: f32 = 19.0;
        let half_size = Vec2::new(kind.title().len() as f32 * HALF_WIDTH_PER_LETTER, CELL / 4.0);
        Self { centre: Vec2::new(6.0 * CELL, (2 * kind as u8 + 1) as f32 * half_size.y), half_size }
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
    for kind in PlaceKind::all() {
        let text = &kind.title().to_uppercase();
        draw_word(&mut texels, &Word { motif: Motif::Place(kind), text, middle: 0.0, height: 1.25 });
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

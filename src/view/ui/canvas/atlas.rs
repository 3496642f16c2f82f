//! Rasterises each glyph and each shaped run once at each size in use, and packs them on shelves in one texture.

use crate::ui::font::Face;
use glam::{UVec2, Vec2};
use powderline_ports::{Glyph, TextEngine};
use std::collections::HashMap;

/// The side, in texels, of the solid square in the corner, which shapes are drawn from.
const SOLID_SIDE: u32 = 4;
/// A clear border of this many texels keeps neighbours from bleeding in.
const BORDER: u32 = 1;
/// A run may be wider than the texture, so it is packed in strips of at most this many texels.
const STRIP_WIDTH: u32 = GlyphAtlas::SIDE / 2;
/// Past this many runs, the atlas starts again.
const MAX_RUNS: usize = 1024;

pub struct GlyphAtlas {
    text_engine: TextEngine,
    /// Each run that has been measured, and its width in ems.
    runs: Vec<(String, f32)>,
    slots: HashMap<GlyphKey, Slot>,
    shelf: Shelf,
    pending: Vec<Upload>,
}

/// Where a glyph is in the texture, and how it stands on a line. All is in pixels.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub corner: Vec2,
    pub size: Vec2,
    /// From the pen to the top left corner.
    pub offset: Vec2,
    pub advance: f32,
    /// Whether another strip follows it.
    pub continues: bool,
}

/// Texels that the texture does not have yet.
pub struct Upload {
    pub corner: UVec2,
    pub size: UVec2,
    pub texels: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub symbol: Symbol,
    pub pixels_per_em: u32,
    /// Pixels by which it is made thicker all round, for an outline.
    pub thickening: u32,
    /// Counted from 0 at the left.
    pub strip: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Symbol {
    Character(Face, char),
    /// As [`GlyphAtlas::run`] gives it, which holds until the frame ends.
    Run(usize),
}

/// The row that is being filled.
struct Shelf {
    next_corner: UVec2,
    height: u32,
}

impl GlyphAtlas {
    /// The texture's side, in texels.
    pub const SIDE: u32 = 2048;
    /// A point in the texture that is solid.
    pub const SOLID_UV: Vec2 = Vec2::splat(SOLID_SIDE as f32 / 2.0 / Self::SIDE as f32);

    pub fn new(text_engine: TextEngine) -> Self {
        let texels = vec![u8::MAX; (SOLID_SIDE * SOLID_SIDE) as usize];
        let solid = Upload { corner: UVec2::ZERO, size: UVec2::splat(SOLID_SIDE), texels };
        Self { text_engine, runs: Vec::new(), slots: HashMap::new(), shelf: Shelf::FIRST, pending: vec![solid] }
    }

    /// The symbol of a run that the system shapes, and its width in ems.
    pub fn run(&mut self, text: &str) -> (Symbol, f32) {
        let index = self.runs.iter().position(|(known, _)| known == text).unwrap_or_else(|| {
            self.runs.push((text.into(), (self.text_engine.measure)(text)));
            self.runs.len() - 1
        });
        (Symbol::Run(index), self.runs[index].1)
    }

    pub fn slot(&mut self, key: GlyphKey) -> Slot {
        if let Some(&slot) = self.slots.get(&key) {
            return slot;
        }
        let glyph = self.rasterise(key);
        self.pack(&glyph, key);
        self.slots.get(&key).copied().unwrap_or_default()
    }

    /// Ends a frame, and gives what must be sent to the texture. A full atlas starts again, and refills in the next.
    pub fn take_uploads(&mut self) -> Vec<Upload> {
        if self.shelf.bottom() > Self::SIDE || self.runs.len() > MAX_RUNS {
            self.runs.clear();
            self.slots.clear();
            self.shelf = Shelf::FIRST;
        }
        std::mem::take(&mut self.pending)
    }

    fn rasterise(&self, key: GlyphKey) -> Glyph {
        match key.symbol {
            Symbol::Character(face, character) => Glyph::of(face.font(), character, key.pixels_per_em as f32),
            Symbol::Run(index) => (self.text_engine.draw)(&self.runs[index].0, key.pixels_per_em as f32),
        }
    }

    /// Gives each of its strips a slot, which is empty if there is no room.
    fn pack(&mut self, glyph: &Glyph, key: GlyphKey) {
        let border = BORDER + key.thickening;
        let whole_size = glyph.size + 2 * border;
        let whole = thickened(glyph, border, key.thickening);
        for strip in 0..whole_size.x.div_ceil(STRIP_WIDTH) {
            let left = strip * STRIP_WIDTH;
            let size = UVec2::new(STRIP_WIDTH.min(whole_size.x - left), whole_size.y);
            let corner = self.shelf.allocate(size);
            let mut slot = Slot { advance: glyph.advance, ..Slot::default() };
            if (corner + size).max_element() <= Self::SIDE {
                let mut texels = Vec::new();
                for row in whole.chunks(whole_size.x as usize) {
                    texels.extend_from_slice(&row[left as usize..][..size.x as usize]);
                }
                self.pending.push(Upload { corner, size, texels });
                slot.corner = corner.as_vec2();
                slot.size = size.as_vec2();
                slot.offset = glyph.offset - border as f32 + Vec2::X * left as f32;
                slot.continues = left + size.x < whole_size.x;
            }
            self.slots.insert(GlyphKey { strip, ..key }, slot);
        }
    }
}

/// A glyph's texels inside a clear `border`, into which they are spread by `thickening`.
fn thickened(glyph: &Glyph, border: u32, thickening: u32) -> Vec<u8> {
    let size = glyph.size + 2 * border;
    let mut texels = vec![0; (size.x * size.y) as usize];
    for (pixels, row) in glyph.coverage.chunks(glyph.size.x.max(1) as usize).zip(border..) {
        let start = (row * size.x + border) as usize;
        texels[start..start + pixels.len()].copy_from_slice(pixels);
    }
    for pass in 0..thickening {
        texels = dilated(&texels, size.x as usize, pass % 2 == 0);
    }
    texels
}

/// Spreads coverage by one texel, into a border that is still clear. Passes with and without the corners, by turns,
/// come near to a round pen.
fn dilated(texels: &[u8], width: usize, with_corners: bool) -> Vec<u8> {
    let spread = |from: &[u8], step: usize| {
        let mut to = from.to_vec();
        for index in step..from.len().saturating_sub(step) {
            to[index] = from[index].max(from[index - step]).max(from[index + step]);
        }
        to
    };
    let across = spread(texels, 1);
    let down = spread(if with_corners { &across } else { texels }, width);
    across.iter().zip(down).map(|(&across, down)| across.max(down)).collect()
}

impl Shelf {
    const FIRST: Self = Self { next_corner: UVec2::new(SOLID_SIDE, 0), height: SOLID_SIDE };

    fn bottom(&self) -> u32 {
        self.next_corner.y + self.height
    }

    fn allocate(&mut self, size: UVec2) -> UVec2 {
        if self.next_corner.x + size.x > GlyphAtlas::SIDE {
            *self = Self { next_corner: UVec2::new(0, self.bottom()), height: 0 };
        }
        let corner = self.next_corner;
        self.next_corner.x += size.x;
        self.height = self.height.max(size.y);
        corner
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_is_wider_than_the_texture_is_packed_whole_in_strips() {
        const SIZE: UVec2 = UVec2::new(3000, 2);
        let draw = |_: &str, _| Glyph { size: SIZE, coverage: vec![1; 6000], ..Glyph::default() };
        let mut atlas = GlyphAtlas::new(TextEngine { measure: |_| 20.0, draw });
        let (symbol, _) = atlas.run("a long name");
        let strips = [0, 1, 2].map(|strip| atlas.slot(GlyphKey { symbol, pixels_per_em: 150, thickening: 0, strip }));
        assert_eq!(strips.map(|slot| (slot.offset.x, slot.continues)), [(-1.0, true), (1023.0, true), (2047.0, false)]);
        let texels = atlas.take_uploads().into_iter().flat_map(|upload| upload.texels);
        assert_eq!(texels.filter(|&texel| texel == 1).count(), 6000);
    }
}

//! Rasterises each glyph once at each size in use, and packs them on shelves in one texture.

use crate::ui::font::Face;
use glam::{UVec2, Vec2};
use powderline_ports::Glyph;
use std::collections::HashMap;

/// The side, in texels, of the solid square in the corner, which shapes are drawn from.
const SOLID_SIDE: u32 = 4;
/// A clear border of this many texels keeps neighbours from bleeding in.
const BORDER: u32 = 1;

pub struct GlyphAtlas {
    /// Rasterises the characters that the font lacks.
    foreign_glyph: fn(char, f32) -> Option<Glyph>,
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
}

/// Texels that the texture does not have yet.
pub struct Upload {
    pub corner: UVec2,
    pub size: UVec2,
    pub texels: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub face: Face,
    pub character: char,
    pub pixels_per_em: u32,
    /// Pixels by which it is made thicker all round, for an outline.
    pub thickening: u32,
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

    pub fn new(foreign_glyph: fn(char, f32) -> Option<Glyph>) -> Self {
        let texels = vec![u8::MAX; (SOLID_SIDE * SOLID_SIDE) as usize];
        let solid = Upload { corner: UVec2::ZERO, size: UVec2::splat(SOLID_SIDE), texels };
        Self { foreign_glyph, slots: HashMap::new(), shelf: Shelf::FIRST, pending: vec![solid] }
    }

    pub fn slot(&mut self, key: GlyphKey) -> Slot {
        if let Some(&slot) = self.slots.get(&key) {
            return slot;
        }
        let glyph = self.rasterise(key);
        let slot = self.pack(&glyph, key.thickening);
        self.slots.insert(key, slot);
        slot
    }

    /// Ends a frame, and gives what must be sent to the texture. A full atlas starts again, and refills in the next.
    pub fn take_uploads(&mut self) -> Vec<Upload> {
        if self.shelf.bottom() > Self::SIDE {
            self.slots.clear();
            self.shelf = Shelf::FIRST;
        }
        std::mem::take(&mut self.pending)
    }

    fn rasterise(&self, GlyphKey { face, character, pixels_per_em, .. }: GlyphKey) -> Glyph {
        if face.advance(character).is_none()
            && let Some(glyph) = (self.foreign_glyph)(character, pixels_per_em as f32)
        {
            return glyph;
        }
        Glyph::of(face.font(), character, pixels_per_em as f32)
    }

    /// A glyph for which there is no room gets an empty slot.
    fn pack(&mut self, glyph: &Glyph, thickening: u32) -> Slot {
        let border = BORDER + thickening;
        let size = glyph.size + 2 * border;
        let corner = self.shelf.allocate(size);
        if (corner + size).max_element() > Self::SIDE {
            return Slot { advance: glyph.advance, ..Slot::default() };
        }
        let mut texels = vec![0; (size.x * size.y) as usize];
        for (pixels, row) in glyph.coverage.chunks(glyph.size.x.max(1) as usize).zip(border..) {
            let start = (row * size.x + border) as usize;
            texels[start..start + pixels.len()].copy_from_slice(pixels);
        }
        for pass in 0..thickening {
            texels = dilated(&texels, size.x as usize, pass % 2 == 0);
        }
        self.pending.push(Upload { corner, size, texels });
        let offset = glyph.offset - border as f32;
        Slot { corner: corner.as_vec2(), size: size.as_vec2(), offset, advance: glyph.advance }
    }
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

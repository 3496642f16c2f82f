//! The font, and the texture in which its letters are kept at each size in use.

use crate::gpu::Gpu;
use ab_glyph::{Font, FontRef};
use glam::{UVec2, Vec2};
use macroquad::miniquad::{MipmapFilterMode, TextureFormat, TextureId, TextureWrap};
use powderline_ports::Glyph;
use std::collections::HashMap;

const FONTS: [&[u8]; 2] = [powderline_assets::PLAIN_FONT, powderline_assets::BOLD_FONT];
const SIDE: u32 = 2048;
/// A solid square in the corner, which shapes are drawn from.
const BLANK: u32 = 4;
/// The height of a capital, as a share of the type's size.
pub(super) const CAP_HEIGHT: f32 = 0.7;

/// The two cuts of the font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Plain,
    /// Heavy and leaning, for headings and numbers.
    Bold,
}

/// Where a glyph is in the texture.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub corner: Vec2,
    pub offset: Vec2,
    pub size: Vec2,
    pub advance: f32,
}

pub(super) struct Glyphs {
    pub texture: TextureId,
    fonts: [FontRef<'static>; 2],
    /// Draws the characters that our font lacks.
    fallback: fn(char, f32) -> Option<Glyph>,
    slots: HashMap<(Face, char, u32), Slot>,
    /// Where the next glyph goes, and the height of its shelf.
    pen: (UVec2, u32),
    pending: Vec<(UVec2, UVec2, Vec<u8>)>,
}

fn font(face: Face) -> FontRef<'static> {
    FontRef::try_from_slice(FONTS[face as usize]).expect("the font is built in")
}

/// A word in capitals as thin rectangles, one unit high round the origin with `y` up: for signs in the world.
pub fn lettering(word: &str) -> Vec<[Vec2; 2]> {
    const PIXELS: f32 = 72.0;
    let (mut strips, mut pen, font) = (Vec::new(), 0.0, font(Face::Bold));
    for glyph in word.chars().map(|character| Glyph::of(&font, character, PIXELS)) {
        for (row, pixels) in glyph.coverage.chunks(glyph.size.x.max(1) as usize).enumerate() {
            let mut corner = glyph.offset + Vec2::new(pen, row as f32);
            for run in pixels.chunk_by(|a, b| (*a > 127) == (*b > 127)) {
                strips.extend((run[0] > 127).then_some([corner, corner + Vec2::new(run.len() as f32, 1.0)]));
                corner.x += run.len() as f32;
            }
        }
        pen += glyph.advance + 3.0;
    }
    let fit = |point: Vec2| Vec2::new(point.x - pen / 2.0, -point.y) / (PIXELS * CAP_HEIGHT) - Vec2::Y * 0.5;
    strips.into_iter().map(|strip| strip.map(fit)).collect()
}

impl Glyphs {
    /// The point in the texture that is solid.
    pub const SOLID: Vec2 = Vec2::splat(BLANK as f32 / 2.0 / SIDE as f32);
    pub const TEXEL: f32 = 1.0 / SIDE as f32;

    pub fn new(gpu: &mut Gpu, fallback: fn(char, f32) -> Option<Glyph>) -> Self {
        let texture = gpu.texture(SIDE as usize, TextureFormat::Alpha, TextureWrap::Clamp, MipmapFilterMode::None);
        let pending = vec![(UVec2::ZERO, UVec2::splat(BLANK), vec![255; (BLANK * BLANK) as usize])];
        Self {
            texture,
            fonts: [Face::Plain, Face::Bold].map(font),
            fallback,
            slots: HashMap::new(),
            pen: (UVec2::X * BLANK, BLANK),
            pending,
        }
    }

    pub fn slot(&mut self, face: Face, character: char, pixels: u32) -> Slot {
        if let Some(&slot) = self.slots.get(&(face, character, pixels)) {
            return slot;
        }
        let font = &self.fonts[face as usize];
        let foreign = (font.glyph_id(character).0 == 0).then(|| (self.fallback)(character, pixels as f32)).flatten();
        let glyph = foreign.unwrap_or_else(|| Glyph::of(font, character, pixels as f32));
        // A clear border keeps neighbours from bleeding in.
        let padded = glyph.size + 2;
        if self.pen.0.x + padded.x > SIDE {
            self.pen = (UVec2::new(0, self.pen.0.y + self.pen.1), 0);
        }
        let corner = self.pen.0;
        self.pen = (corner + UVec2::X * padded.x, self.pen.1.max(padded.y));
        let mut slot = Slot { advance: glyph.advance, ..Slot::default() };
        if (corner + padded).max_element() <= SIDE {
            let mut texels = vec![0; (padded.x * padded.y) as usize];
            for (row, pixels) in glyph.coverage.chunks(glyph.size.x.max(1) as usize).enumerate() {
                texels[(row + 1) * padded.x as usize + 1..][..pixels.len()].copy_from_slice(pixels);
            }
            self.pending.push((corner, padded, texels));
            slot = Slot { corner: corner.as_vec2(), offset: glyph.offset - 1.0, size: padded.as_vec2(), ..slot };
        }
        self.slots.insert((face, character, pixels), slot);
        slot
    }

    /// Sends new glyphs to the texture. A full texture is started again, and refills in the next frame.
    pub fn upload(&mut self, gpu: &mut Gpu) {
        for (corner, size, texels) in self.pending.drain(..) {
            gpu.gl.texture_update_part(
                self.texture,
                corner.x as i32,
                corner.y as i32,
                size.x as i32,
                size.y as i32,
                &texels,
            );
        }
        if self.pen.0.y + self.pen.1 > SIDE {
            self.slots.clear();
            self.pen = (UVec2::X * BLANK, BLANK);
        }
    }
}

//! Sets lines of text on a canvas.

use super::atlas::{GlyphAtlas, GlyphKey, Symbol};
use super::{Canvas, UNIT_SQUARE, Vertex};
use crate::palette::NIGHT;
use crate::ui::font::{CAP_HEIGHT, Face};
use crate::ui::runs::{Run, cut_short, line_ems, runs};
use crate::ui::{Align, Rect, TextStyle};
use glam::Vec2;
use powderline_ports::clusters;

/// A line that is too long shrinks to this share of its size before it is cut short.
const MIN_SHRINK: f32 = 0.7;
/// Each step of shrinking takes off this share of the size, and at least `MIN_SHRINK_STEP` units.
const SHRINK_STEP_SHARE: f32 = 1.0 / 16.0;
const MIN_SHRINK_STEP: f32 = 0.5;
/// An outline is the text in thickened glyphs, set a little lower to make a shadow too.
const OUTLINE_THICKNESS_EMS: f32 = 1.0 / 16.0;
const OUTLINE_DROP_THICKNESSES: f32 = 0.5;
const OUTLINE_OPACITY: f32 = 0.82;
/// How far a label keeps from other text.
const LABEL_CLEARANCE: f32 = 6.0;

impl Canvas {
    /// Sets a line with the middle of its capitals level with `at`, and returns where it lies.
    pub fn text(&mut self, text: &str, at: Vec2, mut style: TextStyle) -> Rect {
        style.size = self.size_to_fit(text, style);
        let text = self.cut_to_fit(text, style);
        let size = Vec2::new(self.text_width(&text, style), style.size * CAP_HEIGHT) * style.zoom;
        let centre_offset = match style.align {
            Align::Left => size.x / 2.0,
            Align::Centre => 0.0,
            Align::Right => -size.x / 2.0,
        };
        let rect = Rect::from_centre(at + Vec2::X * centre_offset, size);
        let pixels = self.space.to_pixels(rect);
        if self.covered.iter().any(|cover| cover.overlaps(pixels)) {
            return rect;
        }
        let pen = pixels.at(0.0, 1.0).round();
        self.has_zoomed_text |= style.zoom != 1.0;
        if style.outlined {
            self.push_outline(&text, pen, style);
        }
        self.push_glyphs(&text, pen, style, 0);
        self.lines.push((text, pixels));
        rect
    }

    /// The width of a line as it is drawn, with the true widths of the runs that the font lacks.
    pub fn text_width(&mut self, text: &str, style: TextStyle) -> f32 {
        self.text_ems(text, style.face) * style.pixels_per_em(self.space.scale) as f32 / self.space.scale
    }

    /// The same in ems.
    pub fn text_ems(&mut self, text: &str, face: Face) -> f32 {
        line_ems(text, face, &mut |run| self.atlas.run(run).1)
    }

    /// Whether `rect` is clear of all the text so far, and of all that is covered or reserved.
    pub fn is_free(&self, rect: Rect) -> bool {
        let wanted = self.space.to_pixels(rect.outset(LABEL_CLEARANCE));
        let mut taken = self.lines.iter().map(|(_, line)| line).chain(&self.covered).chain(&self.reserved);
        !taken.any(|taken| taken.overlaps(wanted))
    }

    fn size_to_fit(&mut self, text: &str, mut style: TextStyle) -> f32 {
        let smallest = style.size * MIN_SHRINK;
        while style.size > smallest && self.text_width(text, style) > style.max_width {
            style.size -= (style.size * SHRINK_STEP_SHARE).max(MIN_SHRINK_STEP);
        }
        style.size
    }

    fn cut_to_fit(&mut self, text: &str, style: TextStyle) -> String {
        if self.text_width(text, style) <= style.max_width {
            return text.to_owned();
        }
        // Letters change shape with their neighbours, so each length that is tried is measured whole.
        let mut fits = 0;
        let mut overflows = clusters(text).count();
        while overflows - fits > 1 {
            let count = fits.midpoint(overflows);
            if self.text_width(&cut_short(text, count), style) <= style.max_width {
                fits = count;
            } else {
                overflows = count;
            }
        }
        cut_short(text, fits)
    }

    fn push_outline(&mut self, text: &str, pen: Vec2, style: TextStyle) {
        // The outline shows through the text as that fades, so it must fade faster.
        let colour = NIGHT.extend(style.colour.w.powi(3) * OUTLINE_OPACITY);
        let thickness = (style.pixels_per_em(self.space.scale) as f32 * OUTLINE_THICKNESS_EMS).max(1.0).round();
        let drop = Vec2::Y * (thickness * OUTLINE_DROP_THICKNESSES).floor();
        self.push_glyphs(text, pen + drop, TextStyle { colour, ..style }, thickness as u32);
    }

    /// `pen` is the start of the baseline, in pixels. Each glyph is `thickening` pixels thicker all round.
    fn push_glyphs(&mut self, text: &str, pen: Vec2, style: TextStyle, thickening: u32) {
        let pixels_per_em = style.pixels_per_em(self.space.scale);
        let mut along = 0.0;
        let key = |symbol| GlyphKey { symbol, pixels_per_em, thickening, strip: 0 };
        for run in runs(text, style.face) {
            match run {
                Run::BuiltIn(characters) => {
                    for character in characters.chars() {
                        let key = key(Symbol::Character(style.face, character));
                        let advance = style.face.advance(character).unwrap_or(0.0) * pixels_per_em as f32;
                        if character != ' ' {
                            self.push_symbol(key, pen, along + advance / 2.0, style);
                        }
                        along += advance;
                    }
                }
                Run::Shaped(text) => {
                    let (symbol, ems) = self.atlas.run(text);
                    let advance = ems * pixels_per_em as f32;
                    self.push_symbol(key(symbol), pen, along + advance / 2.0, style);
                    along += advance;
                }
            }
        }
    }

    /// Its middle is `along` pixels from the pen, so a narrow digit is centred in the width that all digits share.
    fn push_symbol(&mut self, mut key: GlyphKey, pen: Vec2, along: f32, style: TextStyle) {
        loop {
            let slot = self.atlas.slot(key);
            let corner = slot.offset + Vec2::X * (along - slot.advance / 2.0).round();
            self.quads.push(UNIT_SQUARE.map(|share| Vertex {
                position: pen + (corner + slot.size * share) * style.zoom,
                uv: (slot.corner + slot.size * share) / GlyphAtlas::SIDE as f32,
                colour: style.colour.into(),
            }));
            if !slot.continues {
                return;
            }
            key.strip += 1;
        }
    }
}

//! The built-in font, and the measuring and wrapping of text by its advances alone.

use super::TextStyle;
use super::runs::ends_in_isolate;
use ab_glyph::{Font, FontRef};
use powderline_ports::{ISOLATE_END, ISOLATE_START, clusters, is_zero_width};
use std::sync::LazyLock;

/// The height of a capital, in ems.
pub const CAP_HEIGHT: f32 = 0.7;
/// Ends text that has been cut short.
pub const ELLIPSIS: char = '…';
/// The width, in ems, allowed for a character that the font lacks. It is enough for an emoji.
const FOREIGN_ADVANCE: f32 = 1.25;

static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [powderline_assets::PLAIN_FONT, powderline_assets::BOLD_FONT]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the font is built in"))
});

/// The two cuts of the font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Plain,
    /// Heavy and leaning, for headings and numbers.
    Bold,
}

impl Face {
    pub fn font(self) -> &'static FontRef<'static> {
        &FONTS[self as usize]
    }

    /// How far a character moves the pen, in ems, if the font has it. Every digit is as wide as a nought, so that
    /// running numbers stand still.
    pub fn advance(self, character: char) -> Option<f32> {
        let font = self.font();
        let glyph = font.glyph_id(if character.is_ascii_digit() { '0' } else { character });
        if glyph.0 == 0 {
            return None;
        }
        Some(font.h_advance_unscaled(glyph) / font.units_per_em()?)
    }
}

/// The width of a line in layout units, of which each is `scale` pixels.
pub fn measure(text: &str, style: TextStyle, scale: f32) -> f32 {
    let allowance = |character| if is_zero_width(character) { 0.0 } else { FOREIGN_ADVANCE };
    let advance = |character| style.face.advance(character).unwrap_or_else(|| allowance(character));
    let ems: f32 = text.chars().map(advance).sum();
    ems * style.pixels_per_em(scale) as f32 / scale
}

/// Breaks text between words into lines no wider than the style allows. A word that is wider is broken too.
pub fn wrap(text: &str, style: TextStyle, scale: f32) -> Vec<String> {
    let mut pieces = Vec::new();
    for word in text.split_inclusive(' ') {
        if measure(word, style, scale) > style.max_width {
            pieces.extend(clusters(word));
        } else {
            pieces.push(word);
        }
    }
    fill_lines(pieces, style, scale)
}

/// Breaks text into full lines, with no regard to words.
pub fn wrap_anywhere(text: &str, style: TextStyle, scale: f32) -> Vec<String> {
    fill_lines(clusters(text), style, scale)
}

/// Drops the lines after the first `limit`, and marks that there were more.
pub fn limit_lines(lines: &mut Vec<String>, limit: usize) {
    if lines.len() <= limit {
        return;
    }
    lines.truncate(limit);
    if let Some(last) = lines.last_mut() {
        last.push(ELLIPSIS);
    }
}

fn fill_lines<'a>(pieces: impl IntoIterator<Item = &'a str>, style: TextStyle, scale: f32) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut width = 0.0;
    for piece in pieces {
        // A space may hang over the end of a line.
        let visible = piece.trim_end();
        let overflows = !visible.is_empty() && width + measure(visible, style, scale) > style.max_width;
        if overflows && !line.is_empty() {
            let mut full = std::mem::take(&mut line).trim_end().to_owned();
            if ends_in_isolate(&full) {
                full.push(ISOLATE_END);
                line.push(ISOLATE_START);
            }
            lines.push(full);
            width = 0.0;
        }
        line.push_str(piece);
        width += measure(piece, style, scale);
    }
    lines.push(line.trim_end().to_owned());
    lines
}

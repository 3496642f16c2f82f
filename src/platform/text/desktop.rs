//! Sets text in the installed fonts. cosmic-text orders it, finds fonts for it and shapes it.

use ab_glyph::{Font, FontRef, GlyphId, OutlinedGlyph, PxScale, VariableFont, point};
use cosmic_text::{Attrs, AttrsList, FontSystem, Hinting, LayoutGlyph, ShapeLine, Shaping, Weight, Wrap};
use glam::Vec2;
use powderline_ports::{Glyph, TextEngine};
use std::cell::RefCell;

/// Sets what the game's own font lacks.
pub const ENGINE: TextEngine = TextEngine { measure, draw };

/// Few families have a cut as heavy as our semibold, and cosmic-text prefers only those that match exactly.
const WEIGHT: Weight = Weight::BOLD;
/// At this many ems the system's fonts look as large as ours.
const SIZE_EMS: f32 = 0.92;
const MEASURING_PIXELS: f32 = 100.0;
const TAB_SPACES: u16 = 1;

thread_local! {
    /// The fonts are listed only once some text needs them.
    static FONTS: RefCell<FontSystem> = RefCell::new(FontSystem::new());
}

fn measure(text: &str) -> f32 {
    shape(text, MEASURING_PIXELS).iter().map(|glyph| glyph.w).sum::<f32>() / MEASURING_PIXELS
}

fn draw(text: &str, pixels_per_em: f32) -> Glyph {
    let glyphs = shape(text, pixels_per_em);
    let outlines: Vec<OutlinedGlyph> = glyphs.iter().filter_map(outline).collect();
    let corners = |outline: &OutlinedGlyph| {
        let bounds = outline.px_bounds();
        (Vec2::new(bounds.min.x, bounds.min.y), Vec2::new(bounds.max.x, bounds.max.y))
    };
    let bounds = outlines.iter().map(corners).reduce(|(min, max), other| (min.min(other.0), max.max(other.1)));
    let (offset, far_corner) = bounds.unwrap_or_default();
    let size = (far_corner - offset).as_uvec2();
    let mut coverage = vec![0_u8; (size.x * size.y) as usize];
    for outline in &outlines {
        let corner = (corners(outline).0 - offset).as_uvec2();
        // Joined letters meet within a pixel, so their shares of it are added.
        outline.draw(|x, y, share| {
            let pixel = &mut coverage[((corner.y + y) * size.x + corner.x + x) as usize];
            *pixel = pixel.saturating_add((share * 255.0) as u8);
        });
    }
    Glyph { offset, size, advance: glyphs.iter().map(|glyph| glyph.w).sum(), coverage }
}

/// The glyphs of one line, whose left end is at 0.
fn shape(text: &str, pixels_per_em: f32) -> Vec<LayoutGlyph> {
    // cosmic-text expects one paragraph, and these would begin another.
    let text = text.replace(|character: char| character.is_control() || character == '\u{2029}', " ");
    let attributes = AttrsList::new(&Attrs::new().weight(WEIGHT));
    let line = FONTS.with_borrow_mut(|fonts| ShapeLine::new(fonts, &text, &attributes, Shaping::Advanced, TAB_SPACES));
    let lines = line.layout(pixels_per_em * SIZE_EMS, None, Wrap::None, None, None, Hinting::Disabled);
    let mut glyphs: Vec<LayoutGlyph> = lines.into_iter().flat_map(|line| line.glyphs).collect();
    let left = glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
    for glyph in &mut glyphs {
        glyph.x -= left;
    }
    glyphs
}

/// There is none for a space, or in a font of coloured bitmaps.
fn outline(glyph: &LayoutGlyph) -> Option<OutlinedGlyph> {
    FONTS.with_borrow_mut(|fonts| {
        let index = fonts.db().face(glyph.font_id)?.index;
        let file = fonts.get_font(glyph.font_id, glyph.font_weight)?;
        let mut font = FontRef::try_from_slice_and_index(file.data(), index).ok()?;
        font.set_variation(b"wght", glyph.font_weight.0.into());
        let scale = PxScale::from(glyph.font_size * font.height_unscaled() / font.units_per_em()?);
        let pen = point(glyph.x + glyph.x_offset * glyph.font_size, glyph.y - glyph.y_offset * glyph.font_size);
        font.outline_glyph(GlyphId(glyph.glyph_id).with_scale_and_position(scale, pen))
    })
}

/// These need Debian's `fonts-noto-core`, which `cargo xtask test` installs.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// The first character of each glyph's cluster, from left to right.
    fn seen_order(text: &str) -> String {
        let mut glyphs = shape(text, 20.0);
        assert!(glyphs.iter().all(|glyph| glyph.glyph_id != 0), "no installed font has {text}");
        glyphs.retain(|glyph| glyph.w > 0.0);
        glyphs.sort_by(|left, right| left.x.total_cmp(&right.x));
        glyphs.iter().filter_map(|glyph| text[glyph.start..].chars().next()).collect()
    }

    #[test]
    fn right_to_left_text_is_reversed_but_for_its_digits_and_latin() {
        assert_eq!(seen_order("דנה 42"), "42 הנד");
        assert_eq!(seen_order("علي Al"), "Al يلع");
        assert_eq!(seen_order("Al علي"), "Al يلع");
    }

    #[test]
    fn arabic_letters_are_joined_with_no_gap() {
        let has_gap = |text| {
            let drawn = draw(text, 40.0);
            let width = drawn.size.x as usize;
            (2..width - 2).any(|x| drawn.coverage.iter().skip(x).step_by(width).all(|&pixel| pixel < 128))
        };
        assert!(!has_gap("محمد") && has_gap("م ح م د"));
    }

    #[test]
    fn devanagari_makes_conjuncts_and_thai_stacks_its_marks() {
        assert_eq!(seen_order("क्ष"), "क");
        assert!(draw("ที่", 40.0).offset.y < draw("ที", 40.0).offset.y - 3.0);
        assert_eq!(measure("ที่"), measure("ท"));
    }

    #[test]
    fn text_with_nothing_to_draw_or_with_line_breaks_is_taken() {
        for text in ["", " ", "\u{200b}", "a\nע\u{2029}b\u{85}ع"] {
            let drawn = draw(text, 20.0);
            assert_eq!(drawn.coverage.len(), (drawn.size.x * drawn.size.y) as usize);
        }
    }
}

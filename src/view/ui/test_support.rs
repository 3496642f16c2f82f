//! The screens that the tests of the menus and the HUD run on, and what they ask of any frame's text.

use super::font::CAP_HEIGHT;
use super::{Canvas, LayoutSpace, Rect, Viewport};
use glam::{UVec2, Vec2};
use powderline_ports::{Glyph, TextEngine, is_zero_width};

/// Phones both ways up, with and without a notch, a tablet, and monitors up to 4K.
pub fn viewports() -> [Viewport; 10] {
    let viewport = |css_width: f32, css_height: f32, pixel_ratio: f32, insets: [f32; 4]| Viewport {
        insets,
        ..Viewport::new(Vec2::new(css_width, css_height) * pixel_ratio, pixel_ratio)
    };
    [
        viewport(320.0, 568.0, 1.0, [0.0; 4]),
        viewport(568.0, 320.0, 2.0, [0.0; 4]),
        viewport(360.0, 640.0, 3.0, [0.0; 4]),
        viewport(390.0, 844.0, 3.0, [0.0, 47.0, 0.0, 34.0]),
        viewport(844.0, 390.0, 3.0, [47.0, 0.0, 47.0, 21.0]),
        viewport(768.0, 1024.0, 2.0, [0.0; 4]),
        viewport(800.0, 800.0, 1.0, [0.0; 4]),
        viewport(1280.0, 720.0, 1.0, [0.0; 4]),
        viewport(1536.0, 864.0, 1.25, [0.0; 4]),
        viewport(3840.0, 2160.0, 1.0, [0.0; 4]),
    ]
}

/// A system whose own font draws every character but a mark one em wide, as Japanese is.
pub const TEXT_ENGINE: TextEngine = TextEngine {
    measure: |text| text.chars().filter(|&character| !is_zero_width(character)).count() as f32,
    draw: |_, _| Glyph { size: UVec2::ONE, ..Glyph::default() },
};

pub fn canvas(viewport: &Viewport) -> Canvas {
    Canvas::new(viewport, TEXT_ENGINE)
}

/// The lines in a frame that can be seen.
pub fn visible_lines(canvas: &Canvas) -> Vec<&(String, Rect)> {
    canvas.lines().iter().filter(|(text, _)| !text.is_empty()).collect()
}

/// The size of a line's type, in CSS pixels to the em.
pub fn type_size(line: Rect, viewport: &Viewport) -> f32 {
    line.height() / CAP_HEIGHT / viewport.pixel_ratio
}

/// Whether the frame holds the whole of `text`, wherever its lines were broken.
pub fn shows(canvas: &Canvas, text: &str) -> bool {
    let drawn: String = canvas.lines().iter().map(|(line, _)| line.as_str()).collect();
    drawn.replace(' ', "").contains(&text.replace(' ', ""))
}

#[track_caller]
pub fn assert_no_text_overlaps_or_clips(canvas: &Canvas, viewport: &Viewport) {
    let space = LayoutSpace::of(viewport);
    let safe = space.to_pixels(space.safe);
    let lines = visible_lines(canvas);
    for (index, (text, rect)) in lines.iter().enumerate() {
        assert!(safe.encloses(*rect), "{text:?} is clipped on {viewport:?}");
        for (other, other_rect) in &lines[..index] {
            assert!(!rect.overlaps(*other_rect), "{text:?} overlaps {other:?} on {viewport:?}");
        }
    }
}

//! Collects a frame's flat shapes and text as quads. It needs no GPU: [`CanvasPass`] draws what it has collected.

mod atlas;
mod clip;
mod pass;
mod shapes;
mod text;

pub use pass::CanvasPass;

use super::{LayoutSpace, Rect, Viewport};
use atlas::GlyphAtlas;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use powderline_ports::TextEngine;

/// The corners of a square of side 1, clockwise from the top left.
const UNIT_SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

pub struct Canvas {
    /// The units that shapes and text are given in.
    pub space: LayoutSpace,
    /// Each line of text in this frame, and where it lies in pixels.
    lines: Vec<(String, Rect)>,
    /// Where, in pixels, text is left out because something is going to cover it.
    covered: Vec<Rect>,
    /// Where, in pixels, there is something other than text that labels must keep off.
    reserved: Vec<Rect>,
    atlas: GlyphAtlas,
    quads: Vec<[Vertex; 4]>,
    /// Whether any text in this frame is zoomed. All other text has exactly one texel to each pixel.
    has_zoomed_text: bool,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    /// In pixels.
    position: Vec2,
    /// In the glyph atlas, from 0 to 1.
    uv: Vec2,
    colour: [f32; 4],
}

impl Canvas {
    /// `text_engine` sets what the built-in font lacks.
    pub fn new(viewport: &Viewport, text_engine: TextEngine) -> Self {
        Self {
            space: LayoutSpace::of(viewport),
            lines: Vec::new(),
            covered: Vec::new(),
            reserved: Vec::new(),
            atlas: GlyphAtlas::new(text_engine),
            quads: Vec::new(),
            has_zoomed_text: false,
        }
    }

    /// Starts an empty frame.
    pub fn begin(&mut self, viewport: &Viewport) {
        self.space = LayoutSpace::of(viewport);
        self.lines.clear();
        self.covered.clear();
        self.reserved.clear();
        self.quads.clear();
        self.has_zoomed_text = false;
    }

    /// Each line of text in this frame, and where it lies in pixels.
    pub fn lines(&self) -> &[(String, Rect)] {
        &self.lines
    }

    /// Makes `rect` no longer [free](Self::is_free).
    pub fn reserve(&mut self, rect: Rect) {
        self.reserved.push(self.space.to_pixels(rect));
    }

    /// Runs `draw` with other units.
    pub fn in_space(&mut self, space: LayoutSpace, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.space, space);
        draw(self);
        self.space = outer;
    }

    /// Runs `draw` with all that it draws made fainter. At no opacity it is not run at all.
    pub fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        if opacity <= 0.0 {
            return;
        }
        let first = self.quads.len();
        draw(self);
        for vertex in self.quads[first..].as_flattened_mut() {
            vertex.colour[3] *= opacity;
        }
    }

    /// Runs `draw`, leaving out any line of text that would run under one of `covers`.
    pub fn beneath(&mut self, covers: impl Iterator<Item = Rect>, draw: impl FnOnce(&mut Self)) {
        self.covered = covers.map(|cover| self.space.to_pixels(cover)).collect();
        draw(self);
        self.covered.clear();
    }
}

impl Vertex {
    /// A corner of a shape that has no texture.
    fn solid(position: Vec2, colour: Vec4) -> Self {
        Self { position, uv: GlyphAtlas::SOLID_UV, colour: colour.into() }
    }
}

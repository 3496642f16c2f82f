//! Draws flat shapes and text over the picture, all in one call.
//!
//! It works in units that are a CSS pixel on a phone or a small window, and grow with a large one.

use super::glyphs::{CAP_HEIGHT, Face, Glyphs};
use crate::gpu::{DrawMode, Gpu, PipelineSpec};
use crate::palette::{NIGHT, PAPER};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};
use macroquad::miniquad::{BufferId, PassAction, Pipeline, VertexFormat};
use powderline_ports::Glyph;

const MAX_QUADS: usize = 8000;
/// Panels lean as the bold type does.
const SLANT: f32 = 0.13;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

/// How to set a line of text.
#[derive(Clone, Copy)]
pub struct Type {
    pub face: Face,
    pub size: f32,
    pub colour: Vec4,
    /// 0 puts the line's start at the given point, 0.5 its middle and 1 its end.
    pub align: f32,
    /// A longer line is set smaller, and then cut short.
    pub room: f32,
    /// Whether it stands on the picture, and needs an edge to be read there.
    pub edged: bool,
    /// Stretches it without drawing new glyphs, for animation.
    pub zoom: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    place: Vec2,
    at: Vec2,
    colour: [f32; 4],
}

pub struct Canvas {
    /// Pixels to the unit.
    pub scale: f32,
    /// The whole screen, and the part that no notch or rounded corner hides.
    pub screen: Rect,
    pub safe: Rect,
    /// Each line set in this frame, and where, in pixels.
    pub lines: Vec<(String, Rect)>,
    glyphs: Glyphs,
    quads: Vec<[Vertex; 4]>,
    pipeline: Pipeline,
    buffers: (BufferId, BufferId),
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    pub fn around(middle: Vec2, size: Vec2) -> Self {
        Self { min: middle - size / 2.0, max: middle + size / 2.0 }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The point that is these shares of the way across and down.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        self.min + self.size() * Vec2::new(across, down)
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { min: self.min * scale, max: self.max * scale }
    }

    pub fn holds(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }
}

impl Type {
    pub fn plain(size: f32) -> Self {
        Self { face: Face::Plain, size, colour: PAPER.extend(1.0), align: 0.0, room: f32::MAX, edged: false, zoom: 1.0 }
    }

    pub fn bold(size: f32) -> Self {
        Self { face: Face::Bold, ..Self::plain(size) }
    }

    pub fn colour(self, colour: Vec3) -> Self {
        Self { colour: colour.extend(self.colour.w), ..self }
    }

    pub fn opacity(self, opacity: f32) -> Self {
        Self { colour: self.colour.truncate().extend(opacity), ..self }
    }

    pub fn align(self, align: f32) -> Self {
        Self { align, ..self }
    }

    pub fn within(self, room: f32) -> Self {
        Self { room, ..self }
    }

    pub fn edged(self) -> Self {
        Self { edged: true, ..self }
    }
}

impl Canvas {
    pub fn new(gpu: &mut Gpu, fallback: fn(char, f32) -> Option<Glyph>) -> Self {
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_str!("../shaders/ink.glsl"),
            defines: "",
            mode: DrawMode::Overlay,
            vertex: &[
                ("a_place", VertexFormat::Float2),
                ("a_at", VertexFormat::Float2),
                ("a_colour", VertexFormat::Float4),
            ],
            instance: &[],
            textures: &["u_glyphs"],
        });
        let buffers = (gpu.dynamic_vertex_buffer::<[Vertex; 4]>(MAX_QUADS), gpu.quad_indices(MAX_QUADS));
        Self {
            scale: 1.0,
            screen: Rect::default(),
            safe: Rect::default(),
            lines: Vec::new(),
            glyphs: Glyphs::new(gpu, fallback),
            quads: Vec::new(),
            pipeline,
            buffers,
        }
    }

    /// Starts a frame of `pixels`, with `ratio` of them to a CSS pixel. `insets` are the left, top, right
    /// and bottom of the unsafe area, in CSS pixels.
    pub fn begin(&mut self, pixels: Vec2, ratio: f32, insets: [f32; 4]) {
        let size = pixels / ratio;
        self.scale = ratio * (size.x / 900.0).min(size.y / 600.0).max((size.min_element() / 320.0).min(1.0));
        self.screen = Rect { min: Vec2::ZERO, max: pixels / self.scale };
        let insets = Vec4::from(insets) * ratio / self.scale;
        self.safe = Rect { min: Vec2::new(insets.x, insets.y), max: self.screen.max - Vec2::new(insets.z, insets.w) };
        self.lines.clear();
    }

    pub fn finish(&mut self, gpu: &mut Gpu) {
        self.glyphs.upload(gpu);
        self.quads.truncate(MAX_QUADS);
        if self.quads.is_empty() {
            return;
        }
        let pixels = self.screen.max * self.scale;
        gpu.uniforms.view_projection = Mat4::orthographic_rh_gl(0.0, pixels.x, pixels.y, 0.0, -1.0, 1.0);
        gpu.write(self.buffers.0, &self.quads);
        gpu.gl.begin_default_pass(PassAction::Nothing);
        gpu.use_pipeline(self.pipeline);
        gpu.draw(&[self.buffers.0], self.buffers.1, &[self.glyphs.texture], 0..self.quads.len() * 2, 1);
        gpu.gl.end_render_pass();
        self.quads.clear();
    }

    /// A rectangle on whole pixels.
    pub fn fill(&mut self, rect: Rect, colour: Vec4) {
        let (min, max) = ((rect.min * self.scale).round(), (rect.max * self.scale).round());
        self.shape([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(|corner| (corner, colour)));
    }

    /// A convex shape, clockwise, with smooth edges.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Vec4) {
        let corner = |index: usize| corners[index % corners.len()] * self.scale;
        let outward = |index: usize| -(corner(index + 1) - corner(index)).normalize_or_zero().perp();
        let rim = (1..=corners.len()).map(|index| {
            let (before, after) = (outward(index - 1), outward(index));
            let half_pixel = (before + after) * 0.5 / (1.0 + before.dot(after)).max(0.3);
            (corner(index) - half_pixel, corner(index) + half_pixel)
        });
        let (rim, clear): (Vec<_>, _) = (rim.collect(), colour * Vec4::new(1.0, 1.0, 1.0, 0.0));
        for (a, b) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            self.shape([(rim[0].0, colour), (a.0, colour), (b.0, colour), (b.0, colour)]);
            self.shape([(a.0, colour), (a.1, clear), (b.1, clear), (b.0, colour)]);
        }
    }

    /// A colour at the screen's edges, which fades out over the share `depth` of the way across.
    pub fn vignette(&mut self, depth: f32, colour: Vec4) {
        let screen = self.screen.scaled(self.scale);
        let corner = |index: usize| {
            let outer = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y][index % 4];
            let inner = outer + (0.5 - outer) * (depth * 2.0).min(1.0);
            let clear = colour.truncate().extend(colour.w * (depth * 7.0 - 3.5).clamp(0.0, 1.0));
            [(screen.at(outer.x, outer.y), colour), (screen.at(inner.x, inner.y), clear)]
        };
        (0..4)
            .for_each(|side| self.shape([corner(side)[0], corner(side + 1)[0], corner(side + 1)[1], corner(side)[1]]));
    }

    /// A leaning panel.
    pub fn panel(&mut self, rect: Rect, colour: Vec4) {
        let lean = Vec2::X * rect.size().y.min(60.0) * SLANT / 2.0;
        self.polygon(
            &[rect.at(0.0, 0.0) + lean, rect.at(1.0, 0.0) + lean, rect.at(1.0, 1.0) - lean, rect.at(0.0, 1.0) - lean],
            colour,
        );
    }

    /// A regular shape, with its first corner along `point`.
    pub fn token(&mut self, middle: Vec2, point: Vec2, sides: usize, colour: Vec4) {
        let corners: Vec<Vec2> = (0..sides)
            .map(|side| middle + Vec2::from_angle(side as f32 / sides as f32 * std::f32::consts::TAU).rotate(point))
            .collect();
        self.polygon(&corners, colour);
    }

    pub fn disc(&mut self, middle: Vec2, radius: f32, colour: Vec4) {
        self.token(middle, Vec2::X * radius, 14 + (radius * self.scale / 3.0) as usize, colour);
    }

    pub fn width(&mut self, text: &str, style: Type) -> f32 {
        let pixels = self.pixels(style.size);
        text.chars().map(|character| self.advance(style.face, character, pixels)).sum::<f32>() / self.scale
    }

    /// Breaks text into lines no wider than the type's room. A word that is wider is broken too.
    pub fn wrap(&mut self, text: &str, style: Type) -> Vec<String> {
        let mut lines = vec![String::new()];
        for word in text.split_inclusive(' ') {
            let pieces: Vec<&str> = if self.width(word, style) > style.room {
                word.split_inclusive(|_| true).collect()
            } else {
                vec![word]
            };
            for piece in pieces {
                let longer = lines.pop().unwrap_or_default() + piece;
                if self.width(longer.trim_end(), style) > style.room && longer != piece {
                    lines.extend([longer[..longer.len() - piece.len()].trim_end().into(), piece.into()]);
                } else {
                    lines.push(longer);
                }
            }
        }
        lines
    }

    /// Sets a line with the middle of its capitals level with `at`, and returns where it lies.
    pub fn text(&mut self, text: &str, at: Vec2, mut style: Type) -> Rect {
        let mut text = text.to_owned();
        let least = style.size * 0.7;
        while self.width(&text, style) > style.room && text.chars().count() > 1 {
            if style.size > least {
                style.size -= (style.size / 16.0).max(0.5);
            } else {
                text.truncate(text.trim_end_matches('…').char_indices().last().map_or(0, |(last, _)| last));
                text.push('…');
            }
        }
        let (size, pixels) =
            (Vec2::new(self.width(&text, style), style.size * CAP_HEIGHT) * style.zoom, self.pixels(style.size));
        let rect = Rect::around(at + Vec2::X * size.x * (0.5 - style.align), size);
        let pen = (rect.at(0.0, 1.0) * self.scale).round();
        if style.edged {
            let (edge, reach) = (NIGHT.extend(style.colour.w.powi(3) * 0.5), (pixels as f32 / 26.0).max(1.0).round());
            for step in [
                Vec2::new(-1.0, 0.0),
                Vec2::new(1.0, 0.0),
                Vec2::new(0.0, -1.0),
                Vec2::new(0.0, 1.0),
                Vec2::new(1.0, 2.0),
            ] {
                self.letters(&text, pen + step * reach, pixels, Type { colour: edge, ..style });
            }
        }
        self.letters(&text, pen, pixels, style);
        self.lines.push((text, rect.scaled(self.scale)));
        rect
    }

    /// Sets centred lines on a panel, whose top (`hang` 0) or bottom (`hang` 1) is at `at`.
    pub fn paragraph(&mut self, text: &str, at: Vec2, hang: f32, style: Type, ground: Vec4) {
        let (lines, leading) = (self.wrap(text, style), style.size * 1.2);
        let size = Vec2::new(
            lines.iter().map(|line| self.width(line, style)).fold(0.0, f32::max) + 24.0,
            leading * lines.len() as f32 + 10.0,
        );
        let panel = Rect::around(at + Vec2::Y * size.y * (0.5 - hang), size);
        self.panel(panel, ground);
        for (index, line) in lines.iter().enumerate() {
            self.text(line, panel.at(0.5, 0.0) + Vec2::Y * (5.0 + leading * (index as f32 + 0.5)), style);
        }
    }

    /// Whether no text has been set in `rect` yet.
    pub fn is_free(&self, rect: Rect) -> bool {
        self.lines.iter().all(|(_, line)| !line.grown(6.0 * self.scale).overlaps(rect.scaled(self.scale)))
    }

    fn pixels(&self, size: f32) -> u32 {
        (size * self.scale).round().max(1.0) as u32
    }

    /// Every digit is as wide as a nought, so that running numbers stand still.
    fn advance(&mut self, face: Face, character: char, pixels: u32) -> f32 {
        self.glyphs.slot(face, if character.is_ascii_digit() { '0' } else { character }, pixels).advance
    }

    fn letters(&mut self, text: &str, pen: Vec2, pixels: u32, style: Type) {
        let mut along = 0.0;
        for character in text.chars() {
            let (slot, advance) =
                (self.glyphs.slot(style.face, character, pixels), self.advance(style.face, character, pixels));
            let corner = slot.offset + Vec2::X * (along + (advance - slot.advance) / 2.0).round();
            self.quads.push([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| Vertex {
                place: pen + (corner + slot.size * share) * style.zoom,
                at: (slot.corner + slot.size * share) * Glyphs::TEXEL,
                colour: style.colour.into(),
            }));
            along += advance;
        }
    }

    fn shape(&mut self, corners: [(Vec2, Vec4); 4]) {
        self.quads.push(corners.map(|(place, colour)| Vertex { place, at: Glyphs::SOLID, colour: colour.into() }));
    }
}

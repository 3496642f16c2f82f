//! How a line of text is set.

use super::font::Face;
use super::rgba;
use crate::palette::PAPER;
use glam::{Vec3, Vec4};

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub face: Face,
    /// Layout units to the em.
    pub size: f32,
    pub colour: Vec4,
    pub align: Align,
    /// A longer line is set smaller, and then cut short.
    pub max_width: f32,
    /// Whether it stands straight on the picture, and needs a dark outline to be read there.
    pub outlined: bool,
    /// Stretches it without rasterising new glyphs, for animation.
    pub zoom: f32,
}

/// Which part of a line is put at the given point.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl TextStyle {
    pub const fn plain(size: f32) -> Self {
        Self {
            face: Face::Plain,
            size,
            colour: rgba(PAPER, 1.0),
            align: Align::Left,
            max_width: f32::MAX,
            outlined: false,
            zoom: 1.0,
        }
    }

    pub const fn bold(size: f32) -> Self {
        Self { face: Face::Bold, ..Self::plain(size) }
    }

    pub const fn colour(self, colour: Vec3) -> Self {
        Self { colour: rgba(colour, 1.0), ..self }
    }

    pub fn opacity(self, opacity: f32) -> Self {
        Self { colour: self.colour.truncate().extend(opacity), ..self }
    }

    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub const fn centred(self) -> Self {
        self.align(Align::Centre)
    }

    pub const fn max_width(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }

    pub const fn outlined(self) -> Self {
        Self { outlined: true, ..self }
    }

    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// The whole number of device pixels to the em at which it is drawn, given `scale` pixels to the unit.
    pub fn pixels_per_em(&self, scale: f32) -> u32 {
        (self.size * scale).round().max(1.0) as u32
    }
}

//! The vertex of every model, as `model.glsl` reads it.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ModelVertex {
    pub position: Vec3,
    /// One that is two long marks cloth or, on a model whose snow the shader lays, a notch between two boughs.
    /// One that is three long marks a lamp.
    pub normal: Vec3,
    pub colour: VertexColour,
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct VertexColour {
    rgb: [u8; 3],
    /// How far the instance's tint multiplies it. On a model whose snow the shader lays, how deep that snow is.
    alpha: u8,
}

impl ModelVertex {
    pub fn mark_as_notch(&mut self) {
        self.normal *= 2.0;
    }
}

impl VertexColour {
    /// The instance's tint.
    pub const TINT: Self = Self { rgb: [u8::MAX; 3], alpha: u8::MAX };

    /// The instance's tint, at this brightness.
    pub fn darkened_tint(brightness: f32) -> Self {
        Self::tinted(Vec3::splat(brightness))
    }

    /// A colour that the instance's tint multiplies.
    pub fn tinted(colour: Vec3) -> Self {
        Self { alpha: u8::MAX, ..colour.into() }
    }

    /// For a model whose snow the shader lays. Snow lies where `depth` is positive; it runs from -2 to 1.
    pub fn under_snow(self, depth: f32) -> Self {
        const LEAST_DEPTH: f32 = -2.0;
        const STEPS_PER_DEPTH: f32 = 255.0 / (1.0 - LEAST_DEPTH);
        Self { alpha: ((depth - LEAST_DEPTH) * STEPS_PER_DEPTH) as u8, ..self }
    }
}

/// A colour that is the same in every instance.
impl From<Vec3> for VertexColour {
    fn from(colour: Vec3) -> Self {
        Self { rgb: (colour * 255.0).to_array().map(|channel| channel as u8), alpha: 0 }
    }
}

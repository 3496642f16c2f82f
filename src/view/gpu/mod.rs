//! The graphics context, and the few ways in which the game uses it.
//!
//! The game keeps a miniquad backend of its own rather than macroquad's, so that after a browser has
//! lost the context it can make a new one and build everything again.

pub(crate) mod glsl;
mod pipeline;
mod post_process;
mod uniforms;

pub(crate) use glsl::include_glsl;
pub(crate) use pipeline::{DrawMode, PipelineSpec};
pub(crate) use post_process::{MotionBlur, PostProcess};

use bytemuck::Pod;
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, MipmapFilterMode, Pipeline, RenderingBackend, TextureAccess,
    TextureFormat, TextureId, TextureParams, TextureSource, TextureWrap, UniformsSource, gl, window,
};
use serde::Serialize;
use std::ops::Range;
use uniforms::Uniforms;

/// The two triangles of a quad, by its corners.
pub(crate) const QUAD_TRIANGLES: [u16; 6] = [0, 1, 2, 0, 2, 3];

pub struct Gpu {
    pub(crate) gl: Box<dyn RenderingBackend>,
    /// What the next draw will be given.
    pub(crate) uniforms: Uniforms,
    /// What the pipeline in use already has. Each uniform costs a GL call, so they are sent only after a change.
    sent_uniforms: Option<Uniforms>,
    /// Whether pixels that a frame does not draw still show the frame before. In WebGL they are black.
    keeps_last_frame: bool,
    /// As [`Self::allow_colour`] last left it.
    colour_allowed: bool,
    pub stats: DrawStats,
}

/// What one frame drew.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct DrawStats {
    pub draws: u32,
    pub triangles: u32,
    pub instances: u32,
    pub chunks: u32,
    /// Time spent building and uploading the landscape.
    pub streaming_ms: f32,
}

impl Gpu {
    #[expect(clippy::new_without_default, reason = "it needs a window's context to be current")]
    pub fn new() -> Self {
        let gl = window::new_rendering_backend();
        let keeps_last_frame = !gl.info().gl_version_string.contains("WebGL");
        Self {
            gl,
            uniforms: Uniforms::default(),
            sent_uniforms: None,
            keeps_last_frame,
            colour_allowed: true,
            stats: DrawStats::default(),
        }
    }

    pub(crate) fn vertex_buffer<T: Pod>(&mut self, vertices: &[T]) -> BufferId {
        self.gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(vertices))
    }

    pub(crate) fn index_buffer<T: Pod>(&mut self, indices: &[T]) -> BufferId {
        self.gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(indices))
    }

    /// Room for `count` vertices or instances that are written again and again.
    pub(crate) fn dynamic_vertex_buffer<T: Pod>(&mut self, count: usize) -> BufferId {
        self.gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::empty::<T>(count))
    }

    /// Room for `count` indices that are written every frame.
    pub(crate) fn dynamic_index_buffer<T: Pod>(&mut self, count: usize) -> BufferId {
        self.gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Stream, BufferSource::empty::<T>(count))
    }

    /// An index buffer for `count` separate quads.
    pub(crate) fn quad_indices(&mut self, count: usize) -> BufferId {
        let indices: Vec<u16> =
            (0..count as u16).flat_map(|quad| QUAD_TRIANGLES.map(|corner| quad * 4 + corner)).collect();
        self.index_buffer(&indices)
    }

    pub(crate) fn write<T: Pod>(&mut self, buffer: BufferId, data: &[T]) {
        self.gl.buffer_update(buffer, BufferSource::slice(data));
    }

    /// An empty, square, smoothly filtered texture.
    pub(crate) fn texture(
        &mut self,
        side: usize,
        format: TextureFormat,
        wrap: TextureWrap,
        mipmap_filter: MipmapFilterMode,
    ) -> TextureId {
        let side = side as u32;
        let params = TextureParams { format, wrap, mipmap_filter, width: side, height: side, ..Default::default() };
        self.gl.new_texture(TextureAccess::Static, TextureSource::Empty, params)
    }

    /// Replaces all of a texture, and makes its mipmaps again.
    pub(crate) fn write_mipmapped(&mut self, texture: TextureId, texels: &[u8]) {
        self.gl.texture_update(texture, texels);
        self.gl.texture_generate_mipmaps(texture);
    }

    pub(crate) fn use_pipeline(&mut self, pipeline: Pipeline) {
        self.gl.apply_pipeline(&pipeline);
        self.sent_uniforms = None;
    }

    /// Draws `instances` copies of a range of the indices' triangles, with the pipeline in use.
    pub(crate) fn draw(
        &mut self,
        buffers: &[BufferId],
        indices: BufferId,
        textures: &[TextureId],
        triangles: Range<usize>,
        instances: usize,
    ) {
        self.gl.apply_bindings_from_slice(buffers, indices, textures);
        if self.sent_uniforms != Some(self.uniforms) {
            self.gl.apply_uniforms(UniformsSource::table(&self.uniforms));
            self.sent_uniforms = Some(self.uniforms);
        }
        self.gl.draw(triangles.start as i32 * 3, triangles.len() as i32 * 3, instances as i32);
        self.stats.draws += 1;
        self.stats.triangles += (triangles.len() * instances) as u32;
    }

    pub(crate) fn without_writing_depth(&mut self, draw: impl FnOnce(&mut Self)) {
        // SAFETY: the context is current, and miniquad neither sets nor caches the depth mask.
        unsafe { gl::glDepthMask(0) };
        draw(self);
        // SAFETY: as above.
        unsafe { gl::glDepthMask(1) };
    }

    /// Brackets a frame. Between frames the studio's loop clears the screen, which costs a software renderer a
    /// twentieth of its time and shows nothing, so colour cannot be written then.
    pub fn allow_colour(&mut self, allowed: bool) {
        self.colour_allowed = allowed;
        let mask = allowed.into();
        // SAFETY: the context is current, and every pipeline writes all colours, so miniquad never sets the mask.
        unsafe { gl::glColorMask(mask, mask, mask, mask) };
    }

    /// For drawing to a texture, which may be done between frames.
    pub(crate) fn with_colour_allowed(&mut self, draw: impl FnOnce(&mut Self)) {
        let was_allowed = self.colour_allowed;
        self.allow_colour(true);
        draw(self);
        self.allow_colour(was_allowed);
    }

    /// The screen as rows of RGB, from the top.
    pub fn read_screen(&mut self, width: usize, height: usize) -> Vec<u8> {
        let mut rgba = vec![0_u8; width * height * 4];
        let pixels = rgba.as_mut_ptr().cast();
        // SAFETY: the context is current, and the buffer holds every pixel that is asked for.
        unsafe { gl::glReadPixels(0, 0, width as i32, height as i32, gl::GL_RGBA, gl::GL_UNSIGNED_BYTE, pixels) };
        let rows_from_top = rgba.rchunks(width * 4);
        rows_from_top.flat_map(|row| row.chunks(4)).flat_map(|pixel| &pixel[..3]).copied().collect()
    }
}

//! The graphics context, and the few ways in which the game uses it.
//!
//! The game keeps a miniquad backend of its own rather than macroquad's, so that after a browser has
//! lost the context it can make a new one and build everything again.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};
use macroquad::miniquad::*;
use serde::Serialize;

const LIGHT: &str = include_str!("../shaders/light.glsl");

pub struct Gpu {
    pub(super) gl: Box<dyn RenderingBackend>,
    pub(super) uniforms: Uniforms,
    pub stats: DrawStats,
}

/// What one frame drew.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct DrawStats {
    pub draws: u32,
    pub triangles: u32,
    pub instances: u32,
    pub chunks: u32,
    /// Time spent building and uploading the mountain.
    pub streaming_ms: f32,
}

/// As `light.glsl` declares them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniforms {
    pub view_projection: Mat4,
    pub light: [Vec4; 7],
    pub draw: [Vec4; 2],
}

/// How a pipeline's triangles meet what is already drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DrawMode {
    /// Tested against depth, and hidden from behind.
    Opaque,
    /// Tested against depth, and blended.
    Blended,
    /// Blended over everything.
    Overlay,
    /// Replaces everything.
    Replace,
}

/// All that defines a pipeline.
pub(super) struct PipelineSpec<'a> {
    pub source: &'a str,
    pub defines: &'a str,
    pub mode: DrawMode,
    pub vertex: &'a [(&'static str, VertexFormat)],
    pub instance: &'a [(&'static str, VertexFormat)],
    pub textures: &'a [&'a str],
}

impl Gpu {
    pub fn new() -> Self {
        Self { gl: window::new_rendering_backend(), uniforms: Uniforms::zeroed(), stats: DrawStats::default() }
    }

    pub(super) fn pipeline(&mut self, recipe: &PipelineSpec) -> Pipeline {
        let stage = |name: &str| {
            format!(
                "#version 100\nprecision highp float;\n#define {name}\n{}\n{LIGHT}{}",
                recipe.defines, recipe.source
            )
        };
        let uniforms = vec![
            UniformDesc::new("u_view_projection", UniformType::Mat4),
            UniformDesc::new("u_frame", UniformType::Float4).array(9),
        ];
        let meta = ShaderMeta {
            images: recipe.textures.iter().map(ToString::to_string).collect(),
            uniforms: UniformBlockLayout { uniforms },
        };
        let source = ShaderSource::Glsl { vertex: &stage("VERTEX"), fragment: &stage("FRAGMENT") };
        let shader =
            self.gl.new_shader(source, meta).unwrap_or_else(|error| panic!("a shader did not compile: {error}"));

        let in_buffer = |buffer| move |&(name, format)| VertexAttribute::with_buffer(name, format, buffer);
        let attributes: Vec<_> =
            recipe.vertex.iter().map(in_buffer(0)).chain(recipe.instance.iter().map(in_buffer(1))).collect();
        let layouts =
            [BufferLayout::default(), BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() }];
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::Value(BlendValue::SourceAlpha),
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let blended = matches!(recipe.mode, DrawMode::Blended | DrawMode::Overlay);
        let params = PipelineParams {
            // The world's axes are left-handed.
            front_face_order: FrontFaceOrder::Clockwise,
            cull_face: if recipe.mode == DrawMode::Opaque { CullFace::Back } else { CullFace::Nothing },
            depth_test: Comparison::LessOrEqual,
            // miniquad tests depth only when it also writes it; see `without_writing_depth`.
            depth_write: matches!(recipe.mode, DrawMode::Opaque | DrawMode::Blended),
            color_blend: blended.then_some(over),
            alpha_blend: blended.then_some(BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One)),
            ..Default::default()
        };
        self.gl.new_pipeline(&layouts, &attributes, shader, params)
    }

    pub(super) fn use_pipeline(&mut self, pipeline: Pipeline) {
        self.gl.apply_pipeline(&pipeline);
    }

    pub(super) fn vertices<T: Pod>(&mut self, vertices: &[T]) -> BufferId {
        self.gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(vertices))
    }

    pub(super) fn indices<T: Pod>(&mut self, indices: &[T]) -> BufferId {
        self.gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(indices))
    }

    /// Room for `count` vertices or instances that are written again and again.
    pub(super) fn dynamic_vertex_buffer<T: Pod>(&mut self, count: usize) -> BufferId {
        self.gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::empty::<T>(count))
    }

    /// Room for `count` indices that are written every frame.
    pub(super) fn index_stream<T: Pod>(&mut self, count: usize) -> BufferId {
        self.gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Stream, BufferSource::empty::<T>(count))
    }

    /// Indices for `count` separate quads.
    pub(super) fn quad_indices(&mut self, count: usize) -> BufferId {
        let indices: Vec<u16> =
            (0..count as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect();
        self.indices(&indices)
    }

    pub(super) fn write<T: Pod>(&mut self, buffer: BufferId, data: &[T]) {
        self.gl.buffer_update(buffer, BufferSource::slice(data));
    }

    /// An empty, smoothly filtered texture.
    pub(super) fn texture(
        &mut self,
        side: usize,
        format: TextureFormat,
        wrap: TextureWrap,
        mipmap_filter: MipmapFilterMode,
    ) -> TextureId {
        let params = TextureParams {
            format,
            wrap,
            mipmap_filter,
            width: side as u32,
            height: side as u32,
            ..Default::default()
        };
        self.gl.new_texture(TextureAccess::Static, TextureSource::Empty, params)
    }

    /// Draws `triangles` from the indices, under the pipeline last applied.
    pub(super) fn draw(
        &mut self,
        buffers: &[BufferId],
        indices: BufferId,
        textures: &[TextureId],
        triangles: std::ops::Range<usize>,
        instances: usize,
    ) {
        self.gl.apply_bindings_from_slice(buffers, indices, textures);
        self.gl.apply_uniforms(UniformsSource::table(&self.uniforms));
        self.gl.draw(triangles.start as i32 * 3, triangles.len() as i32 * 3, instances as i32);
        self.stats.draws += 1;
        self.stats.triangles += (triangles.len() * instances) as u32;
    }

    pub(super) fn without_writing_depth(&mut self, draw: impl FnOnce(&mut Self)) {
        // SAFETY: the context is current, and miniquad neither sets nor caches the depth mask.
        unsafe { gl::glDepthMask(0) };
        draw(self);
        // SAFETY: as above.
        unsafe { gl::glDepthMask(1) };
    }

    /// Brackets a frame. Between frames macroquad clears the screen, which costs a software renderer a
    /// twentieth of its time and shows nothing, so colour cannot be written then.
    pub fn allow_colour(&mut self, allowed: bool) {
        let mask = allowed.into();
        // SAFETY: the context is current, and every pipeline writes all colours, so miniquad never sets the mask.
        unsafe { gl::glColorMask(mask, mask, mask, mask) };
    }

    /// The screen as rows of RGB, from the top.
    pub fn read_screen(&mut self, width: usize, height: usize) -> Vec<u8> {
        let mut pixels = vec![0_u8; width * height * 4];
        // SAFETY: the context is current, and the buffer holds every pixel that is asked for.
        unsafe {
            gl::glReadPixels(
                0,
                0,
                width as i32,
                height as i32,
                gl::GL_RGBA,
                gl::GL_UNSIGNED_BYTE,
                pixels.as_mut_ptr().cast(),
            )
        };
        pixels.rchunks(width * 4).flat_map(|row| row.chunks(4)).flat_map(|pixel| &pixel[..3]).copied().collect()
    }
}

//! Compiles a shader and its fixed state into a pipeline.
//!
//! One GLSL file holds both stages, told apart by `#ifdef VERTEX`. `lighting.glsl` is put before every one.

use super::uniforms::Uniforms;
use super::{Gpu, include_glsl};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Comparison, CullFace, Equation, FrontFaceOrder, Pipeline,
    PipelineParams, ShaderId, ShaderMeta, ShaderSource, VertexAttribute, VertexFormat, VertexStep,
};

const LIGHTING: &str = include_glsl!("lighting.glsl");
/// Unless it is told otherwise, Mesa's software renderer converts texels to half floats and back at every step. Other
/// drivers keep the default, which a phone's GPU reads faster.
const MESA_PRECISION: &str = "precision highp float;\nprecision highp sampler2D;";
const USUAL_PRECISION: &str = "precision highp float;";

/// All that defines a pipeline.
pub(crate) struct PipelineSpec<'a> {
    pub source: &'a str,
    /// Preprocessor lines that choose a variant of the shader.
    pub defines: &'a str,
    pub mode: DrawMode,
    /// The attributes of the first buffer, which advances for each vertex.
    pub vertex: &'a [(&'static str, VertexFormat)],
    /// The attributes of the second buffer, which advances for each instance.
    pub instance: &'a [(&'static str, VertexFormat)],
    /// The names of its samplers, in the order in which a draw gives their textures.
    pub textures: &'a [&'a str],
}

/// How a pipeline's triangles meet what is already drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DrawMode {
    /// Tested against depth, with back faces culled.
    Opaque,
    /// Tested against depth, and alpha blended.
    Blended,
    /// Alpha blended, only where something nearer has been drawn.
    Hidden,
    /// Alpha blended over everything.
    Overlay,
    /// Replaces everything.
    Replace,
}

impl Gpu {
    pub(crate) fn pipeline(&mut self, spec: &PipelineSpec) -> Pipeline {
        let shader = self.compile(spec);
        let mut attributes = Vec::new();
        for (buffer, declared) in [spec.vertex, spec.instance].into_iter().enumerate() {
            for &(name, format) in declared {
                attributes.push(VertexAttribute::with_buffer(name, format, buffer));
            }
        }
        let per_instance = BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() };
        self.gl.new_pipeline(&[BufferLayout::default(), per_instance], &attributes, shader, spec.mode.params())
    }

    fn compile(&mut self, spec: &PipelineSpec) -> ShaderId {
        let PipelineSpec { defines, source, .. } = spec;
        let precision =
            if self.gl.info().gl_version_string.contains("Mesa") { MESA_PRECISION } else { USUAL_PRECISION };
        let [vertex, fragment] = ["VERTEX", "FRAGMENT"]
            .map(|kind| format!("#version 100\n{precision}\n#define {kind}\n{defines}\n{LIGHTING}{source}"));
        let images = spec.textures.iter().map(ToString::to_string).collect();
        let meta = ShaderMeta { images, uniforms: Uniforms::layout() };
        self.gl
            .new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta)
            .unwrap_or_else(|error| panic!("a shader did not compile: {error}"))
    }
}

impl DrawMode {
    fn params(self) -> PipelineParams {
        let blended = matches!(self, Self::Blended | Self::Hidden | Self::Overlay);
        let source_over = BlendState::new(
            Equation::Add,
            BlendFactor::Value(BlendValue::SourceAlpha),
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let keep_destination = BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One);
        PipelineParams {
            // The world's axes are left-handed.
            front_face_order: FrontFaceOrder::Clockwise,
            cull_face: if self == Self::Opaque { CullFace::Back } else { CullFace::Nothing },
            depth_test: if self == Self::Hidden { Comparison::Greater } else { Comparison::LessOrEqual },
            // miniquad tests depth only when it also writes it; see `Gpu::without_writing_depth`.
            depth_write: matches!(self, Self::Opaque | Self::Blended | Self::Hidden),
            color_blend: blended.then_some(source_over),
            alpha_blend: blended.then_some(keep_destination),
            ..Default::default()
        }
    }
}

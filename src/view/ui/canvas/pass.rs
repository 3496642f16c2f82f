//! Draws a canvas over the picture, in one call.

use super::atlas::{GlyphAtlas, Upload};
use super::{Canvas, Vertex};
use crate::gpu::{DrawMode, Gpu, PipelineSpec, include_glsl};
use glam::Mat4;
use macroquad::miniquad::{
    BufferId, FilterMode, MipmapFilterMode, PassAction, Pipeline, TextureFormat, TextureId, TextureWrap, VertexFormat,
};

/// As many as 16-bit indices can reach, in round figures.
const MAX_QUADS: usize = 16_000;

pub struct CanvasPass {
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    atlas: TextureId,
}

impl CanvasPass {
    pub fn new(gpu: &mut Gpu) -> Self {
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_glsl!("canvas.glsl"),
            defines: "",
            mode: DrawMode::Overlay,
            vertex: &[
                ("a_position", VertexFormat::Float2),
                ("a_uv", VertexFormat::Float2),
                ("a_colour", VertexFormat::Float4),
            ],
            instance: &[],
            textures: &["u_atlas"],
        });
        let side = GlyphAtlas::SIDE as usize;
        Self {
            pipeline,
            vertices: gpu.dynamic_vertex_buffer::<[Vertex; 4]>(MAX_QUADS),
            indices: gpu.quad_indices(MAX_QUADS),
            atlas: gpu.texture(side, TextureFormat::Alpha, TextureWrap::Clamp, MipmapFilterMode::None),
        }
    }

    pub fn draw(&self, gpu: &mut Gpu, canvas: &mut Canvas) {
        for Upload { corner, size, texels } in canvas.atlas.take_uploads() {
            let corner = corner.as_ivec2();
            let size = size.as_ivec2();
            gpu.gl.texture_update_part(self.atlas, corner.x, corner.y, size.x, size.y, &texels);
        }
        let quads = &canvas.quads[..canvas.quads.len().min(MAX_QUADS)];
        if quads.is_empty() {
            return;
        }
        let screen = canvas.space.to_pixels(canvas.space.screen);
        gpu.uniforms.view_projection = Mat4::orthographic_rh_gl(0.0, screen.width(), screen.height(), 0.0, -1.0, 1.0);
        let filter = if canvas.has_zoomed_text { FilterMode::Linear } else { FilterMode::Nearest };
        gpu.gl.texture_set_filter(self.atlas, filter, MipmapFilterMode::None);
        gpu.write(self.vertices, quads);
        gpu.gl.begin_default_pass(PassAction::Nothing);
        gpu.use_pipeline(self.pipeline);
        gpu.draw(&[self.vertices], self.indices, &[self.atlas], 0..quads.len() * 2, 1);
        gpu.gl.end_render_pass();
    }
}

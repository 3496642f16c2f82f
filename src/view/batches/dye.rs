//! Lines of dye on the snow, all in one draw.

use super::blended::bias_towards_eye;
use crate::camera::OcclusionCuller;
use crate::gpu::{DrawMode, Gpu, PipelineSpec, include_glsl};
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};

/// In a frame.
const MAX_LENGTHS: usize = 3000;
/// The unevenness of a line repeats after this many metres.
const PERIOD: f64 = 64.0;

pub(crate) struct DyeBatch {
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    queued: Vec<[Vertex; 4]>,
}

/// One end of a straight length of line.
#[derive(Clone, Copy)]
pub(crate) struct DyeEnd {
    /// The furthest that its drops fall, to each side.
    pub edges: [Vec3; 2],
    /// Lit, and with its opacity down the middle.
    pub colour: Vec4,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec3,
    across: f32,
    along: f32,
    colour: [f32; 4],
}

impl DyeBatch {
    pub fn new(gpu: &mut Gpu) -> Self {
        use VertexFormat::{Float2, Float3, Float4};
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_glsl!("dye.glsl"),
            defines: "",
            mode: DrawMode::Blended,
            vertex: &[("a_position", Float3), ("a_across_and_along", Float2), ("a_colour", Float4)],
            instance: &[],
            textures: &[],
        });
        let vertices = gpu.dynamic_vertex_buffer::<[Vertex; 4]>(MAX_LENGTHS);
        Self { pipeline, vertices, indices: gpu.quad_indices(MAX_LENGTHS), queued: Vec::new() }
    }

    /// `metres` says how far along the whole line each end is, so that its lengths join without a mark.
    pub fn queue(&mut self, ends: [DyeEnd; 2], metres: [f64; 2]) {
        let wrapped_by = (metres[0] / PERIOD).floor() * PERIOD;
        let vertex = |[end, edge]: [usize; 2]| Vertex {
            position: bias_towards_eye(ends[end].edges[edge]),
            across: edge as f32 * 2.0 - 1.0,
            along: (metres[end] - wrapped_by) as f32,
            colour: ends[end].colour.into(),
        };
        self.queued.push([[0, 0], [0, 1], [1, 1], [1, 0]].map(vertex));
    }

    pub fn draw(&mut self, gpu: &mut Gpu, occlusion: &OcclusionCuller) {
        self.queued.retain(|quad| !occlusion.hides(quad.map(|corner| occlusion.project(corner.position))));
        if self.queued.is_empty() {
            return;
        }
        self.queued.truncate(MAX_LENGTHS);
        gpu.write(self.vertices, &self.queued);
        gpu.use_pipeline(self.pipeline);
        gpu.without_writing_depth(|gpu| gpu.draw(&[self.vertices], self.indices, &[], 0..self.queued.len() * 2, 1));
        self.queued.clear();
    }
}

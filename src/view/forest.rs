//! The distant pines. There are thousands, each a few pixels high, so they are flat tiers that face the eye.
//!
//! Software renderers pay for each instance as for a draw. So the tiers are the instances, and each pine is a triangle.

use super::gpu::{DrawMode, Gpu, PipelineSpec};
use super::palette::NEEDLES;
use super::scene::Frame;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};

/// Each tier's lower edge and top as shares of the height, and its half-width as a share of the radius.
const TIERS: [[f32; 3]; 4] = [[0.72, 1.0, 0.34], [0.52, 0.84, 0.56], [0.33, 0.68, 0.76], [0.13, 0.52, 0.98]];
/// The widest window of the deepest woods holds about 10,500, in the picture or not.
const MAX_PINES: usize = 12_000;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pine {
    pub foot: Vec3,
    pub radius: f32,
    pub tint: Vec3,
    pub height: f32,
}

pub(super) struct Forest {
    pipeline: Pipeline,
    /// The frame's pines, and the tiers.
    buffers: [BufferId; 2],
    indices: BufferId,
    /// Each pine's left, top and right corners, whose radius is how far to the right they are.
    pines: Vec<[Pine; 3]>,
}

impl Forest {
    pub fn new(gpu: &mut Gpu) -> Self {
        let Vec3 { x, y, z } = NEEDLES[0].lerp(NEEDLES[1], 0.8);
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_str!("shaders/forest.glsl"),
            defines: &format!("#define NEEDLES vec3({x:?}, {y:?}, {z:?})"),
            mode: DrawMode::Opaque,
            vertex: &[("a_foot", VertexFormat::Float4), ("a_tint", VertexFormat::Float4)],
            instance: &[("a_tier", VertexFormat::Float3)],
            textures: &[],
        });
        let indices = gpu.indices(&(0..3 * MAX_PINES as u16).collect::<Vec<_>>());
        let buffers = [gpu.dynamic_vertex_buffer::<Pine>(3 * MAX_PINES), gpu.vertices(&TIERS)];
        Self { pipeline, buffers, indices, pines: Vec::new() }
    }

    /// Draws what has been put, and forgets it.
    pub fn draw(&mut self, gpu: &mut Gpu) {
        self.pines.truncate(MAX_PINES);
        if !self.pines.is_empty() {
            gpu.write(self.buffers[0], self.pines.as_flattened());
            gpu.use_pipeline(self.pipeline);
            gpu.draw(&self.buffers, self.indices, &[], 0..self.pines.len(), TIERS.len());
            gpu.stats.instances += self.pines.len() as u32;
        }
        self.pines.clear();
    }
}

impl Pine {
    /// Adds it to the frame as a flat pine, if it shows. Its foot is off the eye.
    pub fn put_flat(self, frame: &mut Frame) {
        let (Self { foot, radius, height, .. }, horizon) = (self, frame.horizon);
        let (top, aside) = (foot + Vec3::Y * height, frame.camera.right * radius);
        if frame.camera.sees(foot.midpoint(top), height)
            && !horizon.hides([top - aside, top + aside].map(|at| horizon.spot(at)))
        {
            frame.forest.pines.push([Self { radius: -radius, ..self }, Self { radius: 0.0, ..self }, self]);
        }
    }
}

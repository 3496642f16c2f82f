//! Draws any number of each model in one call.

use super::gpu::{Gpu, Layer, Recipe};
use super::models::{self, Model};
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3};
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};
use std::ops::Range;

/// Where one copy of a model stands, off the eye, and its colour.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    transform: [f32; 12],
    tint: [f32; 4],
}

struct Batch {
    triangles: Range<usize>,
    instances: Vec<Instance>,
    /// Whether any of them is fading, so that all need the slower shader.
    fading: bool,
    buffer: Option<(BufferId, usize)>,
}

pub(super) struct Solids {
    pipelines: [Pipeline; 2],
    vertices: BufferId,
    indices: BufferId,
    batches: Vec<Batch>,
    single: BufferId,
}

impl Solids {
    pub fn new(gpu: &mut Gpu) -> Self {
        use VertexFormat::{Byte4, Float3, Float4};
        let pipelines = ["", "#define FADING"].map(|defines| {
            gpu.pipeline(&Recipe {
                source: include_str!("../../assets/shaders/solid.glsl"),
                defines,
                layer: Layer::Solid,
                vertex: &[("a_place", Float3), ("a_normal", Float3), ("a_colour", Byte4)],
                instance: &[
                    ("a_x", Float3),
                    ("a_y", Float3),
                    ("a_z", Float3),
                    ("a_origin", Float3),
                    ("a_tint", Float4),
                ],
                textures: &[],
            })
        });
        let (clay, ranges) = models::sculpt_all();
        let batches = ranges
            .into_iter()
            .map(|triangles| Batch { triangles, instances: Vec::new(), fading: false, buffer: None })
            .collect();
        Self {
            pipelines,
            vertices: gpu.vertices(&clay.vertices),
            indices: gpu.indices(&clay.indices),
            batches,
            single: gpu.stream::<Instance>(1),
        }
    }

    /// Adds a copy of `model` to this frame.
    pub fn put(&mut self, model: Model, transform: Affine3A, tint: Vec3) {
        self.put_fading(model, transform, tint, 1.0);
    }

    /// The same, with only the share `opacity` of its pixels drawn.
    pub fn put_fading(&mut self, model: Model, transform: Affine3A, tint: Vec3, opacity: f32) {
        let instance = Instance { transform: transform.to_cols_array(), tint: tint.extend(opacity).into() };
        let batch = &mut self.batches[model as usize];
        batch.instances.push(instance);
        batch.fading |= opacity < 1.0;
    }

    /// Adds a rod from `a` to `b`, made of a model that is one unit in radius and runs up one unit.
    pub fn put_between(&mut self, model: Model, a: Vec3, b: Vec3, radius: f32, tint: Vec3) {
        self.put(model, models::between(a, b, radius), tint);
    }

    /// Draws what has been put, and forgets it.
    pub fn draw(&mut self, gpu: &mut Gpu) {
        for (index, pipeline) in self.pipelines.iter().enumerate() {
            gpu.gl.apply_pipeline(pipeline);
            for batch in self
                .batches
                .iter_mut()
                .filter(|batch| !batch.instances.is_empty() && usize::from(batch.fading) == index)
            {
                let Batch { triangles, instances, fading, buffer } = batch;
                if let Some((outgrown, _)) = buffer.take_if(|(_, capacity)| *capacity < instances.len()) {
                    gpu.gl.delete_buffer(outgrown);
                }
                let (buffer, _) =
                    *buffer.get_or_insert_with(|| (gpu.stream::<Instance>(instances.capacity()), instances.capacity()));
                gpu.write(buffer, instances);
                gpu.draw(&[self.vertices, buffer], self.indices, &[], triangles.clone(), instances.len());
                gpu.tally.instances += instances.len() as u32;
                instances.clear();
                *fading = false;
            }
        }
    }

    /// Draws a mesh of the models' kind of vertex, at `origin` off the eye.
    pub fn draw_mesh(&self, gpu: &mut Gpu, vertices: BufferId, indices: BufferId, triangles: usize, origin: Vec3) {
        gpu.write(
            self.single,
            &[Instance { transform: Affine3A::from_translation(origin).to_cols_array(), tint: [1.0; 4] }],
        );
        gpu.gl.apply_pipeline(&self.pipelines[0]);
        gpu.draw(&[vertices, self.single], indices, &[], 0..triangles, 1);
    }
}

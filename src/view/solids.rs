//! Draws any number of each model in one call.

use super::Quality;
use super::camera::Camera;
use super::gpu::{DrawMode, Gpu, PipelineSpec};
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

/// The copies of one form of one model.
struct Batch {
    triangles: Range<usize>,
    /// The middle of the box round the model, and half its size.
    bounds: (Vec3, Vec3),
    /// By the pipeline that draws them.
    copies: [Copies; 3],
}

#[derive(Default)]
struct Copies {
    instances: Vec<Instance>,
    buffer: Option<(BufferId, usize)>,
}

pub(super) struct Solids {
    /// Plain, laden with snow, and fading.
    pipelines: [Pipeline; 3],
    vertices: BufferId,
    indices: BufferId,
    /// For each model, its full form and its rough one.
    batches: Vec<[Batch; 2]>,
    single: BufferId,
    camera: Camera,
    quality: Quality,
}

impl Solids {
    pub fn new(gpu: &mut Gpu) -> Self {
        use VertexFormat::{Byte4, Float3, Float4};
        let pipelines = ["", "#define LADEN", "#define FADING"].map(|defines| {
            gpu.pipeline(&PipelineSpec {
                source: include_str!("shaders/solid.glsl"),
                defines,
                mode: DrawMode::Opaque,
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
        let batch =
            |triangles: Range<usize>| Batch { bounds: clay.bounds(&triangles), triangles, copies: Default::default() };
        let batches = ranges.into_iter().map(|forms| forms.map(batch)).collect();
        Self {
            pipelines,
            vertices: gpu.vertices(&clay.vertices),
            indices: gpu.indices(&clay.indices),
            batches,
            single: gpu.dynamic_vertex_buffer::<Instance>(1),
            camera: Camera::default(),
            quality: Quality::High,
        }
    }

    /// Begins a frame. Whatever is put outside the picture is dropped.
    pub fn begin(&mut self, camera: &Camera, quality: Quality) {
        (self.camera, self.quality) = (camera.clone(), quality);
    }

    /// Adds a copy of `model` to this frame.
    pub fn put(&mut self, model: Model, transform: Affine3A, tint: Vec3) {
        self.put_fading(model, transform, tint, 1.0);
    }

    /// The same, with only the share `opacity` of its pixels drawn.
    pub fn put_fading(&mut self, model: Model, transform: Affine3A, tint: Vec3, opacity: f32) {
        let forms = &mut self.batches[model as usize];
        let (middle, half) = forms[0].bounds;
        let (middle, axes) = (transform.transform_point3(middle), transform.matrix3);
        let reach = axes.x_axis.abs() * half.x + axes.y_axis.abs() * half.y + axes.z_axis.abs() * half.z;
        if opacity > 0.0 && self.camera.sees(middle, reach.length()) {
            let rough = model.rough_from().is_some_and(|from| middle.length() > from * self.quality.model_detail());
            let instance = Instance { transform: transform.to_cols_array(), tint: tint.extend(opacity).into() };
            let pipeline = if Model::MID_PINES.contains(&model) { 1 } else { 2 * usize::from(opacity < 1.0) };
            forms[usize::from(rough)].copies[pipeline].instances.push(instance);
        }
    }

    /// Adds a rod from `a` to `b`, made of a model that is one unit in radius and runs up one unit.
    pub fn put_between(&mut self, model: Model, a: Vec3, b: Vec3, radius: f32, tint: Vec3) {
        self.put(model, models::between(a, b, radius), tint);
    }

    /// Draws the pines that have been put, and forgets them.
    pub fn draw_pines(&mut self, gpu: &mut Gpu) {
        self.draw_models(gpu, Model::PINES[0] as usize..Model::MID_PINES[1] as usize + 1);
    }

    /// The same for all that is left.
    pub fn draw(&mut self, gpu: &mut Gpu) {
        self.draw_models(gpu, 0..self.batches.len());
    }

    fn draw_models(&mut self, gpu: &mut Gpu, models: Range<usize>) {
        for (index, pipeline) in self.pipelines.iter().enumerate() {
            gpu.gl.apply_pipeline(pipeline);
            for Batch { triangles, copies, .. } in self.batches[models.clone()].iter_mut().flatten() {
                let Copies { instances, buffer } = &mut copies[index];
                if instances.is_empty() {
                    continue;
                }
                if let Some((outgrown, _)) = buffer.take_if(|(_, capacity)| *capacity < instances.len()) {
                    gpu.gl.delete_buffer(outgrown);
                }
                let (buffer, _) = *buffer.get_or_insert_with(|| {
                    (gpu.dynamic_vertex_buffer::<Instance>(instances.capacity()), instances.capacity())
                });
                gpu.write(buffer, instances);
                gpu.draw(&[self.vertices, buffer], self.indices, &[], triangles.clone(), instances.len());
                gpu.stats.instances += instances.len() as u32;
                instances.clear();
            }
        }
    }

    /// Draws a mesh of the models' kind of vertex, at `origin` off the eye.
    pub fn draw_mesh(&self, gpu: &mut Gpu, vertices: BufferId, indices: BufferId, triangles: usize, origin: Vec3) {
        gpu.write(
            self.single,
            &[Instance { transform: Affine3A::from_translation(origin).to_cols_array(), tint: [1.0; 4] }],
        );
        gpu.use_pipeline(self.pipelines[0]);
        gpu.draw(&[vertices, self.single], indices, &[], 0..triangles, 1);
    }
}

//! What lies beyond the mountain: the sky, ranges of peaks, and a sea of cloud far below.
//!
//! It is flat shapes in layers round the eye, coloured once for the time of day. Each layer is a closed ring, which
//! leaves no seam.

mod builder;
mod clouds;
mod layers;
mod ranges;
mod sky;
mod skyline;

use crate::Quality;
use crate::gpu::{DrawMode, Gpu, PipelineSpec};
use crate::palette::Daylight;
use crate::scene::Visibility;
use builder::{BackdropBuilder, Cluster};
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};
use powderline_sim::Seed;
use powderline_sim::mountain::Character;

pub(crate) struct Backdrop {
    pipeline: Pipeline,
    mesh: Option<BackdropMesh>,
}

struct BackdropMesh {
    seed: Seed,
    character: Option<Character>,
    quality: Quality,
    vertices: BufferId,
    /// Filled each frame with the clusters that can be seen.
    indices: BufferId,
    clusters: Vec<Cluster>,
}

impl Backdrop {
    pub fn new(gpu: &mut Gpu) -> Self {
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_str!("../shaders/backdrop.glsl"),
            defines: "",
            mode: DrawMode::Opaque,
            vertex: &[("a_direction_and_depth", VertexFormat::Float4), ("a_colour_and_haze", VertexFormat::Float4)],
            instance: &[],
            textures: &[],
        });
        Self { pipeline, mesh: None }
    }

    /// Builds it, unless it is already built for this mountain and quality.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        seed: Seed,
        character: Option<Character>,
        quality: Quality,
        daylight: &Daylight,
    ) {
        let is_stale =
            |mesh: &mut BackdropMesh| mesh.seed != seed || mesh.character != character || mesh.quality != quality;
        if let Some(stale) = self.mesh.take_if(is_stale) {
            gpu.gl.delete_buffer(stale.vertices);
            gpu.gl.delete_buffer(stale.indices);
        }
        if self.mesh.is_none() {
            let mut builder = BackdropBuilder::new(seed, daylight, quality > Quality::Low);
            layers::build(&mut builder, character);
            self.mesh = Some(BackdropMesh {
                seed,
                character,
                quality,
                vertices: gpu.vertex_buffer(&builder.vertices),
                indices: gpu.dynamic_index_buffer::<u32>(builder.vertices.len()),
                clusters: builder.clusters(),
            });
        }
    }

    pub fn draw(&self, gpu: &mut Gpu, Visibility { camera, occlusion, .. }: Visibility) {
        let Some(mesh) = &self.mesh else { return };
        let mut indices = Vec::new();
        for cluster in &mesh.clusters {
            let [left, right] = cluster.top_edge;
            if camera.sees_sphere(cluster.centre, cluster.radius)
                && !occlusion.hides([occlusion.project(left), occlusion.project(right)])
            {
                indices.extend(cluster.vertices.clone());
            }
        }
        gpu.write(mesh.indices, &indices);
        gpu.use_pipeline(self.pipeline);
        gpu.draw(&[mesh.vertices], mesh.indices, &[], 0..indices.len() / 3, 1);
    }
}

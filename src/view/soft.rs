//! Draws the frame's blended shapes in one call: marks on the snow, and snow in the air.

use super::camera::Camera;
use super::gpu::{DrawMode, Gpu, PipelineSpec};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};

const MAX_QUADS: usize = 6000;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    place: Vec3,
    shape: Vec3,
    colour: [f32; 4],
}

/// Marks on the snow are drawn before the things that stand on it, and the air after them.
pub(super) struct Soft {
    pipeline: Pipeline,
    vertices: [BufferId; 2],
    indices: BufferId,
    marks: Vec<[Vertex; 4]>,
    puffs: Vec<[Vertex; 4]>,
}

impl Soft {
    pub fn new(gpu: &mut Gpu) -> Self {
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_str!("shaders/soft.glsl"),
            defines: "",
            mode: DrawMode::Blended,
            vertex: &[
                ("a_place", VertexFormat::Float3),
                ("a_shape", VertexFormat::Float3),
                ("a_colour", VertexFormat::Float4),
            ],
            instance: &[],
            textures: &[],
        });
        let vertices = [(); 2].map(|()| gpu.dynamic_vertex_buffer::<[Vertex; 4]>(MAX_QUADS));
        Self { pipeline, vertices, indices: gpu.quad_indices(MAX_QUADS), marks: Vec::new(), puffs: Vec::new() }
    }

    /// A mark on the snow. Each corner has a place off the eye, a spot in the unit disc and a colour.
    pub fn mark(&mut self, corners: [(Vec3, Vec2, Vec4); 4], hardness: f32) {
        self.marks.push(corners.map(|(place, spot, colour)| {
            // The mesh is a little off the true snow between its vertices. Sliding the mark towards the
            // eye lifts it clear without moving it in the picture.
            let place = place * (0.93 - 0.5 / place.length().max(2.0));
            Vertex { place, shape: spot.extend(hardness), colour: colour.into() }
        }));
    }

    /// A soft ellipse on the snow.
    pub fn blot(&mut self, centre: Vec3, along: Vec3, across: Vec3, colour: Vec4, hardness: f32) {
        self.mark(CORNERS.map(|spot| (centre + along * spot.x + across * spot.y, spot, colour)), hardness);
    }

    /// A soft ball in the air, drawn out along `streak`, with a colour for its top and one for its underside.
    pub fn puff(
        &mut self,
        camera: &Camera,
        centre: Vec3,
        radius: f32,
        streak: Vec3,
        [above, below]: [Vec4; 2],
        hardness: f32,
    ) {
        let ray = centre.normalize_or_zero();
        let streak = streak - ray * streak.dot(ray);
        let direction = streak.try_normalize().unwrap_or(camera.up);
        let (along, across) = (direction * radius + streak, direction.cross(ray) * radius);
        let corner = |spot: Vec2| {
            let offset = along * spot.x + across * spot.y;
            let colour = below.lerp(above, 0.5 + offset.normalize_or_zero().dot(camera.up) * 0.9);
            Vertex { place: centre + offset, shape: spot.extend(hardness), colour: colour.into() }
        };
        self.puffs.push(CORNERS.map(corner));
    }

    pub fn draw_marks(&mut self, gpu: &mut Gpu) {
        Self::draw(gpu, self.pipeline, self.vertices[0], self.indices, &mut self.marks);
    }

    pub fn draw_puffs(&mut self, gpu: &mut Gpu) {
        Self::draw(gpu, self.pipeline, self.vertices[1], self.indices, &mut self.puffs);
    }

    fn draw(gpu: &mut Gpu, pipeline: Pipeline, vertices: BufferId, indices: BufferId, quads: &mut Vec<[Vertex; 4]>) {
        quads.truncate(MAX_QUADS);
        if !quads.is_empty() {
            gpu.write(vertices, quads);
            gpu.use_pipeline(pipeline);
            gpu.without_writing_depth(|gpu| gpu.draw(&[vertices], indices, &[], 0..quads.len() * 2, 1));
        }
        quads.clear();
    }
}

const CORNERS: [Vec2; 4] = [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0)];

//! The distant pines. There are thousands, each a few pixels high, so they are flat tiers in one buffer
//! that is written only when the window of chunks moves.

use super::Quality;
use super::camera::Camera;
use super::gpu::{Gpu, Layer, Recipe};
use super::models::Paint;
use super::palette::NEEDLES;
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3, Vec4};
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};
use powderline_sim::mountain::Chunk;

/// Each tier's lower edge and top as shares of the height, and its half-width as a share of the radius.
const TIERS: [(f32, f32, f32); 4] = [(0.72, 1.0, 0.34), (0.52, 0.84, 0.56), (0.33, 0.68, 0.76), (0.13, 0.52, 0.98)];
/// The widest window of the deepest woods holds about 10,500.
const MAX_PINES: usize = 12_000;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    foot: Vec3,
    corner: Vec2,
    paint: Paint,
}

/// One pine, from an origin.
#[derive(Clone, Copy)]
pub(super) struct Pine {
    pub foot: Vec3,
    pub radius: f32,
    pub height: f32,
    pub tint: Vec3,
}

pub(super) struct Forest {
    pipeline: Pipeline,
    /// The vertices and their indices.
    buffers: (BufferId, BufferId),
    /// The origin and the number of vertices of the forest that is drawn.
    planted: (DVec3, usize),
    /// The next forest, which is gathered over several frames.
    vertices: Vec<Vertex>,
    origin: Option<DVec3>,
}

impl Forest {
    pub fn new(gpu: &mut Gpu) -> Self {
        let pipeline = gpu.pipeline(&Recipe {
            source: include_str!("../../assets/shaders/forest.glsl"),
            defines: "",
            layer: Layer::Solid,
            vertex: &[
                ("a_foot", VertexFormat::Float3),
                ("a_corner", VertexFormat::Float2),
                ("a_colour", VertexFormat::Byte4),
            ],
            instance: &[],
            textures: &[],
        });
        let room = MAX_PINES * 3 * TIERS.len();
        let buffers = (gpu.stream::<Vertex>(room), gpu.indices(&(0..room as u32).collect::<Vec<_>>()));
        Self { pipeline, buffers, planted: (DVec3::ZERO, 0), vertices: Vec::with_capacity(room), origin: None }
    }

    pub fn begin(&mut self) {
        self.origin = None;
        self.vertices.clear();
    }

    /// Adds to the next forest pines that are given from `middle`.
    pub fn add(&mut self, middle: DVec3, pines: impl Iterator<Item = Pine>) {
        let middle = (middle - *self.origin.get_or_insert(middle)).as_vec3();
        for Pine { foot, radius, height, tint } in pines.take(MAX_PINES - self.vertices.len() / (3 * TIERS.len())) {
            let needles = Paint::from(NEEDLES[0].lerp(NEEDLES[1], 0.8) * tint);
            for (hem, top, width) in TIERS {
                // The snow lies a little aslant, and differently on each tier.
                let skew = (tint.x * 40.0 + hem * 9.0).fract() * 0.4 - 0.2;
                let corners = [(-width, hem, -0.35 - skew), (0.0, top, 1.0), (width, hem, -0.35 + skew)];
                self.vertices.extend(corners.map(|(across, up, depth)| Vertex {
                    foot: middle + foot,
                    corner: Vec2::new(across * radius, up * height),
                    paint: needles.under_snow(depth),
                }));
            }
        }
    }

    /// Replaces the forest that is drawn with the next.
    pub fn plant(&mut self, gpu: &mut Gpu) {
        self.planted = (self.origin.unwrap_or_default(), self.vertices.len());
        gpu.write(self.buffers.0, &self.vertices);
    }

    pub fn draw(&self, gpu: &mut Gpu, camera: &Camera, quality: Quality) {
        let (columns, rows) = quality.forest();
        self.draw_within(
            gpu,
            camera,
            quality.pine_detail().1,
            [columns, rows].map(|chunks| (chunks * Chunk::SIZE) as f32),
        );
    }

    /// Draws the pines that are `from` metres off or more, and within `reach` metres aside and ahead.
    pub fn draw_within(&self, gpu: &mut Gpu, camera: &Camera, from: f32, reach: [f32; 2]) {
        let (vertices, indices) = self.buffers;
        gpu.uniforms.draw = [camera.relative(self.planted.0).extend(0.0), Vec4::new(from, reach[0], reach[1], 0.0)];
        gpu.gl.apply_pipeline(&self.pipeline);
        gpu.draw(&[vertices], indices, &[], 0..self.planted.1 / 3, 1);
        gpu.tally.instances += (self.planted.1 / (3 * TIERS.len())) as u32;
    }
}

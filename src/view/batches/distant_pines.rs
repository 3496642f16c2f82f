//! Impostors for distant pines. There are thousands, each a few pixels high, so they are flat tiers that face the eye.
//!
//! Software renderers pay for each instance as for a draw. So the tiers are the instances, and each pine is a triangle.

use crate::camera::{Camera, OcclusionCuller};
use crate::gpu::{DrawMode, Gpu, PipelineSpec};
use crate::palette::NEEDLES;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};

/// The widest window of the deepest woods holds about 10,500, in the picture or not.
const MAX_PINES: usize = 12_000;
/// How far their colour is from the darkest needles to the middling ones.
const NEEDLE_LIGHTNESS: f32 = 0.8;
const TIERS: [Tier; 4] = [
    Tier { bottom: 0.72, top: 1.0, half_width: 0.34 },
    Tier { bottom: 0.52, top: 0.84, half_width: 0.56 },
    Tier { bottom: 0.33, top: 0.68, half_width: 0.76 },
    Tier { bottom: 0.13, top: 0.52, half_width: 0.98 },
];

pub(crate) struct DistantPineBatch {
    pipeline: Pipeline,
    vertices: BufferId,
    tiers: BufferId,
    indices: BufferId,
    /// Each pine's left, top and right corners, whose radius is how far to the right of the trunk they are.
    queued: Vec<[Pine; 3]>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pine {
    pub foot: Vec3,
    pub radius: f32,
    pub tint: Vec3,
    pub height: f32,
}

/// One triangle of a pine, in shares of the pine's height and radius.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tier {
    bottom: f32,
    top: f32,
    half_width: f32,
}

impl DistantPineBatch {
    pub fn new(gpu: &mut Gpu) -> Self {
        let [dark, middling, _] = NEEDLES;
        let [red, green, blue] = dark.lerp(middling, NEEDLE_LIGHTNESS).to_array();
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_str!("../shaders/distant_pine.glsl"),
            defines: &format!("#define NEEDLES vec3({red:?}, {green:?}, {blue:?})"),
            mode: DrawMode::Opaque,
            vertex: &[("a_foot_and_radius", VertexFormat::Float4), ("a_tint_and_height", VertexFormat::Float4)],
            instance: &[("a_tier", VertexFormat::Float3)],
            textures: &[],
        });
        let indices: Vec<u16> = (0..3 * MAX_PINES as u16).collect();
        Self {
            pipeline,
            indices: gpu.index_buffer(&indices),
            vertices: gpu.dynamic_vertex_buffer::<Pine>(3 * MAX_PINES),
            tiers: gpu.vertex_buffer(&TIERS),
            queued: Vec::new(),
        }
    }

    /// Queues a pine, unless it is out of the picture or hidden by the snow.
    pub fn queue(&mut self, camera: &Camera, occlusion: &OcclusionCuller, pine: Pine) {
        let top = pine.foot + Vec3::Y * pine.height;
        let aside = camera.right * pine.radius;
        if camera.sees_sphere(pine.foot.midpoint(top), pine.height)
            && !occlusion.hides([occlusion.project(top - aside), occlusion.project(top + aside)])
        {
            self.queued.push([Pine { radius: -pine.radius, ..pine }, Pine { radius: 0.0, ..pine }, pine]);
        }
    }

    pub fn draw(&mut self, gpu: &mut Gpu) {
        if self.queued.is_empty() {
            return;
        }
        self.queued.truncate(MAX_PINES);
        gpu.write(self.vertices, self.queued.as_flattened());
        gpu.use_pipeline(self.pipeline);
        gpu.draw(&[self.vertices, self.tiers], self.indices, &[], 0..self.queued.len(), TIERS.len());
        gpu.stats.instances += self.queued.len() as u32;
        self.queued.clear();
    }
}

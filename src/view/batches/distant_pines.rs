//! Impostors for distant pines. There are thousands, each a few pixels high, so they are flat tiers that face the eye.
//!
//! Software renderers pay for each instance as for a draw. So the tiers are the instances, and each pine is a triangle.

use crate::camera::{Camera, OcclusionCuller};
use crate::gpu::{DrawMode, Gpu, PipelineSpec, include_glsl};
use crate::palette::{BARK, NEEDLES};
use crate::snow::glsl_colour;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};

/// The widest window of the deepest woods holds about 10,500, in the picture or not.
const MAX_PINES: usize = 12_000;
/// How far their colour is from the darkest needles to the middling ones.
const NEEDLE_LIGHTNESS: f32 = 0.8;
/// Those further off than this many metres take fewer triangles.
const FAR: f32 = 240.0;
/// From the top down, so that each hides the top of the next. The last is the trunk.
const NEAR_TIERS: [Tier; 6] = [
    Tier { bottom: 0.8, top: 1.0, half_width: 0.27, bands: 0.99 },
    Tier { bottom: 0.65, top: 0.91, half_width: 0.45, bands: 1.5 },
    Tier { bottom: 0.5, top: 0.8, half_width: 0.63, bands: 1.7 },
    Tier { bottom: 0.34, top: 0.68, half_width: 0.82, bands: 1.8 },
    Tier { bottom: 0.18, top: 0.56, half_width: 1.0, bands: 2.0 },
    Tier { bottom: -0.1, top: 0.6, half_width: 0.15, bands: 0.0 },
];
const FAR_TIERS: [Tier; 2] = [
    Tier { bottom: 0.5, top: 1.0, half_width: 0.56, bands: 2.0 },
    Tier { bottom: 0.1, top: 0.8, half_width: 0.95, bands: 3.4 },
];

pub(crate) struct DistantPineBatch {
    pipeline: Pipeline,
    indices: BufferId,
    near: Stand,
    far: Stand,
}

/// The pines that are drawn with one set of tiers.
struct Stand {
    vertices: BufferId,
    tiers: BufferId,
    tier_count: usize,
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
    /// How many bands of snow lie on it.
    bands: f32,
}

impl DistantPineBatch {
    pub fn new(gpu: &mut Gpu) -> Self {
        let [dark, middling, _] = NEEDLES;
        let [needles, bark] = [dark.lerp(middling, NEEDLE_LIGHTNESS), BARK].map(glsl_colour);
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_glsl!("distant_pine.glsl"),
            defines: &format!("#define NEEDLES {needles}\n#define BARK {bark}"),
            mode: DrawMode::Opaque,
            vertex: &[("a_foot_and_radius", VertexFormat::Float4), ("a_tint_and_height", VertexFormat::Float4)],
            instance: &[("a_tier", VertexFormat::Float4)],
            textures: &[],
        });
        let indices: Vec<u16> = (0..3 * MAX_PINES as u16).collect();
        Self {
            pipeline,
            indices: gpu.index_buffer(&indices),
            near: Stand::new(gpu, &NEAR_TIERS),
            far: Stand::new(gpu, &FAR_TIERS),
        }
    }

    /// Queues a pine, unless it is out of the picture or hidden by the snow.
    pub fn queue(&mut self, camera: &Camera, occlusion: &OcclusionCuller, pine: Pine) {
        let top = pine.foot + Vec3::Y * pine.height;
        let aside = camera.right * pine.radius;
        if camera.sees_sphere(pine.foot.midpoint(top), pine.height)
            && !occlusion.hides([occlusion.project(top - aside), occlusion.project(top + aside)])
        {
            let stand = if pine.foot.length_squared() < FAR * FAR { &mut self.near } else { &mut self.far };
            stand.queued.push([Pine { radius: -pine.radius, ..pine }, Pine { radius: 0.0, ..pine }, pine]);
        }
    }

    pub fn draw(&mut self, gpu: &mut Gpu) {
        for stand in [&mut self.near, &mut self.far].into_iter().filter(|stand| !stand.queued.is_empty()) {
            gpu.use_pipeline(self.pipeline);
            stand.queued.truncate(MAX_PINES);
            gpu.write(stand.vertices, stand.queued.as_flattened());
            gpu.draw(&[stand.vertices, stand.tiers], self.indices, &[], 0..stand.queued.len(), stand.tier_count);
            gpu.stats.instances += stand.queued.len() as u32;
            stand.queued.clear();
        }
    }
}

impl Stand {
    fn new(gpu: &mut Gpu, tiers: &[Tier]) -> Self {
        let vertices = gpu.dynamic_vertex_buffer::<Pine>(3 * MAX_PINES);
        Self { vertices, tiers: gpu.vertex_buffer(tiers), tier_count: tiers.len(), queued: Vec::new() }
    }
}

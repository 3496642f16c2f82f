//! Printed cloth, all in one draw: banners, signs and placards.

use super::banner_atlas::{self, Motif};
use crate::gpu::{DrawMode, Gpu, PipelineSpec, include_glsl};
use crate::models::VertexColour;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use macroquad::miniquad::{BufferId, MipmapFilterMode, Pipeline, TextureFormat, TextureId, TextureWrap, VertexFormat};

const MAX_QUADS: usize = 2000;
const CORNERS: [Vec2; 4] = [Vec2::new(-1.0, -1.0), Vec2::new(-1.0, 1.0), Vec2::new(1.0, 1.0), Vec2::new(1.0, -1.0)];

#[derive(Default)]
pub(crate) struct BannerBatch {
    /// Whether what is queued is dropped.
    pub hidden: bool,
    /// Made when a banner is first drawn.
    resources: Option<Resources>,
    queued: Vec<[Vertex; 4]>,
}

/// What a piece of cloth looks like.
#[derive(Clone, Copy)]
pub(crate) struct Banner {
    pub motif: Motif,
    pub background: Vec3,
    pub foreground: Vec3,
}

struct Resources {
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    atlas: TextureId,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec3,
    uv: Vec2,
    background: VertexColour,
    foreground: VertexColour,
}

impl Banner {
    pub fn plain(colour: Vec3) -> Self {
        Self { motif: Motif::Blank, background: colour, foreground: colour }
    }
}

impl BannerBatch {
    /// Queues cloth that reads from both sides. `across` and `up` reach from its centre to its edges.
    pub fn queue(&mut self, centre: Vec3, across: Vec3, up: Vec3, banner: Banner) {
        if self.hidden {
            return;
        }
        // The quad is turned to face the eye, so that words read rightly. Chevrons must keep their way in the world.
        let facing = across.cross(up).dot(centre).signum();
        let mirror = if banner.motif == Motif::Chevrons { facing } else { 1.0 };
        let region = banner.motif.region();
        self.queued.push(CORNERS.map(|corner| Vertex {
            position: centre + across * facing * corner.x + up * corner.y,
            uv: region.texel(Vec2::new(corner.x * mirror, corner.y)) / banner_atlas::SIDE as f32,
            background: banner.background.into(),
            foreground: banner.foreground.into(),
        }));
    }

    pub fn draw(&mut self, gpu: &mut Gpu) {
        if self.queued.is_empty() {
            return;
        }
        self.queued.truncate(MAX_QUADS);
        let resources = self.resources.get_or_insert_with(|| Resources::new(gpu));
        gpu.write(resources.vertices, &self.queued);
        gpu.use_pipeline(resources.pipeline);
        gpu.draw(&[resources.vertices], resources.indices, &[resources.atlas], 0..self.queued.len() * 2, 1);
        self.queued.clear();
    }
}

impl Resources {
    fn new(gpu: &mut Gpu) -> Self {
        use VertexFormat::{Byte4, Float2, Float3};
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_glsl!("banner.glsl"),
            defines: "",
            mode: DrawMode::Opaque,
            vertex: &[("a_position", Float3), ("a_uv", Float2), ("a_background", Byte4), ("a_foreground", Byte4)],
            instance: &[],
            textures: &["u_atlas"],
        });
        let atlas =
            gpu.texture(banner_atlas::SIDE, TextureFormat::Alpha, TextureWrap::Clamp, MipmapFilterMode::Nearest);
        gpu.write_mipmapped(atlas, &banner_atlas::rasterise());
        let vertices = gpu.dynamic_vertex_buffer::<[Vertex; 4]>(MAX_QUADS);
        Self { pipeline, vertices, indices: gpu.quad_indices(MAX_QUADS), atlas }
    }
}

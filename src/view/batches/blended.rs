//! Alpha-blended quads that fade towards their edge: decals on the snow, and billboards and puffs in the air.

use super::puff_atlas;
use crate::camera::Camera;
use crate::gpu::{DrawMode, Gpu, PipelineSpec, include_glsl};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use macroquad::miniquad::{BufferId, MipmapFilterMode, Pipeline, TextureFormat, TextureId, TextureWrap, VertexFormat};

/// Of each kind, in a frame.
const MAX_QUADS: usize = 6000;
/// The corners of the square round the unit disc.
const CORNERS: [Vec2; 4] = [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0)];

/// Decals are drawn before the things that stand on the snow, and billboards after them: one draw for each.
pub(crate) struct BlendedBatch {
    pipeline: Pipeline,
    indices: BufferId,
    decals: Quads,
    billboards: Quads,
    hidden_pipeline: Pipeline,
    hidden: Quads,
    puff_pipeline: Pipeline,
    puff_atlas: TextureId,
    puffs: Quads,
}

#[derive(Clone, Copy)]
pub(crate) struct DecalCorner {
    pub position: Vec3,
    /// The decal fades out where this is 1 long. With zero at every corner, it is solid to its edges.
    pub falloff: Vec2,
    pub colour: Vec4,
}

/// A soft disc that faces the eye.
#[derive(Clone, Copy)]
pub(crate) struct Billboard {
    pub centre: Vec3,
    pub radius: f32,
    /// It is drawn out by this much each way.
    pub streak: Vec3,
    pub top_colour: Vec4,
    pub bottom_colour: Vec4,
    /// 1 fades from the very middle. More keeps it solid nearer to its edge.
    pub hardness: f32,
}

/// A billboard with the ragged shape of thrown snow, in place of a hardness.
#[derive(Clone, Copy)]
pub(crate) struct Puff {
    pub billboard: Billboard,
    /// Less than [`PUFF_SHAPES`](puff_atlas::PUFF_SHAPES).
    pub shape: u32,
    /// How much of its thickness is gone, from 0 to 1.
    pub wear: f32,
}

struct Quads {
    buffer: BufferId,
    queued: Vec<[Vertex; 4]>,
}

/// A puff has its texture coordinates in place of the falloff, and its wear in place of the hardness.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec3,
    falloff: Vec2,
    hardness: f32,
    colour: [f32; 4],
}

impl BlendedBatch {
    pub fn new(gpu: &mut Gpu) -> Self {
        use VertexFormat::{Float3, Float4};
        let spec = PipelineSpec {
            source: include_glsl!("blended.glsl"),
            defines: "",
            mode: DrawMode::Blended,
            vertex: &[("a_position", Float3), ("a_falloff_and_hardness", Float3), ("a_colour", Float4)],
            instance: &[],
            textures: &[],
        };
        let pipeline = gpu.pipeline(&spec);
        let hidden_pipeline = gpu.pipeline(&PipelineSpec { mode: DrawMode::Hidden, ..spec });
        let puff_pipeline = gpu.pipeline(&PipelineSpec {
            source: include_glsl!("powder.glsl"),
            defines: "",
            mode: DrawMode::Blended,
            vertex: &[("a_position", Float3), ("a_texel_and_wear", Float3), ("a_colour", Float4)],
            instance: &[],
            textures: &["u_puffs"],
        });
        let side = puff_atlas::ATLAS_TEXELS as usize;
        let puff_atlas = gpu.texture(side, TextureFormat::RGBA8, TextureWrap::Clamp, MipmapFilterMode::None);
        gpu.gl.texture_update(puff_atlas, puff_atlas::texels().as_flattened());
        Self {
            pipeline,
            indices: gpu.quad_indices(MAX_QUADS),
            decals: Quads::new(gpu),
            billboards: Quads::new(gpu),
            hidden_pipeline,
            hidden: Quads::new(gpu),
            puff_pipeline,
            puff_atlas,
            puffs: Quads::new(gpu),
        }
    }

    /// A quad on the snow. `hardness` is as a [`Billboard`]'s.
    pub fn queue_decal(&mut self, corners: [DecalCorner; 4], hardness: f32) {
        self.decals.queued.push(corners.map(|DecalCorner { position, falloff, colour }| Vertex {
            position: bias_towards_eye(position),
            falloff,
            hardness,
            colour: colour.into(),
        }));
    }

    /// A soft ellipse on the snow, whose half-axes are `along` and `across`.
    pub fn queue_ellipse(&mut self, centre: Vec3, along: Vec3, across: Vec3, colour: Vec4, hardness: f32) {
        let corner =
            |falloff: Vec2| DecalCorner { position: centre + along * falloff.x + across * falloff.y, falloff, colour };
        self.queue_decal(CORNERS.map(corner), hardness);
    }

    pub fn queue_billboard(&mut self, camera: &Camera, billboard: Billboard) {
        self.billboards.queued.push(billboard.vertices(camera));
    }

    /// A billboard that shows through the snow and the trees, and only there.
    pub fn queue_where_hidden(&mut self, camera: &Camera, billboard: Billboard) {
        let biased = |vertex: Vertex| Vertex { position: bias_towards_eye(vertex.position), ..vertex };
        self.hidden.queued.push(billboard.vertices(camera).map(biased));
    }

    pub fn queue_puff(&mut self, camera: &Camera, Puff { billboard, shape, wear }: Puff) {
        // The rim that has worn away is cropped off.
        let kept = 1.0 - wear / puff_atlas::RIM_STEEPNESS;
        let textured = |vertex: Vertex| Vertex {
            position: billboard.centre.lerp(vertex.position, kept),
            falloff: puff_atlas::locate(shape, vertex.falloff * kept),
            hardness: wear,
            ..vertex
        };
        self.puffs.queued.push(billboard.vertices(camera).map(textured));
    }

    pub fn draw_decals(&mut self, gpu: &mut Gpu) {
        self.decals.draw(gpu, self.pipeline, self.indices, &[]);
    }

    pub fn draw_where_hidden(&mut self, gpu: &mut Gpu) {
        self.hidden.draw(gpu, self.hidden_pipeline, self.indices, &[]);
    }

    pub fn draw_billboards(&mut self, gpu: &mut Gpu) {
        self.puffs.draw(gpu, self.puff_pipeline, self.indices, &[self.puff_atlas]);
        self.billboards.draw(gpu, self.pipeline, self.indices, &[]);
    }
}

impl Billboard {
    #[inline(always)]
    fn vertices(self, camera: &Camera) -> [Vertex; 4] {
        /// How quickly the colour changes from the bottom to the top.
        const GRADIENT: f32 = 0.9;

        let Billboard { centre, radius, streak, top_colour, bottom_colour, hardness } = self;
        let ray = centre.normalize_or_zero();
        let streak_on_screen = streak - ray * streak.dot(ray);
        let direction = streak_on_screen.try_normalize().unwrap_or(camera.up);
        let along = direction * radius + streak_on_screen;
        let across = direction.cross(ray) * radius;
        CORNERS.map(|falloff| {
            let offset = along * falloff.x + across * falloff.y;
            let upness = offset.normalize_or_zero().dot(camera.up);
            let colour = bottom_colour.lerp(top_colour, 0.5 + upness * GRADIENT);
            Vertex { position: centre + offset, falloff, hardness, colour: colour.into() }
        })
    }
}

impl DecalCorner {
    /// A corner of a decal with no soft edge.
    pub fn solid(position: Vec3, colour: Vec4) -> Self {
        Self { position, falloff: Vec2::ZERO, colour }
    }

    /// A corner of a strip that fades towards its two sides. `side` is -1 or 1.
    pub fn of_strip(position: Vec3, side: f32, colour: Vec4) -> Self {
        Self { position, falloff: Vec2::X * side, colour }
    }
}

impl Quads {
    fn new(gpu: &mut Gpu) -> Self {
        Self { buffer: gpu.dynamic_vertex_buffer::<[Vertex; 4]>(MAX_QUADS), queued: Vec::new() }
    }

    fn draw(&mut self, gpu: &mut Gpu, pipeline: Pipeline, indices: BufferId, textures: &[TextureId]) {
        if self.queued.is_empty() {
            return;
        }
        self.queued.truncate(MAX_QUADS);
        gpu.write(self.buffer, &self.queued);
        gpu.use_pipeline(pipeline);
        gpu.without_writing_depth(|gpu| gpu.draw(&[self.buffer], indices, textures, 0..self.queued.len() * 2, 1));
        self.queued.clear();
    }
}

/// A depth bias. The mesh is a little off the true snow between its vertices, and sliding a decal towards the eye
/// lifts it clear without moving it in the picture.
pub(super) fn bias_towards_eye(position: Vec3) -> Vec3 {
    const SHARE_OF_DISTANCE_KEPT: f32 = 0.93;
    const FURTHER_METRES: f32 = 0.5;
    /// Nearer than this, in metres, it slides by less, so that it never passes the eye.
    const NEAR: f32 = 2.0;
    position * (SHARE_OF_DISTANCE_KEPT - FURTHER_METRES / position.length().max(NEAR))
}

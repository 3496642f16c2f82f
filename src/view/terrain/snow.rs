//! Draws the chunks, each part of each with the cheapest shader that shows all there is to see there.

use super::blocks::Blocks;
use super::mesh::Vertex;
use super::{LEVELS, MELT, SIZE, grain, shadows};
use crate::Quality;
use crate::camera::Camera;
use crate::gpu::{DrawMode, Gpu, PipelineSpec};
use glam::{Vec2, Vec3, Vec4};
use macroquad::miniquad::{BufferId, MipmapFilterMode, Pipeline, TextureFormat, TextureId, TextureWrap, VertexFormat};
use std::collections::BTreeMap;

/// Room for every cell of the nine nearest chunks at their finest, and as many again for all the rest.
const MAX_INDICES: usize = 2 * 9 * 64 * 64 * 6;

/// Room for every chunk at its coarsest.
const MAX_POOLED: usize = 77 * 9 * 9;

pub(super) struct Snow {
    /// Each is compiled when it is first wanted, as the grain is painted, so that low quality starts sooner.
    pipelines: BTreeMap<Shading, Pipeline>,
    grain: Option<TextureId>,
    buffer: BufferId,
    indices: Vec<u16>,
    /// One chunk's indices, in the open and under shadows.
    parts: [Vec<u16>; 2],
    pool: BufferId,
}

/// One chunk at one level of detail.
pub(super) struct Mesh {
    pub buffer: BufferId,
    pub blocks: Blocks,
    /// Kept at the coarsest level, where many chunks are pooled in one draw.
    pub vertices: Option<Vec<Vertex>>,
}

/// One chunk, as it is to be drawn.
pub(super) struct Piece<'a> {
    pub level: usize,
    /// Off the eye.
    pub corner: Vec3,
    pub piste: Vec2,
    pub mesh: &'a Mesh,
    pub shadows: TextureId,
}

struct Draw<'a> {
    level: usize,
    shading: Shading,
    vertices: BufferId,
    /// `None` for the pool.
    piece: Option<&'a Piece<'a>>,
    triangles: std::ops::Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shading {
    /// The quality of its grain, if it is near enough to have any.
    pub grain: Option<Quality>,
    pub shadowed: bool,
    /// Whether it is a course's snow.
    pub laned: bool,
}

impl Snow {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self {
            pipelines: BTreeMap::new(),
            grain: None,
            buffer: gpu.index_stream::<u16>(MAX_INDICES),
            indices: Vec::new(),
            parts: Default::default(),
            pool: gpu.dynamic_vertex_buffer::<Vertex>(MAX_POOLED),
        }
    }

    /// `pieces` come nearest first.
    pub fn draw(&mut self, gpu: &mut Gpu, camera: &Camera, quality: Quality, pieces: &[Piece]) {
        let last_shadowed = quality.shadow_levels() - 1;
        let (mut draws, mut pooled) = (Vec::new(), (Vec::new(), Vec::new()));
        self.indices.clear();
        for piece in pieces {
            // Keeping the open snow apart costs a draw, which only the many pixels of the nearer chunks repay.
            let apart = piece.level <= usize::from(quality == Quality::Low);
            piece.mesh.blocks.choose(camera, piece.corner, MELT[piece.level].1, |indices, shadowed, melted| {
                let shadowed = shadowed && piece.level + usize::from(melted) <= last_shadowed;
                self.parts[usize::from(shadowed)].extend_from_slice(indices);
            });
            if let ([open, shadowed], false) = (&mut self.parts, apart)
                && !shadowed.is_empty()
            {
                shadowed.append(open);
            }
            gpu.stats.chunks += u32::from(self.parts.iter().any(|part| !part.is_empty()));
            if let (Some(vertices), [open @ [_, ..], _]) =
                (&piece.mesh.vertices, self.parts.each_ref().map(Vec::as_slice))
            {
                pooled.1.extend(open.iter().map(|index| index + pooled.0.len() as u16));
                pooled.0.extend(vertices.iter().map(|vertex| vertex.moved(piece.corner)));
                self.parts[0].clear();
            }
            for (part, shadowed) in self.parts.iter_mut().zip([false, true]).filter(|(part, _)| !part.is_empty()) {
                let first = self.indices.len() / 3;
                self.indices.append(part);
                let shading = Shading { grain: (piece.level == 0).then_some(quality), shadowed, laned: false };
                let (level, triangles) = (piece.level, first..self.indices.len() / 3);
                draws.push(Draw { level, shading, vertices: piece.mesh.buffer, piece: Some(piece), triangles });
            }
        }
        if !pooled.1.is_empty() {
            let (first, shading) = (self.indices.len() / 3, Shading { grain: None, shadowed: false, laned: false });
            self.indices.append(&mut pooled.1);
            gpu.write(self.pool, &pooled.0);
            let triangles = first..self.indices.len() / 3;
            draws.push(Draw { level: LEVELS - 1, shading, vertices: self.pool, piece: None, triangles });
        }
        gpu.write(self.buffer, &self.indices);
        self.submit(gpu, draws, last_shadowed);
    }

    fn submit(&mut self, gpu: &mut Gpu, mut draws: Vec<Draw>, last_shadowed: usize) {
        draws.sort_by_key(|draw| (draw.level, draw.shading));
        let mut applied = None;
        for Draw { level, shading, vertices, piece, triangles } in draws {
            let grain =
                (shading.grain > Some(Quality::Low)).then(|| *self.grain.get_or_insert_with(|| grain_texture(gpu)));
            if applied.replace(shading) != Some(shading) {
                let pipeline = *self.pipelines.entry(shading).or_insert_with(|| shading.compile(gpu));
                gpu.use_pipeline(pipeline);
            }
            let (corner, piste) = piece.map_or(Default::default(), |piece| (piece.corner, piece.piste));
            gpu.uniforms.draw = [
                corner.extend(piste.x),
                Vec4::new(MELT[level].0, MELT[level].1, piste.y, f32::from(level == last_shadowed)),
            ];
            let textures: Vec<_> =
                piece.filter(|_| shading.shadowed).map(|piece| piece.shadows).into_iter().chain(grain).collect();
            gpu.draw(&[vertices], self.buffer, &textures, triangles, 1);
        }
    }
}

impl Shading {
    pub fn compile(self, gpu: &mut Gpu) -> Pipeline {
        let texel = 1.0 / shadows::SIDE as f32;
        let defines = format!(
            "#define SHADOW_SCALE {:?}\n#define SHADOW_OFFSET {:?}\n#define GRAIN {}\n#define SHADOWED {}\n#define LANED {}",
            (1.0 - texel) / SIZE,
            texel / 2.0,
            self.grain.map_or(0, |quality| quality as u8 + 1),
            u8::from(self.shadowed),
            u8::from(self.laned),
        );
        let textures = [self.shadowed.then_some("u_shadows"), (self.grain > Some(Quality::Low)).then_some("u_grain")];
        gpu.pipeline(&PipelineSpec {
            source: include_str!("../shaders/snow.glsl"),
            defines: &defines,
            mode: DrawMode::Opaque,
            vertex: &[
                ("a_place", VertexFormat::Float4),
                ("a_slope", VertexFormat::Float4),
                ("a_cover", VertexFormat::Float4),
                ("a_crest", VertexFormat::Float4),
            ],
            instance: &[],
            textures: &textures.into_iter().flatten().collect::<Vec<_>>(),
        })
    }
}

pub(crate) fn grain_texture(gpu: &mut Gpu) -> TextureId {
    let texture = gpu.texture(grain::SIDE, TextureFormat::RGBA8, TextureWrap::Repeat, MipmapFilterMode::Nearest);
    gpu.gl.texture_update(texture, &grain::paint());
    gpu.gl.texture_generate_mipmaps(texture);
    texture
}

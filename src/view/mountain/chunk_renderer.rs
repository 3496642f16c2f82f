//! Draws the chunks, each part of each with the cheapest shader that shows all there is to see there.

use super::chunk_streamer::VisibleChunk;
use super::{chunk_window, lod};
use crate::Quality;
use crate::camera::Camera;
use crate::gpu::Gpu;
use crate::snow::{Grain, SnowDraw, SnowShader, SnowUniforms, SnowVertex};
use glam::{Vec2, Vec3};
use macroquad::miniquad::BufferId;
use std::ops::Range;

/// Room for every cell of the nine nearest chunks at their finest, and as many again for all the rest.
const MAX_INDICES: usize = 2 * 9 * 64 * 64 * 6;
/// Room for every chunk at its coarsest, which is at most nine vertices across.
const MAX_MERGED_VERTICES: usize = chunk_window::CHUNKS * 9 * 9;

pub(super) struct ChunkRenderer {
    /// `None` on the open slope, which bares no rock.
    pub rock_colour: Option<Vec3>,
    shader: SnowShader,
    /// The frame's triangles, of all chunks.
    indices: Vec<u16>,
    index_buffer: BufferId,
    /// The triangles of the chunk in hand that are in the open, and those that need its shadow map.
    sunlit: Vec<u16>,
    shadowed: Vec<u16>,
    /// The sunlit parts of the coarsest chunks, which take one draw between them. The vertices are eye-relative.
    merged_vertices: Vec<SnowVertex>,
    merged_indices: Vec<u16>,
    merged_buffer: BufferId,
}

impl ChunkRenderer {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self {
            rock_colour: None,
            shader: SnowShader::for_mountain(),
            indices: Vec::new(),
            index_buffer: gpu.dynamic_index_buffer::<u16>(MAX_INDICES),
            sunlit: Vec::new(),
            shadowed: Vec::new(),
            merged_vertices: Vec::new(),
            merged_indices: Vec::new(),
            merged_buffer: gpu.dynamic_vertex_buffer::<SnowVertex>(MAX_MERGED_VERTICES),
        }
    }

    /// `chunks` come nearest first.
    pub fn draw(&mut self, gpu: &mut Gpu, camera: &Camera, quality: Quality, chunks: &[VisibleChunk]) {
        self.indices.clear();
        self.merged_vertices.clear();
        let mut draws_by_lod: [Vec<SnowDraw>; lod::COUNT] = Default::default();
        for chunk in chunks {
            self.select_triangles(camera, quality, chunk);
            if !self.sunlit.is_empty() || !self.shadowed.is_empty() {
                gpu.stats.chunks += 1;
            }
            self.merge_if_coarsest(chunk);
            self.add_draws(&mut draws_by_lod[chunk.lod], quality, chunk);
        }
        if !self.merged_indices.is_empty() {
            gpu.write(self.merged_buffer, &self.merged_vertices);
            draws_by_lod[lod::COARSEST].push(SnowDraw {
                vertices: self.merged_buffer,
                triangles: move_triangles(&mut self.merged_indices, &mut self.indices),
                grain: Grain::None,
                shadow_map: None,
                uniforms: SnowUniforms { rock_colour: self.rock_colour, ..lod_uniforms(lod::COARSEST, quality) },
            });
        }
        // Within a level, draws that share a variant of the shader go together.
        for draws in &mut draws_by_lod {
            draws.sort_by_key(|draw| draw.shadow_map.is_some());
        }
        gpu.write(self.index_buffer, &self.indices);
        self.shader.draw(gpu, self.index_buffer, draws_by_lod.into_iter().flatten());
    }

    /// Fills `sunlit` and `shadowed` with a chunk's triangles that are in the picture.
    fn select_triangles(&mut self, camera: &Camera, quality: Quality, chunk: &VisibleChunk) {
        let shadowed_lods = quality.detail().shadowed_lods;
        chunk.mesh.blocks.select(camera, chunk.corner, lod::MORPH_RANGES[chunk.lod].end, |triangles| {
            let shown_lod = chunk.lod + usize::from(triangles.morphed);
            let part =
                if triangles.shadowed && shown_lod < shadowed_lods { &mut self.shadowed } else { &mut self.sunlit };
            part.extend_from_slice(triangles.indices);
        });
        // Keeping the sunlit snow apart costs a draw, which only the many pixels of the nearer chunks repay.
        let last_lod_kept_apart = if quality == Quality::Low { 1 } else { 0 };
        if chunk.lod > last_lod_kept_apart && !self.shadowed.is_empty() {
            self.shadowed.append(&mut self.sunlit);
        }
    }

    /// Moves the `sunlit` triangles of a chunk at its coarsest into the merged mesh.
    fn merge_if_coarsest(&mut self, chunk: &VisibleChunk) {
        if let Some(vertices) = &chunk.mesh.vertices
            && !self.sunlit.is_empty()
        {
            let first_vertex = self.merged_vertices.len() as u16;
            self.merged_indices.extend(self.sunlit.drain(..).map(|index| index + first_vertex));
            self.merged_vertices.extend(vertices.iter().map(|vertex| vertex.moved(chunk.corner)));
        }
    }

    /// Makes a draw of `sunlit` and one of `shadowed`, and empties both.
    fn add_draws(&mut self, draws: &mut Vec<SnowDraw>, quality: Quality, chunk: &VisibleChunk) {
        let grain = if chunk.lod == 0 { Grain::nearby(quality) } else { Grain::None };
        let uniforms = SnowUniforms {
            mesh_origin: chunk.corner,
            piste_range: chunk.piste_range,
            road_range: chunk.road_range,
            rock_colour: self.rock_colour,
            ..lod_uniforms(chunk.lod, quality)
        };
        for (part, shadow_map) in [(&mut self.sunlit, None), (&mut self.shadowed, Some(chunk.shadow_map))] {
            if !part.is_empty() {
                let triangles = move_triangles(part, &mut self.indices);
                draws.push(SnowDraw { vertices: chunk.mesh.buffer, triangles, grain, shadow_map, uniforms });
            }
        }
    }
}

fn lod_uniforms(level: usize, quality: Quality) -> SnowUniforms {
    let morph = &lod::MORPH_RANGES[level];
    SnowUniforms {
        morph_range: Vec2::new(morph.start, morph.end),
        shadows_fade: level + 1 == quality.detail().shadowed_lods,
        ..SnowUniforms::default()
    }
}

/// Moves all the triangles of `from` to the end of `to`, and says where they then are.
fn move_triangles(from: &mut Vec<u16>, to: &mut Vec<u16>) -> Range<usize> {
    let first = to.len() / 3;
    to.append(from);
    first..to.len() / 3
}

//! Draws the chunks, each part of each with the cheapest shader that shows all there is to see there.

use super::chunk_streamer::VisibleChunk;
use super::{chunk_window, lod};
use crate::Quality;
use crate::gpu::Gpu;
use crate::scene::Visibility;
use crate::snow::{Grain, Material, SnowDraw, SnowShader, SnowUniforms, SnowVertex};
use glam::{Vec2, Vec3};
use macroquad::miniquad::BufferId;
use powderline_sim::SharedSort;
use std::ops::Range;

/// Room for every cell of the nine nearest chunks at their finest, and as many again for all the rest.
const MAX_INDICES: usize = 2 * 9 * 64 * 64 * 6;
/// Room for every chunk at its coarsest, which is at most nine vertices across.
const MAX_MERGED_VERTICES: usize = chunk_window::CHUNKS * 9 * 9;

pub(super) struct ChunkRenderer {
    pub rock_colour: Vec3,
    shader: SnowShader,
    /// The frame's triangles, of all chunks.
    indices: Vec<u16>,
    index_buffer: BufferId,
    /// The triangles of the chunk in hand that are in the open, and those that need its shadow map.
    sunlit: ByMaterial,
    shadowed: ByMaterial,
    /// The sunlit parts of the coarsest chunks, which are drawn together. The vertices are eye-relative.
    merged_vertices: Vec<SnowVertex>,
    merged: ByMaterial,
    merged_buffer: BufferId,
}

/// The indices of some triangles, in the order of [`Material::ALL`].
type ByMaterial = [Vec<u16>; Material::ALL.len()];

impl ChunkRenderer {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self {
            rock_colour: Vec3::ZERO,
            shader: SnowShader::for_mountain(),
            indices: Vec::new(),
            index_buffer: gpu.dynamic_index_buffer::<u16>(MAX_INDICES),
            sunlit: ByMaterial::default(),
            shadowed: ByMaterial::default(),
            merged_vertices: Vec::new(),
            merged: ByMaterial::default(),
            merged_buffer: gpu.dynamic_vertex_buffer::<SnowVertex>(MAX_MERGED_VERTICES),
        }
    }

    /// `chunks` come nearest first.
    pub fn draw(&mut self, gpu: &mut Gpu, visibility: Visibility, chunks: &[VisibleChunk]) {
        let Visibility { camera, quality, .. } = visibility;
        self.indices.clear();
        self.merged_vertices.clear();
        let mut draws_by_lod: [Vec<SnowDraw>; lod::COUNT] = Default::default();
        for chunk in chunks {
            self.select_triangles(visibility, chunk);
            if self.sunlit.iter().chain(&self.shadowed).any(|part| !part.is_empty()) {
                gpu.stats.chunks += 1;
            }
            self.merge_if_coarsest(chunk);
            self.add_draws(&mut draws_by_lod[chunk.lod], quality, chunk);
        }
        gpu.write(self.merged_buffer, &self.merged_vertices);
        let uniforms = self.lod_uniforms(lod::COARSEST, quality);
        for (material, triangles) in move_parts(&mut self.merged, &mut self.indices) {
            let vertices = self.merged_buffer;
            let draw = SnowDraw { vertices, triangles, grain: Grain::None, material, shadow_map: None, uniforms };
            draws_by_lod[lod::COARSEST].push(draw);
        }
        // Within a level, draws that share a variant of the shader go together.
        for draws in &mut draws_by_lod {
            draws.order_by_key(SnowDraw::variant);
        }
        gpu.write(self.index_buffer, &self.indices);
        self.shader.begin(gpu, camera, quality);
        self.shader.draw(gpu, self.index_buffer, draws_by_lod.into_iter().flatten());
    }

    /// Fills `sunlit` and `shadowed` with a chunk's triangles that are in the picture.
    fn select_triangles(&mut self, visibility: Visibility, chunk: &VisibleChunk) {
        let quality = visibility.quality;
        let shadowed_lods = quality.detail().shadowed_lods;
        chunk.mesh.blocks.select(visibility, chunk.corner, lod::MORPH_RANGES[chunk.lod].end, |triangles| {
            let shown_lod = chunk.lod + usize::from(triangles.morphed);
            let parts =
                if triangles.shadowed && shown_lod < shadowed_lods { &mut self.shadowed } else { &mut self.sunlit };
            let material = if shown_lod > last_detailed_lod(quality) { Material::Snow } else { triangles.material };
            parts[material as usize].extend_from_slice(triangles.indices);
        });
        // Keeping parts apart costs draws, which only a renderer that is short of pixels repays.
        if quality != Quality::Low {
            if self.shadowed.iter().any(|part| !part.is_empty()) {
                for (shadowed, sunlit) in self.shadowed.iter_mut().zip(&mut self.sunlit) {
                    shadowed.append(sunlit);
                }
            }
            join_materials(&mut self.sunlit);
            join_materials(&mut self.shadowed);
        }
    }

    /// Moves the `sunlit` triangles of a chunk at its coarsest into the merged mesh.
    fn merge_if_coarsest(&mut self, chunk: &VisibleChunk) {
        if let Some(vertices) = &chunk.mesh.vertices
            && self.sunlit.iter().any(|part| !part.is_empty())
        {
            let first_vertex = self.merged_vertices.len() as u16;
            for (merged, part) in self.merged.iter_mut().zip(&mut self.sunlit) {
                merged.extend(part.drain(..).map(|index| index + first_vertex));
            }
            self.merged_vertices.extend(vertices.iter().map(|vertex| vertex.moved(chunk.corner)));
        }
    }

    /// Makes a draw of each part of `sunlit` and of `shadowed`, and empties both.
    fn add_draws(&mut self, draws: &mut Vec<SnowDraw>, quality: Quality, chunk: &VisibleChunk) {
        let grain = if chunk.lod <= last_grained_lod(quality) { Grain::nearby(quality) } else { Grain::None };
        let uniforms = SnowUniforms {
            mesh_origin: chunk.corner,
            road_range: chunk.road_range,
            ..self.lod_uniforms(chunk.lod, quality)
        };
        for (parts, shadow_map) in [(&mut self.sunlit, None), (&mut self.shadowed, Some(chunk.shadow_map))] {
            for (material, triangles) in move_parts(parts, &mut self.indices) {
                draws.push(SnowDraw { vertices: chunk.mesh.buffer, triangles, grain, material, shadow_map, uniforms });
            }
        }
    }

    fn lod_uniforms(&self, level: usize, quality: Quality) -> SnowUniforms {
        let morph_range = |level: usize| Vec2::new(lod::MORPH_RANGES[level].start, lod::MORPH_RANGES[level].end);
        SnowUniforms {
            morph_range: morph_range(level),
            grain_range: morph_range(last_grained_lod(quality)),
            detail_range: morph_range(last_detailed_lod(quality)),
            shadows_fade: level + 1 == quality.detail().shadowed_lods,
            shadow_scale: 1.0,
            rock_colour: self.rock_colour,
            ..SnowUniforms::default()
        }
    }
}

/// The coarsest level of detail at which ice and rock are drawn for each pixel.
#[inline(always)]
fn last_detailed_lod(quality: Quality) -> usize {
    quality.detail().shadowed_lods - 1
}

fn last_grained_lod(quality: Quality) -> usize {
    usize::from(quality == Quality::High)
}

/// Moves all the triangles into the one part whose material draws them all.
fn join_materials(parts: &mut ByMaterial) {
    let present = Material::ALL.into_iter().filter(|&material| !parts[material as usize].is_empty());
    let joined = Material::joined(present);
    let mut indices = std::mem::take(&mut parts[joined as usize]);
    for part in parts.iter_mut() {
        indices.append(part);
    }
    parts[joined as usize] = indices;
}

/// Moves the triangles of each part that has any to the end of `indices`, and says where they then are.
fn move_parts(parts: &mut ByMaterial, indices: &mut Vec<u16>) -> Vec<(Material, Range<usize>)> {
    let mut moved = Vec::new();
    for (material, part) in Material::ALL.into_iter().zip(parts).filter(|(_, part)| !part.is_empty()) {
        let first = indices.len() / 3;
        indices.append(part);
        moved.push((material, first..indices.len() / 3));
    }
    moved
}

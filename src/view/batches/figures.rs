//! People: any number of them in one draw for each level of detail.
//!
//! Each has a row of a texture that the vertex shader reads, with their bones and their paints. Uniforms would take a
//! draw for each person. The texels are bytes, since WebGL 1 does not promise floats.

use crate::gpu::{DrawMode, Gpu, PipelineSpec, include_glsl};
use crate::rider::{ATLAS_PRINTS, Bone, DetailLevel, FigureMesh, Finish, Joint, PRINT_TEXELS, Paint, print_atlas};
use bytemuck::{Pod, Zeroable};
use glam::{Quat, UVec2, Vec3, Vec4};
use macroquad::miniquad::{BufferId, FilterMode, Pipeline, TextureId, TextureParams, VertexFormat};
use std::ops::Range;

/// In a frame. Any more are not drawn.
const MAX_FIGURES: usize = 128;
const TEXELS_PER_BONE: usize = 4;
const TEXELS_PER_PAINT: usize = 2;
const FIRST_PAINT_TEXEL: usize = Bone::COUNT * TEXELS_PER_BONE;
const ROW_TEXELS: usize = FIRST_PAINT_TEXEL + Paint::COUNT * TEXELS_PER_PAINT;
/// No part of a bone's dual quaternion is further than this from zero, while it moves the mesh by under 4 m.
const LARGEST_NUMBER: f32 = 2.0;

type Texel = [u8; 4];

pub(crate) struct FigureBatch {
    solid: Variant,
    dithered: Variant,
    vertices: BufferId,
    indices: BufferId,
    /// The triangles of each [`DetailLevel`].
    levels: Vec<Range<usize>>,
    prints: TextureId,
    figures: TextureId,
    /// What is queued for `figures`.
    rows: Vec<Texel>,
}

/// One person in one frame.
pub(crate) struct SkinnedFigure {
    pub origin: Vec3,
    /// By [`Bone`], from the mesh at rest to metres from the origin.
    pub bones: [Joint; Bone::COUNT],
    /// By [`Paint`]. A part with none is not drawn.
    pub finishes: [Option<Finish>; Paint::COUNT],
    pub level: DetailLevel,
    /// The share of the pixels that is drawn.
    pub opacity: f32,
    /// The way that loose cloth is blown, times how hard, up to 1.
    pub wind: Vec3,
    /// In radians.
    pub flutter_phase: f32,
}

/// A variant of the shader, and those who are drawn with it at each [`DetailLevel`].
struct Variant {
    pipeline: Pipeline,
    queues: [InstanceQueue; DetailLevel::ALL.len()],
}

struct InstanceQueue {
    buffer: BufferId,
    queued: Vec<Instance>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    origin: Vec3,
    opacity: f32,
    wind: Vec3,
    flutter_phase: f32,
    /// As a texture coordinate.
    row: f32,
}

impl FigureBatch {
    pub fn new(gpu: &mut Gpu) -> Self {
        let mesh = FigureMesh::build();
        let figures_size = UVec2::new(ROW_TEXELS as u32, MAX_FIGURES as u32);
        Self {
            solid: Variant::new(gpu, ""),
            dithered: Variant::new(gpu, "#define DITHERED"),
            vertices: gpu.vertex_buffer(&mesh.vertices),
            indices: gpu.index_buffer(&mesh.indices),
            levels: mesh.levels,
            prints: texture(gpu, ATLAS_PRINTS * PRINT_TEXELS, FilterMode::Linear, &print_atlas()),
            figures: texture(gpu, figures_size, FilterMode::Nearest, &vec![[0; 4]; ROW_TEXELS * MAX_FIGURES]),
            rows: Vec::new(),
        }
    }

    pub fn queue(&mut self, figure: &SkinnedFigure) {
        let &SkinnedFigure { origin, opacity, wind, flutter_phase, .. } = figure;
        let row = self.rows.len() / ROW_TEXELS;
        if row == MAX_FIGURES {
            return;
        }
        self.rows.extend(figure.bones.into_iter().flat_map(bone_texels));
        self.rows.extend(figure.finishes.into_iter().flat_map(paint_texels));
        let variant = if opacity < 1.0 { &mut self.dithered } else { &mut self.solid };
        let row = (row as f32 + 0.5) / MAX_FIGURES as f32;
        variant.queues[figure.level as usize].queued.push(Instance { origin, opacity, wind, flutter_phase, row });
    }

    pub fn draw(&mut self, gpu: &mut Gpu) {
        let rows = self.rows.len() / ROW_TEXELS;
        if rows == 0 {
            return;
        }
        gpu.gl.texture_update_part(self.figures, 0, 0, ROW_TEXELS as i32, rows as i32, self.rows.as_flattened());
        self.rows.clear();
        let textures = [self.figures, self.prints];
        for variant in [&mut self.solid, &mut self.dithered] {
            for (InstanceQueue { buffer, queued }, triangles) in variant.queues.iter_mut().zip(&self.levels) {
                if !queued.is_empty() {
                    gpu.write(*buffer, queued);
                    gpu.use_pipeline(variant.pipeline);
                    gpu.draw(&[self.vertices, *buffer], self.indices, &textures, triangles.clone(), queued.len());
                    gpu.stats.instances += queued.len() as u32;
                    queued.clear();
                }
            }
        }
    }
}

impl Variant {
    fn new(gpu: &mut Gpu, defines: &str) -> Self {
        use VertexFormat::{Byte4, Float1, Float3, Float4};
        let layout = format!(
            "{defines}
            const float ROW_TEXELS = {ROW_TEXELS}.0;
            const float FIRST_PAINT_TEXEL = {FIRST_PAINT_TEXEL}.0;
            const float LARGEST_NUMBER = {LARGEST_NUMBER:?};
            const vec2 ATLAS_PRINTS = vec2({}, {});
            const vec2 PRINT_TEXELS = vec2({}, {});",
            ATLAS_PRINTS.x, ATLAS_PRINTS.y, PRINT_TEXELS.x, PRINT_TEXELS.y,
        );
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_glsl!("figure.glsl"),
            defines: &layout,
            mode: DrawMode::Opaque,
            vertex: &[
                ("a_position", Float3),
                ("a_normal", Float3),
                ("a_bones_share_and_paint", Byte4),
                ("a_print_brightness_and_looseness", Byte4),
            ],
            instance: &[("a_origin_and_opacity", Float4), ("a_wind_and_phase", Float4), ("a_row", Float1)],
            textures: &["u_figures", "u_prints"],
        });
        let queue =
            |_| InstanceQueue { buffer: gpu.dynamic_vertex_buffer::<Instance>(MAX_FIGURES), queued: Vec::new() };
        Self { pipeline, queues: DetailLevel::ALL.map(queue) }
    }
}

/// It is clamped and has no mipmaps, so WebGL 1 allows it any size.
fn texture(gpu: &mut Gpu, size: UVec2, filter: FilterMode, texels: &[Texel]) -> TextureId {
    let params =
        TextureParams { width: size.x, height: size.y, min_filter: filter, mag_filter: filter, ..Default::default() };
    gpu.gl.new_texture_from_data_and_format(texels.as_flattened(), params)
}

/// Its dual quaternion: the real part, and then the dual.
fn bone_texels(Joint { rotation, position }: Joint) -> [Texel; TEXELS_PER_BONE] {
    let dual = Vec4::from(Quat::from_vec4(position.extend(0.0)) * rotation) / 2.0;
    let [real, dual] = [Vec4::from(rotation), dual].map(|part| {
        let steps = ((part / LARGEST_NUMBER + 1.0) / 2.0 * f32::from(u16::MAX)).to_array().map(|step| step as u16);
        [steps.map(|step| (step >> u8::BITS) as u8), steps.map(|step| step as u8)]
    });
    [real[0], real[1], dual[0], dual[1]]
}

fn paint_texels(finish: Option<Finish>) -> [Texel; TEXELS_PER_PAINT] {
    let Some(finish) = finish else { return [[0; 4]; TEXELS_PER_PAINT] };
    let bytes = |shares: Vec4| (shares * 255.0).to_array().map(|share| share as u8);
    let [red, green, blue, _] = bytes(finish.print_colour.extend(0.0));
    [bytes(finish.colour.extend(finish.gloss)), [red, green, blue, finish.print]]
}

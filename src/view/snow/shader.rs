//! Draws meshes of snow, each with the variant of the shader that it asks for.

use super::{CHUNK_SIZE, SnowVertex, grain, shadow_map, stone};
use crate::Quality;
use crate::gpu::{DrawMode, Gpu, PipelineSpec};
use crate::palette::BLUE_ICE;
use glam::{Vec2, Vec3};
use macroquad::miniquad::{BufferId, MipmapFilterMode, Pipeline, TextureFormat, TextureId, TextureWrap};
use std::collections::BTreeMap;
use std::ops::Range;

const SOURCE: &str = concat!(
    include_str!("../shaders/snow_varyings.glsl"),
    include_str!("../shaders/snow_shaped.glsl"),
    include_str!("../shaders/snow_vertex.glsl"),
    include_str!("../shaders/snow_fragment.glsl"),
);

/// Each variant is compiled when it is first wanted, and so is the grain painted, so that low quality starts sooner.
pub(crate) struct SnowShader {
    on_course: bool,
    pipelines: BTreeMap<Variant, Pipeline>,
    grain_texture: Option<TextureId>,
    stone_texture: Option<TextureId>,
}

/// One draw of snow.
pub(crate) struct SnowDraw {
    pub vertices: BufferId,
    pub triangles: Range<usize>,
    pub grain: Grain,
    pub shadow_map: Option<TextureId>,
    pub uniforms: SnowUniforms,
}

/// The uniforms that differ between draws of snow. `gpu/uniforms.rs` describes them.
#[derive(Clone, Copy, Default)]
pub(crate) struct SnowUniforms {
    pub mesh_origin: Vec3,
    pub morph_range: Vec2,
    pub shadows_fade: bool,
    pub piste_range: Vec2,
    pub road_range: Vec2,
    /// Only the shaped mountain has any.
    pub rock_colour: Option<Vec3>,
    pub shadow_scale: f32,
    pub lane_half_width: f32,
}

/// The fine detail on the snow, numbered as `snow_varyings.glsl` numbers it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grain {
    None = 0,
    Ripples = 1,
    OneLayer = 2,
    TwoLayers = 3,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Variant {
    grain: Grain,
    shadowed: bool,
    shaped: bool,
}

impl SnowShader {
    pub fn for_mountain() -> Self {
        Self { on_course: false, pipelines: BTreeMap::new(), grain_texture: None, stone_texture: None }
    }

    pub fn for_course() -> Self {
        Self { on_course: true, ..Self::for_mountain() }
    }

    /// Makes the draws in order. Their triangles are all in the one buffer of `indices`.
    pub fn draw(&mut self, gpu: &mut Gpu, indices: BufferId, draws: impl IntoIterator<Item = SnowDraw>) {
        let mut in_use = None;
        for draw in draws {
            let mut textures = Vec::from_iter(draw.shadow_map);
            if draw.grain.is_textured() {
                textures.push(*self.grain_texture.get_or_insert_with(|| upload(gpu, grain::SIDE, &grain::paint())));
            }
            let shaped = draw.uniforms.rock_colour.is_some();
            if shaped {
                textures.push(*self.stone_texture.get_or_insert_with(|| upload(gpu, stone::SIDE, &stone::paint())));
            }
            let variant = Variant { grain: draw.grain, shadowed: draw.shadow_map.is_some(), shaped };
            if in_use != Some(variant) {
                in_use = Some(variant);
                let pipeline = *self.pipelines.entry(variant).or_insert_with(|| variant.compile(gpu, self.on_course));
                gpu.use_pipeline(pipeline);
            }
            draw.uniforms.set(gpu);
            gpu.draw(&[draw.vertices], indices, &textures, draw.triangles, 1);
        }
    }
}

impl SnowUniforms {
    fn set(self, gpu: &mut Gpu) {
        gpu.uniforms.mesh_origin = self.mesh_origin;
        gpu.uniforms.morph_range = self.morph_range;
        gpu.uniforms.shadow_fade = self.shadows_fade.into();
        gpu.uniforms.piste_range = self.piste_range;
        gpu.uniforms.road_range = self.road_range;
        gpu.uniforms.rock_colour = self.rock_colour.unwrap_or_default();
        gpu.uniforms.shadow_scale = self.shadow_scale;
        gpu.uniforms.lane_half_width = self.lane_half_width;
    }
}

impl Grain {
    /// The grain of the snow that is near the eye.
    pub fn nearby(quality: Quality) -> Self {
        match quality {
            Quality::Low => Self::Ripples,
            Quality::Medium => Self::OneLayer,
            Quality::High => Self::TwoLayers,
        }
    }

    fn is_textured(self) -> bool {
        self >= Self::OneLayer
    }
}

impl Variant {
    fn compile(self, gpu: &mut Gpu, on_course: bool) -> Pipeline {
        // A chunk's edges lie in the middles of the outermost texels.
        let texel = 1.0 / shadow_map::SIDE as f32;
        let [pale_ice, deep_ice] =
            BLUE_ICE.map(|colour| format!("vec3({:?}, {:?}, {:?})", colour.x, colour.y, colour.z));
        let defines = [
            format!("#define SHADOW_UV_SCALE {:?}", (1.0 - texel) / CHUNK_SIZE),
            format!("#define SHADOW_UV_OFFSET {:?}", texel / 2.0),
            format!("#define GRAIN {}", self.grain as u8),
            format!("#define SHADOWED {}", u8::from(self.shadowed)),
            format!("#define ON_COURSE {}", u8::from(on_course)),
            format!("#define SHAPED {}", u8::from(self.shaped)),
            format!("#define PALE_ICE {pale_ice}"),
            format!("#define DEEP_ICE {deep_ice}"),
        ];
        let mut textures = Vec::new();
        if self.shadowed {
            textures.push("u_shadow_map");
        }
        if self.grain.is_textured() {
            textures.push("u_grain");
        }
        if self.shaped {
            textures.push("u_stone");
        }
        gpu.pipeline(&PipelineSpec {
            source: SOURCE,
            defines: &defines.join("\n"),
            mode: DrawMode::Opaque,
            vertex: &SnowVertex::ATTRIBUTES,
            instance: &[],
            textures: &textures,
        })
    }
}

fn upload(gpu: &mut Gpu, side: usize, texels: &[u8]) -> TextureId {
    let texture = gpu.texture(side, TextureFormat::RGBA8, TextureWrap::Repeat, MipmapFilterMode::Nearest);
    gpu.write_mipmapped(texture, texels);
    texture
}

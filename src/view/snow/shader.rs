//! Draws meshes of snow, each with the variant of the shader that it asks for.

use super::textures::DetailTexture;
use super::vertex::{ICE_REACH, Material};
use super::{CHUNK_SIZE, ShadowTexture, SnowVertex, shadow_map};
use crate::Quality;
use crate::camera::Camera;
use crate::gpu::{DrawMode, Gpu, PipelineSpec, include_glsl};
use crate::palette::BLUE_ICE;
use glam::{DVec3, Vec2, Vec3};
use macroquad::miniquad::{BufferId, Pipeline};
use std::collections::BTreeMap;
use std::ops::Range;

const SOURCE: &str =
    include_glsl!("snow_varyings.glsl", "snow_vertex.glsl", "snow_ice.glsl", "snow_faces.glsl", "snow_main.glsl");
/// Strata and gusts repeat after this many metres along each axis, so that the shader needs no large numbers.
const PATTERN_PERIOD: f64 = 640.0;

pub(crate) struct SnowShader {
    on_course: bool,
    pipelines: BTreeMap<Variant, Pipeline>,
    /// Of snow, ice and stone. They are painted when first needed.
    textures: Option<[DetailTexture; 3]>,
    /// The quality that the pipelines have been made ready for.
    prepared_for: Option<Quality>,
}

/// One draw of snow.
pub(crate) struct SnowDraw {
    pub vertices: BufferId,
    pub triangles: Range<usize>,
    pub grain: Grain,
    /// The most that any of its triangles needs.
    pub material: Material,
    pub shadow_map: Option<ShadowTexture>,
    pub uniforms: SnowUniforms,
}

/// The uniforms that differ between draws of snow. `gpu/uniforms.rs` describes them.
#[derive(Clone, Copy, Default)]
pub(crate) struct SnowUniforms {
    pub mesh_origin: Vec3,
    pub morph_range: Vec2,
    pub grain_range: Vec2,
    pub detail_range: Vec2,
    pub shadows_fade: bool,
    pub road_range: Vec2,
    pub rock_colour: Vec3,
    pub shadow_scale: f32,
    pub lane_half_width: f32,
}

/// The fine detail on the snow, numbered as `snow_varyings.glsl` numbers it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grain {
    None = 0,
    OneLayer = 1,
    TwoLayers = 2,
    Unfiltered = 3,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Variant {
    grain: Grain,
    material: Material,
    shadows: Shadows,
}

/// How a shadow map is read, numbered as `snow_varyings.glsl` numbers it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shadows {
    None = 0,
    Filtered = 1,
    Packed = 2,
}

impl SnowShader {
    pub fn for_mountain() -> Self {
        Self { on_course: false, pipelines: BTreeMap::new(), textures: None, prepared_for: None }
    }

    pub fn for_course() -> Self {
        Self { on_course: true, ..Self::for_mountain() }
    }

    /// Comes before a frame's draws. Every variant is compiled at the first, so that none holds up a race.
    pub fn begin(&mut self, gpu: &mut Gpu, camera: &Camera, quality: Quality) {
        gpu.uniforms.eye_in_pattern = camera.eye.rem_euclid(DVec3::splat(PATTERN_PERIOD)).as_vec3();
        if self.prepared_for == Some(quality) {
            return;
        }
        self.prepared_for = Some(quality);
        for material in Material::ALL.into_iter().filter(|&material| !(self.on_course && material.is_bare())) {
            for grain in [Grain::None, Grain::nearby(quality)] {
                for shadows in [Shadows::None, Shadows::of(ShadowTexture::is_packed_on(quality))] {
                    let variant = Variant { grain, material, shadows };
                    self.pipelines.entry(variant).or_insert_with(|| variant.compile(gpu, self.on_course));
                }
            }
        }
    }

    /// Makes the draws in order. Their triangles are all in the one buffer of `indices`.
    pub fn draw(&mut self, gpu: &mut Gpu, indices: BufferId, draws: impl IntoIterator<Item = SnowDraw>) {
        let quality = self.prepared_for.expect("the frame has begun");
        let paint = || [DetailTexture::snow, DetailTexture::ice, DetailTexture::stone].map(|paint| paint(gpu));
        let painted = self.textures.get_or_insert_with(paint).each_mut().map(|texture| texture.ready_for(gpu, quality));
        let mut in_use = None;
        for draw in draws {
            let variant = draw.variant();
            if in_use != Some(variant) {
                in_use = Some(variant);
                // After a change of quality, shadow maps of the other kind are still in use for a while.
                let pipeline = *self.pipelines.entry(variant).or_insert_with(|| variant.compile(gpu, self.on_course));
                gpu.use_pipeline(pipeline);
            }
            let mut textures = Vec::from_iter(draw.shadow_map.map(|map| map.id));
            textures.extend(variant.used(painted));
            draw.uniforms.set(gpu);
            gpu.draw(&[draw.vertices], indices, &textures, draw.triangles, 1);
        }
    }
}

impl SnowDraw {
    pub fn variant(&self) -> Variant {
        let shadows = self.shadow_map.map_or(Shadows::None, |map| Shadows::of(map.is_packed));
        Variant { grain: self.grain, material: self.material, shadows }
    }
}

impl SnowUniforms {
    fn set(self, gpu: &mut Gpu) {
        gpu.uniforms.mesh_origin = self.mesh_origin;
        gpu.uniforms.morph_range = self.morph_range;
        gpu.uniforms.grain_range = self.grain_range;
        gpu.uniforms.detail_range = self.detail_range;
        gpu.uniforms.shadow_fade = self.shadows_fade.into();
        gpu.uniforms.road_range = self.road_range;
        gpu.uniforms.rock_colour = self.rock_colour;
        gpu.uniforms.shadow_scale = self.shadow_scale;
        gpu.uniforms.lane_half_width = self.lane_half_width;
    }
}

impl Grain {
    /// The grain of the snow that is near the eye.
    pub fn nearby(quality: Quality) -> Self {
        match quality {
            Quality::Low => Self::Unfiltered,
            Quality::Medium => Self::OneLayer,
            Quality::High => Self::TwoLayers,
        }
    }
}

impl Shadows {
    fn of(is_packed: bool) -> Self {
        if is_packed { Self::Packed } else { Self::Filtered }
    }
}

impl Variant {
    /// Those that it reads, of something for each of the textures of snow, ice and stone.
    fn used<T>(self, for_each_texture: [T; 3]) -> impl Iterator<Item = T> {
        let is_read = [self.grain != Grain::None, self.material.is_icy(), self.material.is_bare()];
        for_each_texture.into_iter().zip(is_read).filter_map(|(item, is_read)| is_read.then_some(item))
    }

    fn compile(self, gpu: &mut Gpu, on_course: bool) -> Pipeline {
        let [pale_ice, deep_ice] = BLUE_ICE.map(glsl_colour);
        let defines = [
            format!("#define SHADOW_MAP_SIDE {:?}", shadow_map::SIDE as f32),
            format!("#define CHUNK_SIZE {CHUNK_SIZE:?}"),
            format!("#define PATTERN_PERIOD {PATTERN_PERIOD:?}"),
            format!("#define ICE_REACH {ICE_REACH:?}"),
            format!("#define GRAIN {}", self.grain as u8),
            format!("#define ICY {}", u8::from(self.material.is_icy())),
            format!("#define BARE {}", u8::from(self.material.is_bare())),
            format!("#define SHADOWS {}", self.shadows as u8),
            format!("#define ON_COURSE {}", u8::from(on_course)),
            format!("#define PALE_ICE {pale_ice}"),
            format!("#define DEEP_ICE {deep_ice}"),
        ];
        let mut textures = Vec::from_iter((self.shadows != Shadows::None).then_some("u_shadow_map"));
        textures.extend(self.used(["u_grain", "u_ice", "u_stone"]));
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

/// A colour, as a shader's source writes it.
pub(crate) fn glsl_colour(Vec3 { x, y, z }: Vec3) -> String {
    format!("vec3({x:?}, {y:?}, {z:?})")
}

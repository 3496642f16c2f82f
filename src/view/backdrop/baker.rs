//! Paints one panel into a texture: the sky, then the land with its cloud, then the town.

use super::land_mesh::LandMesh;
use super::panel::{Panel, RISES, TEXTURE_HALF_WIDTH};
use super::relief::{self, DIP, EYE_ALTITUDE, REACH, Relief};
use super::shadow_grid::ShadowGrid;
use super::town::{self, HouseVertex};
use super::vista::{Valley, Vista};
use super::{BackdropKey, noise_texture};
use crate::conditions::{Daylight, NightSky, TimeOfDay, Weather};
use crate::gpu::{DrawMode, Gpu, PipelineSpec, include_glsl};
use crate::math::CosmeticRng;
use crate::scene::light_uniforms;
use bytemuck::Pod;
use glam::Vec2;
use macroquad::miniquad::VertexFormat::{self, Float3, Float4};
use macroquad::miniquad::{
    BufferId, MipmapFilterMode, PassAction, Pipeline, RenderPass, TextureFormat, TextureId, TextureParams, TextureWrap,
};
use std::ops::Range;

/// The land covers all that is lower than this.
const SKY_FROM_RISE: f32 = -1.2 * (EYE_ALTITUDE / REACH + DIP);

pub(super) struct Baker {
    day_sky: Pipeline,
    night_sky: Pipeline,
    land: Pipeline,
    town: Pipeline,
    noise: TextureId,
}

/// All that the panels of one backdrop share.
pub(super) struct Subject {
    pub key: BackdropKey,
    pub relief: Relief,
    shadows: ShadowGrid,
    houses: Vec<HouseVertex>,
}

/// A panel whose land is being painted, from far to near.
pub(super) struct Painting {
    target: BakedPanel,
    vertices: BufferId,
    indices: BufferId,
    triangles_left: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct BakedPanel {
    pub panel: Panel,
    pub texture: TextureId,
    pass: RenderPass,
}

impl Baker {
    pub fn new(gpu: &mut Gpu) -> Self {
        const COMMON: &str = include_glsl!("plain_sky.glsl", "backdrop_air.glsl");
        let mut pipeline = |source: &str, variant: &str, mode: DrawMode, vertex: &[(&'static str, VertexFormat)]| {
            gpu.pipeline(&PipelineSpec {
                source: &[COMMON, source].concat(),
                defines: &format!("#define EYE_ALTITUDE {EYE_ALTITUDE:?}\n#define DIP {DIP:?}\n{variant}"),
                mode,
                vertex,
                instance: &[],
                textures: &["u_noise"],
            })
        };
        let [day_sky, night_sky] = ["", "#define AFTER_DARK"].map(|variant| {
            pipeline(include_glsl!("backdrop_sky.glsl"), variant, DrawMode::Replace, &[("a_point", Float3)])
        });
        let land_vertex = [("a_place_and_shadow", Float4), ("a_slope_convexity_and_river", Float4)];
        let land = pipeline(include_glsl!("backdrop_land.glsl"), "", DrawMode::Replace, &land_vertex);
        let house_vertex = [("a_place_and_random", Float4), ("a_corner_and_size", Float3)];
        let town = pipeline(include_glsl!("backdrop_town.glsl"), "", DrawMode::Overlay, &house_vertex);

        let noise = gpu.texture(noise_texture::SIDE, TextureFormat::RGBA8, TextureWrap::Repeat, MipmapFilterMode::None);
        gpu.gl.texture_update(noise, &noise_texture::paint());
        Self { day_sky, night_sky, land, town, noise }
    }

    /// Paints a panel's sky. This and [`paint`](Self::paint) change the uniforms, and no pass may be open.
    pub fn begin(&self, gpu: &mut Gpu, subject: &Subject, land: &LandMesh) -> Painting {
        let panel = land.panel;
        let size = panel.texture_size();
        let texture = gpu.gl.new_render_texture(TextureParams { width: size.x, height: size.y, ..Default::default() });
        let target = BakedPanel { panel, texture, pass: gpu.gl.new_render_pass(texture, None) };

        let sky = [(-1.0, SKY_FROM_RISE), (1.0, SKY_FROM_RISE), (1.0, RISES.end), (-1.0, RISES.end)]
            .map(|(side, rise)| panel.point(side * TEXTURE_HALF_WIDTH, rise));
        let pipeline = if subject.key.conditions.time.is_daytime() { self.day_sky } else { self.night_sky };
        target.draw_into(gpu, subject, |gpu| self.draw_quads(gpu, pipeline, &sky));

        let indices = land.indices();
        Painting {
            target,
            vertices: gpu.vertex_buffer(&land.vertices(&subject.relief, &subject.shadows)),
            indices: gpu.index_buffer(&indices),
            triangles_left: 0..indices.len() / 3,
        }
    }

    /// Paints up to so many more triangles of the land, and after the last of them the town.
    pub fn paint(&self, gpu: &mut Gpu, subject: &Subject, painting: &mut Painting, most_triangles: usize) {
        let first = painting.triangles_left.start;
        let triangles = first..first + most_triangles.min(painting.triangles_left.len());
        painting.triangles_left.start = triangles.end;
        painting.target.draw_into(gpu, subject, |gpu| {
            gpu.use_pipeline(self.land);
            gpu.draw(&[painting.vertices], painting.indices, &[self.noise], triangles, 1);
            if painting.is_whole() {
                self.draw_quads(gpu, self.town, &subject.houses);
            }
        });
    }

    fn draw_quads<T: Pod>(&self, gpu: &mut Gpu, pipeline: Pipeline, corners: &[T]) {
        let quads = corners.len() / 4;
        if quads == 0 {
            return;
        }
        let vertices = gpu.vertex_buffer(corners);
        let indices = gpu.quad_indices(quads);
        gpu.use_pipeline(pipeline);
        gpu.draw(&[vertices], indices, &[self.noise], 0..2 * quads, 1);
        gpu.gl.delete_buffer(vertices);
        gpu.gl.delete_buffer(indices);
    }
}

impl Painting {
    pub fn is_whole(&self) -> bool {
        self.triangles_left.is_empty()
    }

    /// Frees the land, and gives the panel as far as it has been painted.
    pub fn end(self, gpu: &mut Gpu) -> BakedPanel {
        gpu.gl.delete_buffer(self.vertices);
        gpu.gl.delete_buffer(self.indices);
        self.target
    }
}

impl BakedPanel {
    fn draw_into(self, gpu: &mut Gpu, subject: &Subject, draw: impl FnOnce(&mut Gpu)) {
        subject.set_uniforms(gpu, self.panel);
        gpu.with_colour_allowed(|gpu| {
            gpu.gl.begin_pass(Some(self.pass), PassAction::Nothing);
            draw(gpu);
            gpu.gl.end_render_pass();
        });
    }

    pub fn delete(self, gpu: &mut Gpu) {
        // This deletes its texture too.
        gpu.gl.delete_render_pass(self.pass);
    }
}

impl Subject {
    pub fn new(key: BackdropKey) -> Self {
        let relief = Relief::new(Vista::of(key.seed, key.character));
        let shadows = ShadowGrid::new(&relief, key.conditions.prevailing_light().sun_on_ranges);
        Self { key, shadows, houses: town::build(&relief), relief }
    }

    fn set_uniforms(&self, gpu: &mut Gpu, panel: Panel) {
        let conditions = self.key.conditions;
        let light = conditions.prevailing_light();
        light_uniforms::set_colours(gpu, &Daylight { sun: light.sun_on_ranges, sunlit: light.sunlit_ranges, ..light });

        let vista = &self.relief.vista;
        let (more_low_cloud, high_cloud) = match conditions.weather {
            Weather::Clear => (0.0, 0.1),
            Weather::Cloudy => (0.25, 0.7),
            Weather::Snow => (0.1, 1.0),
        };
        let is_night = conditions.time == TimeOfDay::Night;
        let night_has = |sky: NightSky| f32::from(is_night && conditions.night_sky == sky);
        let summit = self.relief.summit;
        let mut rng = CosmeticRng::new(vista.seed);

        let uniforms = &mut gpu.uniforms;
        uniforms.view_projection = panel.projection();
        uniforms.texel_size = 1.0 / panel.density as f32;
        uniforms.noise_offset = Vec2::new(rng.unit(), rng.unit());
        uniforms.tree_line = vista.ranges.tree_line;
        uniforms.snow_line = vista.snow_line;
        uniforms.far_bareness = vista.ranges.bareness;
        uniforms.low_cloud_altitude = vista.cloud_altitude;
        uniforms.low_cloud_cover = vista.cloud_cover + more_low_cloud;
        uniforms.high_cloud_cover = high_cloud;
        uniforms.has_sun = f32::from(conditions.time.is_daytime());
        uniforms.has_moon = night_has(NightSky::Moon);
        uniforms.has_aurora = night_has(NightSky::Aurora);
        uniforms.has_milky_way = night_has(NightSky::Stars);
        uniforms.summit_bearing =
            Vec2::new(summit.x.atan2(summit.y), relief::rise(summit.truncate().length(), summit.z));
        uniforms.crosswind = -conditions.sun_side * conditions.wind;
        let has_glacier = vista.valley == Valley::Glacier;
        uniforms.glacier_from =
            if has_glacier { vista.lake_distance + vista.lake_half_length * 0.6 } else { 2.0 * REACH };
        uniforms.river_half_width = if vista.valley == Valley::Plain { 0.06 } else { 0.028 };
        uniforms.town_position = vista.town();
        uniforms.far_rock_colour = vista.rock_colour;
        uniforms.far_forest_colour = vista.ranges.forest_colour;
        uniforms.far_field_colour = vista.field_colour;
        uniforms.lake_colour = vista.lake_colour;
    }
}

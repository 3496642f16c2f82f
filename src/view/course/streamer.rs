//! Builds a course's meshes and shadow maps round the eye, ahead of need, and drops those that it leaves behind.

use super::curvature::DRAW_DISTANCE;
use super::height_field::HeightField;
use super::hill_tile::{self, HillTile, TileId};
use super::mesh::CourseMesh;
use super::{shadows, track_mesh};
use crate::gpu::Gpu;
use crate::math::{fixed, vector};
use crate::scene::StreamingContext;
use crate::snow::ShadowMap;
use glam::{DVec3, Vec2, Vec3Swizzles};
use macroquad::miniquad::TextureId;
use std::collections::BTreeMap;

/// A thing is built this many metres before it is needed, and kept for twice as many after.
const PREFETCH: f32 = 40.0;
/// What lies further behind the eye than this many metres can neither show nor cast a shadow that does.
const NEEDED_BEHIND: f32 = 2.0 * hill_tile::SIZE;

#[derive(Default)]
pub(super) struct CourseStreamer {
    /// The track's meshes, by how many segments past the start line they begin.
    pub segments: BTreeMap<i32, CourseMesh>,
    pub tiles: BTreeMap<TileId, HillTile>,
    /// Textures are used again rather than freed, so memory stays level.
    spare_textures: Vec<TextureId>,
    /// Where the eye was in the last frame.
    last_eye: Option<DVec3>,
}

impl CourseStreamer {
    pub fn clear(&mut self) {
        self.unload(|_| true);
        self.last_eye = None;
    }

    pub fn hill_meshes(&self) -> impl Iterator<Item = &CourseMesh> {
        self.tiles.values().map(|tile| &tile.mesh)
    }

    /// Returns whether the eye has jumped to another place, so that much had to be built at once.
    pub fn stream(&mut self, gpu: &mut Gpu, land: &HeightField, context: &StreamingContext) -> bool {
        let camera = context.camera;
        let jumped = self.last_eye.is_none_or(|eye| eye.distance(camera.eye) > f64::from(PREFETCH));
        self.last_eye = Some(camera.eye);
        self.unload(|mesh| mesh.distance(camera) > DRAW_DISTANCE + 2.0 * PREFETCH);
        self.build_meshes(land, context);
        self.bake_shadows(gpu, land, context);
        self.drop_far_shadows(context);
        jumped
    }

    fn unload(&mut self, unwanted: impl Fn(&CourseMesh) -> bool) {
        let segments = self.segments.extract_if(.., |_, mesh| unwanted(mesh)).map(|(_, mesh)| mesh);
        let hills = self.tiles.extract_if(.., |_, tile| unwanted(&tile.mesh)).map(|(_, tile)| tile.mesh);
        self.spare_textures.extend(segments.chain(hills).filter_map(|mesh| mesh.shadow_map));
    }

    /// Builds at once the meshes that may show or cast a shadow that does, and the rest as the budget allows.
    fn build_meshes(&mut self, land: &HeightField, context: &StreamingContext) {
        let eye = context.camera.eye.xz().as_vec2();
        let forward = context.camera.forward.xz().normalize_or_zero();
        let wanted = |nearest_point: Vec2| {
            let distance = nearest_point.distance(eye);
            let needed = distance < DRAW_DISTANCE && (nearest_point - eye).dot(forward) > -NEEDED_BEHIND;
            needed || (distance < DRAW_DISTANCE + PREFETCH && context.in_budget())
        };
        for id in TileId::overlapping(eye - DRAW_DISTANCE - PREFETCH, eye + DRAW_DISTANCE + PREFETCH) {
            if !self.tiles.contains_key(&id) && wanted(eye.clamp(id.corner(), id.corner() + hill_tile::SIZE)) {
                self.tiles.insert(id, HillTile::new(land, id));
            }
        }
        for index in track_mesh::indices(land) {
            let middle = || land.course.station(fixed(((index as f32 + 0.5) * track_mesh::LENGTH).into())).centre;
            if !self.segments.contains_key(&index) && wanted(vector(middle()).xz()) {
                self.segments.insert(index, track_mesh::build(land, index));
            }
        }
    }

    /// Gives shadows to the near meshes: at once to those in the picture, and to the rest as the budget allows.
    fn bake_shadows(&mut self, gpu: &mut Gpu, land: &HeightField, context: &StreamingContext) {
        let sun = context.daylight.sun;
        let mut give = |mesh: &mut CourseMesh, map: ShadowMap| {
            mesh.set_shadows(map.upload(gpu, self.spare_textures.pop()), &map);
        };
        for (&index, mesh) in &mut self.segments {
            if wants_shadows(mesh, context) {
                let map = shadows::bake_for_track(land, mesh, index, &self.tiles, sun);
                give(mesh, map);
            }
        }
        // A tile is shaded by its neighbours' pines, so none can be changed until all have been read.
        let unshaded = self.tiles.iter().filter(|(_, tile)| wants_shadows(&tile.mesh, context));
        let baked: Vec<_> =
            unshaded.map(|(&id, tile)| (id, shadows::bake_for_hill(&tile.mesh, &self.tiles, sun))).collect();
        for (id, map) in baked {
            if let Some(tile) = self.tiles.get_mut(&id) {
                give(&mut tile.mesh, map);
            }
        }
    }

    fn drop_far_shadows(&mut self, context: &StreamingContext) {
        let kept_within = context.quality.detail().course_shadow_distance + 2.0 * PREFETCH;
        for mesh in self.segments.values_mut().chain(self.tiles.values_mut().map(|tile| &mut tile.mesh)) {
            if mesh.distance(context.camera) > kept_within
                && let Some(texture) = mesh.shadow_map.take()
            {
                self.spare_textures.push(texture);
            }
        }
    }
}

fn wants_shadows(mesh: &CourseMesh, context: &StreamingContext) -> bool {
    if mesh.shadow_map.is_some() {
        return false;
    }
    let shadow_distance = context.quality.detail().course_shadow_distance;
    let distance = mesh.distance(context.camera);
    let needed = distance < shadow_distance && mesh.in_picture(context.camera, 0.0);
    needed || (distance < shadow_distance + PREFETCH && context.in_budget())
}

//! Which of a course's meshes and shadow maps are needed round the eye, and when.

use super::height_field::HeightField;
use super::hill_tile::{self, HillTile, TileId};
use super::horizon_drop::DRAW_DISTANCE;
use super::mesh::CourseMesh;
use super::{shadows, track_mesh};
use crate::gpu::Gpu;
use crate::math::{fixed, vector};
use crate::scene::StreamingContext;
use crate::snow::{Need, ShadowTexture, SnowTile, TileStreamer};
use glam::{DVec3, Vec2, Vec3Swizzles};
use powderline_sim::Fx;

/// A thing is built this many metres before it is needed, and kept for twice as many after.
const PREFETCH: f32 = 40.0;
/// What lies further behind the eye than this many metres can neither show nor cast a shadow that does.
const NEEDED_BEHIND: f32 = 2.0 * hill_tile::SIZE;
/// After an edit, no more outdated meshes are replaced in a frame once this many seconds have been spent.
const RENEWAL_BUDGET: f64 = 0.008;
/// They are replaced twice. The first time, a mesh may be shaded by pines that are about to go.
const RENEWALS: u8 = 2;

#[derive(Default)]
pub(super) struct CourseStreamer {
    /// The track's meshes, by how many segments past the start line they begin.
    pub segments: TileStreamer<i32, CourseMesh>,
    pub hills: TileStreamer<TileId, HillTile>,
    /// Where the eye was in the last frame.
    last_eye: Option<DVec3>,
    /// How many more times the meshes are to be replaced, counting the time that is under way.
    renewals_left: u8,
}

impl CourseStreamer {
    pub fn clear(&mut self) {
        self.unload(&|_| true);
        self.last_eye = None;
        self.renewals_left = 0;
    }

    /// Drops the segments that an edit has moved, so that the very next frame shows it. All else has changed little,
    /// and stays until its turn comes.
    pub fn follow_edit(&mut self, before: &HeightField, land: &HeightField) {
        const METRES_BETWEEN_SAMPLES: usize = 4;
        self.segments.unload(|index, _| {
            let span = track_mesh::span(index);
            let samples = (span.start as i32..=span.end as i32).step_by(METRES_BETWEEN_SAMPLES);
            span.end > before.track_span.end.min(land.track_span.end)
                || samples.map(Fx::int).any(|progress| before.course.station(progress) != land.course.station(progress))
        });
        self.renewals_left = RENEWALS;
        self.outdate();
    }

    pub fn hill_meshes(&self) -> impl Iterator<Item = &CourseMesh> {
        self.hills.tiles.values().map(|tile| &tile.mesh)
    }

    /// Returns whether the eye has jumped to another place, so that much had to be built at once.
    pub fn stream(&mut self, gpu: &mut Gpu, land: &HeightField, context: &StreamingContext) -> bool {
        let camera = context.camera;
        let jumped = self.last_eye.is_none_or(|eye| eye.distance(camera.eye) > f64::from(PREFETCH));
        self.last_eye = Some(camera.eye);
        self.unload(&|mesh| mesh.distance(camera) > DRAW_DISTANCE + 2.0 * PREFETCH);
        self.build_meshes(land, context);
        self.bake_shadows(gpu, land, context);
        while self.renewals_left > 0 && context.seconds_spent() < RENEWAL_BUDGET {
            self.drop_nearest_outdated(context);
            self.build_meshes(land, context);
            self.bake_shadows(gpu, land, context);
        }
        self.drop_far_shadows(context);
        jumped
    }

    /// The last renewal is only of what has shadows.
    fn outdate(&mut self) {
        let hills = self.hills.tiles.values_mut().map(|tile| &mut tile.mesh);
        for mesh in hills.chain(self.segments.tiles.values_mut()) {
            mesh.is_outdated = self.renewals_left == RENEWALS || mesh.shadow_map.is_some();
        }
    }

    /// What is in the picture goes first.
    fn drop_nearest_outdated(&mut self, context: &StreamingContext) {
        let rank = |mesh: &CourseMesh| match mesh.is_outdated {
            true if mesh.in_picture(context.camera, 0.0) => mesh.distance(context.camera),
            true => mesh.distance(context.camera) + DRAW_DISTANCE,
            false => f32::MAX,
        };
        let first = self.hill_meshes().chain(self.segments.tiles.values()).map(rank).fold(f32::MAX, f32::min);
        if first < f32::MAX {
            self.unload(&|mesh| rank(mesh) == first);
        } else {
            self.renewals_left -= 1;
            self.outdate();
        }
    }

    fn unload(&mut self, unwanted: &dyn Fn(&CourseMesh) -> bool) {
        self.segments.unload(|_, mesh| unwanted(mesh));
        self.hills.unload(|_, tile| unwanted(&tile.mesh));
    }

    /// Builds at once the meshes that may show or cast a shadow that does, and the rest as the budget allows.
    fn build_meshes(&mut self, land: &HeightField, context: &StreamingContext) {
        let eye = context.camera.eye.xz().as_vec2();
        let forward = context.camera.forward.xz().normalize_or_zero();
        let need = |nearest_point: Vec2| {
            let distance = nearest_point.distance(eye);
            let now = distance < DRAW_DISTANCE && (nearest_point - eye).dot(forward) > -NEEDED_BEHIND;
            Need::of(now, distance < DRAW_DISTANCE + PREFETCH)
        };
        let hills = TileId::overlapping(eye - DRAW_DISTANCE - PREFETCH, eye + DRAW_DISTANCE + PREFETCH);
        let hill_need = |id: TileId| need(eye.clamp(id.corner(), id.corner() + hill_tile::SIZE));
        self.hills.load(context, hills, hill_need, |id, _| Some(HillTile::new(land, id)));

        let middle = |index: i32| land.course.station(fixed(((index as f32 + 0.5) * track_mesh::LENGTH).into())).centre;
        let segment_need = |index: i32| need(vector(middle(index)).xz());
        let segments = track_mesh::indices(land);
        self.segments.load(context, segments, segment_need, |index, _| Some(track_mesh::build(land, index)));
    }

    /// Gives shadows to the near meshes: at once to those in the picture, and to the rest as the budget allows.
    fn bake_shadows(&mut self, gpu: &mut Gpu, land: &HeightField, context: &StreamingContext) {
        let sun = context.daylight.sun;
        let hills = &self.hills.tiles;
        for (&index, mesh) in &mut self.segments.tiles {
            if wants_shadows(mesh, context) {
                let map = shadows::bake_for_track(land, mesh, index, hills, sun);
                mesh.set_shadows(self.segments.textures.upload(gpu, &map, context.quality), &map);
            }
        }
        // A tile is shaded by its neighbours' pines, so none can be changed until all have been read.
        let unshaded = hills.iter().filter(|(_, tile)| wants_shadows(&tile.mesh, context));
        let baked: Vec<_> = unshaded.map(|(&id, tile)| (id, shadows::bake_for_hill(&tile.mesh, hills, sun))).collect();
        for (id, map) in baked {
            if let Some(tile) = self.hills.tiles.get_mut(&id) {
                tile.mesh.set_shadows(self.hills.textures.upload(gpu, &map, context.quality), &map);
            }
        }
    }

    fn drop_far_shadows(&mut self, context: &StreamingContext) {
        let kept_within = context.quality.detail().course_shadow_distance + 2.0 * PREFETCH;
        let is_far = |mesh: &CourseMesh| mesh.distance(context.camera) > kept_within;
        for mesh in self.segments.tiles.values_mut().filter(|mesh| is_far(mesh)) {
            self.segments.textures.release(mesh.shadow_map.take());
        }
        for tile in self.hills.tiles.values_mut().filter(|tile| is_far(&tile.mesh)) {
            self.hills.textures.release(tile.mesh.shadow_map.take());
        }
    }
}

impl SnowTile for CourseMesh {
    fn shadow_map(&self) -> Option<ShadowTexture> {
        self.shadow_map
    }
}

impl SnowTile for HillTile {
    fn shadow_map(&self) -> Option<ShadowTexture> {
        self.mesh.shadow_map
    }
}

fn wants_shadows(mesh: &CourseMesh, context: &StreamingContext) -> bool {
    if mesh.shadow_map.is_some() {
        return false;
    }
    let shadow_distance = context.quality.detail().course_shadow_distance;
    let distance = mesh.distance(context.camera);
    let now = distance < shadow_distance && mesh.in_picture(context.camera, 0.0);
    Need::of(now, distance < shadow_distance + PREFETCH).is_due(context)
}

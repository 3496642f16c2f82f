//! A fenced course as a landscape: segments of track, laid over tiles of wooded hillside.
//!
//! Both are built round the eye as it moves, so the cost does not depend on the course's length. A course turns
//! all the way round, so the tiles reach equally far in every direction.

mod cross_section;
mod crowd;
mod dye;
mod fence;
mod height_field;
mod hill_tile;
mod horizon_drop;
mod mesh;
mod mesh_batch;
mod pickups;
mod pieces;
mod rocks;
mod shadows;
mod streamer;
mod track_mesh;
mod warnings;
mod woods;

use crate::camera::{Camera, OcclusionCuller};
use crate::gpu::Gpu;
use crate::math::{fixed, map_position, precise, real, ticks_to_seconds, vector, world_position};
use crate::scene::{DrawList, HorizonDrop, Landscape, StreamingContext, Visibility};
use crate::snow::SnowShader;
use crate::{Quality, RaceView};
use crowd::CrowdMood;
use glam::{DVec3, Vec3};
use height_field::HeightField;
use mesh_batch::MeshBatch;
use powderline_sim::{Course, Fx, Ground, Seed};
use streamer::CourseStreamer;

/// The most that anything stands above a mesh or out from it, in metres.
const TALLEST_PROP: f32 = 15.0;
/// The same for what stands on the track's own mesh.
const TALLEST_TRACK_PROP: f32 = 4.0;
/// The fence and what lies on the lane are drawn within this many metres. Beyond, they have sunk behind the skyline.
const TRACK_PROP_DISTANCE: f32 = horizon_drop::LEVEL_DISTANCE + 60.0;
/// The same for the woods.
const WOODS_DISTANCE: f32 = horizon_drop::DRAW_DISTANCE - 90.0;
/// The scenery's clock wraps after this many seconds, so that an `f32` keeps its precision.
const CLOCK_WRAP: f64 = 3600.0;

pub(crate) struct CourseLandscape {
    land: HeightField,
    streamer: CourseStreamer,
    shader: SnowShader,
    track_batch: MeshBatch,
    hill_batch: MeshBatch,
}

impl CourseLandscape {
    /// `seed` shapes the hills and the woods.
    pub fn new(gpu: &mut Gpu, course: Course, seed: Seed) -> Self {
        Self {
            land: HeightField::new(course, seed),
            streamer: CourseStreamer::default(),
            shader: SnowShader::for_course(),
            track_batch: MeshBatch::new(gpu),
            hill_batch: MeshBatch::new(gpu),
        }
    }

    /// Turns to another course. If it is the one last shown, what has been built is kept.
    pub fn show(&mut self, course: Course, seed: Seed, is_edit: bool) {
        let before = std::mem::replace(&mut self.land, HeightField::new(course, seed));
        let is_same_course = before.course.design() == self.land.course.design();
        if seed != before.seed || !(is_same_course || is_edit) {
            self.streamer.clear();
        } else if !is_same_course {
            self.streamer.follow_edit(&before, &self.land);
        }
    }
}

impl Landscape for CourseLandscape {
    fn ground(&self) -> &dyn Ground {
        &self.land.course
    }

    fn forget_shadows(&mut self) {
        self.streamer.clear();
    }

    fn stream(&mut self, gpu: &mut Gpu, context: &StreamingContext) -> bool {
        self.streamer.stream(gpu, &self.land, context)
    }

    /// The track turns its face to the sun and away again. The light follows most of that, as an eye would.
    fn slope_normal(&self, position: DVec3) -> Vec3 {
        // In metres along the track.
        const CHORD_ENDS: [f64; 2] = [-25.0, 55.0];
        const CHORD_LENGTH: f32 = (CHORD_ENDS[1] - CHORD_ENDS[0]) as f32;
        const BANK_SAMPLES: [f64; 4] = [-10.0, 10.0, 30.0, 50.0];
        const SHARE_OF_GRADE: f32 = 0.97;
        const SHARE_OF_BANK: f32 = 0.6;

        let course = &self.land.course;
        let progress = precise(course.track(map_position(position)).progress);
        let station = |ahead: f64| course.station(fixed(progress + ahead));
        let [from, to] = CHORD_ENDS.map(|ahead| world_position(station(ahead).centre));
        let chord = (to - from).as_vec3();
        let grade_lean = chord.with_y(0.0) * (-SHARE_OF_GRADE * chord.y / CHORD_LENGTH.powi(2));

        let banks =
            BANK_SAMPLES.map(station).map(|at| vector(at.direction.right().at_height(Fx::ZERO)) * real(at.bank));
        let bank_lean = banks.into_iter().sum::<Vec3>() / BANK_SAMPLES.len() as f32;
        (Vec3::Y + grade_lean + bank_lean * SHARE_OF_BANK).normalize()
    }

    fn add_occluders(&self, occlusion: &mut OcclusionCuller, camera: &Camera, quality: Quality) {
        for mesh in self.streamer.segments.tiles.values().chain(self.streamer.hill_meshes()) {
            mesh.add_occluders(occlusion, camera, quality);
        }
    }

    fn queue_props(&self, list: &mut DrawList, view: &RaceView, rider: DVec3) {
        let camera = list.camera;
        let race = view.race();
        let seconds = (ticks_to_seconds(view.scenery_clock()) % CLOCK_WRAP) as f32;
        let mood = CrowdMood::new(view, seconds);
        for (&index, mesh) in &self.streamer.segments.tiles {
            if !mesh.in_picture(camera, TALLEST_TRACK_PROP) {
                continue;
            }
            let span = track_mesh::span(index);
            let distance = mesh.distance(camera);
            if distance < TRACK_PROP_DISTANCE {
                fence::queue(list, &self.land, &span);
                warnings::queue(list, &self.land.course, &span, race.rules().crowd);
                rocks::queue(list, &self.land.course, &span);
                pickups::queue_coins(list, &self.land.course, &span, &race.runs()[view.focus], seconds);
            }
            if distance < list.quality.detail().crowd_distance {
                crowd::queue(list, &self.land.course, &span, &mood);
            }
        }
        pieces::queue(list, &self.land.course, rider);
        for thrown in race.crates() {
            pickups::queue_crate(list, &self.land.course, thrown, view.clock());
        }
        for tile in self.streamer.hills.tiles.values() {
            if tile.mesh.distance(camera) < WOODS_DISTANCE && tile.mesh.in_picture(camera, TALLEST_PROP) {
                tile.woods.queue(list, camera.relative(tile.mesh.corner));
            }
        }
    }

    fn horizon_drop(&self) -> HorizonDrop {
        horizon_drop::DROP
    }

    fn has_woods_on_snow(&self) -> bool {
        false
    }

    fn draw_snow(&mut self, gpu: &mut Gpu, visibility: Visibility) {
        self.track_batch.draw(gpu, &mut self.shader, visibility, &mut self.streamer.segments.tiles.values());
    }

    fn draw_surroundings(&mut self, gpu: &mut Gpu, visibility: Visibility) {
        self.hill_batch.draw(gpu, &mut self.shader, visibility, &mut self.streamer.hill_meshes());
    }
}

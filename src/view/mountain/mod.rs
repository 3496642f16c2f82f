//! The open mountain as a landscape: 77 chunks of snow round the rider, a coarse skirt beyond them, and all that
//! stands on both.

mod brinks;
mod chunk_culling;
mod chunk_mesh;
mod chunk_renderer;
mod chunk_shadows;
mod chunk_streamer;
mod chunk_window;
mod fixtures;
mod lifts;
mod lod;
mod materials;
mod outcrops;
pub(crate) mod park;
mod people;
mod prop_streamer;
mod props;
mod road;
mod skirt;

use crate::camera::{Camera, OcclusionCuller};
use crate::gpu::Gpu;
use crate::math::{Ramp, map_position, real};
use crate::names::region_name;
use crate::palette::Scenery;
use crate::run_shape::way_at;
use crate::scene::{DrawList, HorizonDrop, Landscape, StreamingContext, Visibility};
use crate::{Quality, RaceView, markers};
use chunk_renderer::ChunkRenderer;
use chunk_streamer::ChunkStreamer;
use glam::{DVec3, Vec3};
use powderline_sim::mountain::{Character, GRADE, LandformKind, Region};
use powderline_sim::{ForkWay, Fx, Ground, Mountain, Seed};
use prop_streamer::PropStreamer;
use skirt::Skirt;

pub(crate) struct MountainLandscape {
    mountain: Mountain,
    /// `None` until a mountain is first shown.
    seed: Option<Seed>,
    chunks: ChunkStreamer,
    renderer: ChunkRenderer,
    skirt: Skirt,
    props: PropStreamer,
    waymarks: markers::Waymarks,
}

impl MountainLandscape {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self {
            mountain: Mountain::new(Seed(0)),
            seed: None,
            chunks: ChunkStreamer::default(),
            renderer: ChunkRenderer::new(gpu),
            skirt: Skirt::new(gpu),
            props: PropStreamer::default(),
            waymarks: markers::Waymarks::default(),
        }
    }

    /// Turns to the mountain of a seed. If it is the one last shown, what has been built is kept.
    pub fn show(&mut self, mountain: Mountain, seed: Seed) {
        let character = mountain.terrain().character();
        let is_other_kind = self.mountain.terrain().is_park() != mountain.terrain().is_park();
        if self.seed != Some(seed) || self.character() != character || is_other_kind {
            self.renderer.rock_colour = Scenery::of(character).rock;
            self.seed = Some(seed);
            self.mountain = mountain;
            self.chunks.clear();
            self.skirt.clear();
            self.props.clear();
            self.waymarks.clear();
        }
    }

    /// The name of the place at a depth, or on the open slope that of the region.
    pub fn name_at(&self, depth: Fx) -> Option<&'static str> {
        let terrain = self.mountain.terrain();
        match terrain.character() {
            Some(_) => terrain.place_at(depth).map(|place| place.kind.title()),
            None => Some(region_name(Region::at(terrain, depth).kind)),
        }
    }
}

impl Landscape for MountainLandscape {
    fn ground(&self) -> &dyn Ground {
        &self.mountain
    }

    fn character(&self) -> Option<Character> {
        self.mountain.terrain().character()
    }

    fn shelter(&self, position: DVec3) -> f32 {
        const BY_METRES_INSIDE: Ramp = Ramp { zero_at: -6.0, one_at: 6.0 };
        let at = map_position(position);
        let reach = Fx::int(-BY_METRES_INSIDE.zero_at as i32);
        let landforms = self.mountain.terrain().landforms(at.z - reach, at.z + reach);
        let Some(cave) = landforms.iter().find(|landform| landform.kind == LandformKind::Cave) else { return 0.0 };
        if way_at(&self.mountain, self.mountain.track(at)) == ForkWay::Safe {
            return 0.0;
        }
        BY_METRES_INSIDE.at(real((at.z - cave.along.from).min(cave.along.to - at.z)))
    }

    fn forget_shadows(&mut self) {
        self.chunks.clear();
    }

    /// The skirt moves with the window of chunks, and the props follow as the budget allows.
    fn stream(&mut self, gpu: &mut Gpu, context: &StreamingContext) -> bool {
        let loading = self.chunks.stream(gpu, &self.mountain, context);
        if let Some(centre) = self.chunks.centre() {
            self.skirt.fit(gpu, self.mountain.terrain(), centre);
            let reach = context.quality.detail().prop_reach;
            self.props.stream(&self.mountain, centre, reach, || loading || context.in_budget());
        }
        if self.mountain.terrain().character().is_some() {
            self.waymarks.stream(&self.mountain, context.camera.eye.z);
        }
        loading
    }

    fn slope_normal(&self, _: DVec3) -> Vec3 {
        Vec3::new(0.0, 1.0, real(GRADE)).normalize()
    }

    fn add_occluders(&self, occlusion: &mut OcclusionCuller, camera: &Camera, quality: Quality) {
        for chunk in self.chunks.visible(camera) {
            chunk.mesh.blocks.add_occluders(occlusion, camera, chunk.corner);
        }
        self.skirt.add_occluders(occlusion, camera, quality);
    }

    fn queue_props(&self, list: &mut DrawList, view: &RaceView, rider: DVec3) {
        match self.mountain.terrain().character() {
            Some(_) => self.waymarks.queue(list, view.clock()),
            None => markers::queue_edge_poles(list, view.clock()),
        }
        for chunk in self.props.chunks() {
            chunk.queue(list, &self.mountain, rider, view.clock());
        }
        lifts::queue(list, self.mountain.terrain(), view.clock());
    }

    fn horizon_drop(&self) -> HorizonDrop {
        skirt::HORIZON_DROP
    }

    fn draw_snow(&mut self, gpu: &mut Gpu, visibility: Visibility) {
        self.renderer.draw(gpu, visibility, &self.chunks.visible(visibility.camera));
    }

    fn draw_surroundings(&mut self, gpu: &mut Gpu, visibility: Visibility) {
        self.skirt.draw(gpu, visibility);
    }
}

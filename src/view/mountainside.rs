//! The open mountain as a landscape.

use super::camera::Camera;
use super::gpu::Gpu;
use super::horizon::Horizon;
use super::landscape::{Landscape, Outlook, Sight};
use super::math::{map, precise, real};
use super::props::Props;
use super::scene::Frame;
use super::solids::Solids;
use super::terrain::{BUDGET, Skirt, Terrain};
use super::{Quality, RaceView, course, finish, lift};
use glam::{DVec3, Vec3};
use powderline_sim::mountain::{ChunkId, GRADE};
use powderline_sim::{Ground, Mountain, Seed};

pub(super) struct Mountainside {
    pub mountain: Mountain,
    seed: Option<Seed>,
    props: Props,
    terrain: Terrain,
    skirt: Skirt,
}

impl Mountainside {
    pub fn new(gpu: &mut Gpu) -> Self {
        let (props, terrain, skirt) = (Props::default(), Terrain::new(gpu), Skirt::new(gpu));
        Self { mountain: Mountain::new(Seed(0)), seed: None, props, terrain, skirt }
    }

    pub fn enter(&mut self, mountain: Mountain, seed: Seed) {
        if self.seed.replace(seed) != Some(seed) {
            self.mountain = mountain;
            self.terrain.clear();
            self.skirt.clear();
            self.props.clear();
        }
    }
}

impl Landscape for Mountainside {
    fn ground(&self) -> &dyn Ground {
        &self.mountain
    }

    fn level(&self, _: DVec3) -> Vec3 {
        Vec3::new(0.0, 1.0, real(GRADE)).normalize()
    }

    fn trace(&self, horizon: &mut Horizon, camera: &Camera, quality: Quality) {
        self.terrain.trace(horizon, camera);
        self.skirt.trace(horizon, camera, quality);
    }

    /// The skirt moves with the window of chunks, and the things standing follow as the budget allows.
    fn stream(&mut self, gpu: &mut Gpu, &Outlook { camera, daylight, rider, quality, clock }: &Outlook) -> bool {
        let began = clock();
        self.terrain.set_quality(gpu, quality);
        let loading = self.terrain.stream(gpu, &self.mountain, daylight, camera, ChunkId::at(map(rider)), clock);
        if let Some(centre) = self.terrain.centre() {
            self.skirt.fit(gpu, self.mountain.terrain(), centre);
            self.props.stream(&self.mountain, centre, quality.forest(), || loading || clock() - began < BUDGET);
        }
        loading
    }

    fn put(&self, frame: &mut Frame, stage: &RaceView, rider: DVec3) {
        course::put_poles(frame, stage.clock());
        finish::put_onlookers(frame, precise(stage.race().length()), stage.clock());
        self.props.put(frame, &self.mountain, rider, stage.clock());
        lift::put(frame, &self.mountain, stage.clock());
    }

    fn draw_snow(&mut self, gpu: &mut Gpu, sight: Sight) {
        self.terrain.draw(gpu, sight.camera, sight.quality);
    }

    fn draw_distance(&mut self, gpu: &mut Gpu, solids: &Solids, sight: Sight) {
        self.skirt.draw(gpu, solids, sight);
    }
}

//! The ground as it is drawn. This is the one place that knows a mountain from a course.

use super::camera::Camera;
use super::gpu::Gpu;
use super::horizon::Horizon;
use super::lane::Lane;
use super::mountainside::Mountainside;
use super::palette::Daylight;
use super::scene::Frame;
use super::solids::Solids;
use super::{Quality, RaceView};
use glam::{DVec3, Vec3};
use powderline_sim::mountain::{Region, RegionKind};
use powderline_sim::{BuiltGround, Fx, Ground, GroundSpec, Seed};

/// The snow, and all that belongs to it rather than to the race.
pub(super) trait Landscape {
    /// The view's own copy: collision never depends on what has been drawn.
    fn ground(&self) -> &dyn Ground;

    /// The normal of the mean slope round a place. Snow that lies so is evenly lit.
    fn level(&self, at: DVec3) -> Vec3;

    /// How the distance falls away, as `BEND` in `light.glsl`.
    fn bend(&self) -> f32 {
        0.0
    }

    /// Adds the drawn snow to the horizon.
    fn trace(&self, horizon: &mut Horizon, camera: &Camera, quality: Quality);

    /// Builds a little of what will soon be needed. After a jump to another place it builds all that is
    /// needed at once, and returns true.
    fn stream(&mut self, gpu: &mut Gpu, outlook: &Outlook) -> bool;

    /// Puts what stands on the snow into the frame. `rider` is the place that nothing may hide.
    fn put(&self, frame: &mut Frame, stage: &RaceView, rider: DVec3);

    /// Draws the snow that marks may lie on.
    fn draw_snow(&mut self, gpu: &mut Gpu, sight: Sight);

    /// Draws what lies between that and the backdrop.
    fn draw_distance(&mut self, gpu: &mut Gpu, solids: &Solids, sight: Sight);
}

/// What is in the picture, and how finely to draw it.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub camera: &'a Camera,
    pub horizon: &'a Horizon,
    pub quality: Quality,
}

/// What streaming goes by.
pub(super) struct Outlook<'a> {
    pub camera: &'a Camera,
    pub daylight: &'a Daylight,
    pub rider: DVec3,
    pub quality: Quality,
    /// Gives seconds, by which it keeps to its budget.
    pub clock: fn() -> f64,
}

/// Both kinds keep their buffers while the other is shown, so memory stays level.
pub(super) struct Landscapes {
    mountainside: Mountainside,
    /// Made when a course is first shown.
    lane: Option<Lane>,
    laned: bool,
}

impl Landscapes {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self { mountainside: Mountainside::new(gpu), lane: None, laned: false }
    }

    /// Turns to the ground of a venue. If it is the one last shown, what has been built is kept.
    pub fn enter(&mut self, gpu: &mut Gpu, venue: &GroundSpec, seed: Seed) {
        let (place, scenery) = (venue.build(seed), scenery(venue, seed));
        self.laned = matches!(place, BuiltGround::Course(_));
        match (place, &mut self.lane) {
            (BuiltGround::Mountain(mountain), _) => self.mountainside.enter(mountain, seed),
            (BuiltGround::Course(course), Some(lane)) => lane.enter(course, scenery),
            (BuiltGround::Course(course), None) => self.lane = Some(Lane::new(gpu, course, scenery)),
        }
    }

    pub fn region(&self, depth: Fx) -> Option<RegionKind> {
        (!self.laned).then(|| Region::at(self.mountainside.mountain.terrain(), depth).kind)
    }

    pub fn shown(&mut self) -> &mut dyn Landscape {
        match &mut self.lane {
            Some(lane) if self.laned => lane,
            _ => &mut self.mountainside,
        }
    }
}

/// The seed of the light, the woods and the ranges.
pub(super) fn scenery(venue: &GroundSpec, seed: Seed) -> Seed {
    if let GroundSpec::Course(design) = venue { Seed(design.scenery.into()) } else { seed }
}

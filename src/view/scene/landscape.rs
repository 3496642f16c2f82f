//! What the scene asks of the ground that it draws, whichever kind that is.

use super::DrawList;
use crate::camera::{Camera, OcclusionCuller};
use crate::conditions::Daylight;
use crate::gpu::Gpu;
use crate::{Quality, RaceView};
use glam::{DVec3, Vec3, Vec3Swizzles};
use powderline_sim::Ground;
use powderline_sim::mountain::Character;

/// No more streaming is begun in a frame once this much has been spent on it, in seconds.
const STREAMING_BUDGET: f64 = 0.000_5;

/// The snow, and all that belongs to it rather than to the race. A frame calls the methods in the order given here.
pub(crate) trait Landscape {
    /// The view's own copy: collision never depends on what has been drawn.
    fn ground(&self) -> &dyn Ground;

    /// What kind of mountain it is, which chooses the skyline. Only the shaped mountain has a character.
    fn character(&self) -> Option<Character> {
        None
    }

    /// From 0 under the open sky to 1 well inside a cave.
    fn shelter(&self, _position: DVec3) -> f32 {
        0.0
    }

    /// Forgets all that has been baked, because the sun has moved.
    fn forget_shadows(&mut self);

    /// Builds a little of what will soon be needed. After a jump to another place it builds all that is
    /// needed at once, and returns true.
    fn stream(&mut self, gpu: &mut Gpu, context: &StreamingContext) -> bool;

    /// The normal of the mean slope round a position. Snow that lies so is evenly lit.
    fn slope_normal(&self, position: DVec3) -> Vec3;

    /// Adds the snow that will be drawn, which hides what lies behind it.
    fn add_occluders(&self, occlusion: &mut OcclusionCuller, camera: &Camera, quality: Quality);

    /// Queues what stands on the snow. Nothing may hide the `rider`.
    fn queue_props(&self, list: &mut DrawList, view: &RaceView, rider: DVec3);

    /// How the distance falls away.
    fn horizon_drop(&self) -> HorizonDrop;

    /// Whether trees stand in front of much of the snow that decals may lie on.
    fn has_woods_on_snow(&self) -> bool {
        true
    }

    /// Draws the snow that decals may lie on.
    fn draw_snow(&mut self, gpu: &mut Gpu, visibility: Visibility);

    /// Draws what lies between that and the backdrop.
    fn draw_surroundings(&mut self, gpu: &mut Gpu, visibility: Visibility);
}

/// The land curves away before it ends, which gives it a skyline against the backdrop. `curve_away` in `lighting.glsl`
/// does the same sum for what is drawn.
#[derive(Clone, Copy)]
pub(crate) struct HorizonDrop {
    /// The land is level out to this many metres from the eye.
    pub level_distance: f32,
    /// It falls by this times the square of the metres past that.
    pub curvature: f32,
}

impl HorizonDrop {
    /// How far a point has fallen with the land, in metres.
    #[inline(always)]
    pub fn fall(self, point: Vec3) -> f32 {
        self.curvature * (point.xz().length() - self.level_distance).max(0.0).powi(2)
    }

    /// Where a point is drawn.
    #[inline(always)]
    pub fn curve_away(self, point: Vec3) -> Vec3 {
        point - Vec3::Y * self.fall(point)
    }
}

/// What can be seen this frame, and how finely to draw it.
#[derive(Clone, Copy)]
pub(crate) struct Visibility<'a> {
    pub camera: &'a Camera,
    pub occlusion: &'a OcclusionCuller,
    pub quality: Quality,
}

/// What one frame's streaming goes by.
pub(crate) struct StreamingContext<'a> {
    pub camera: &'a Camera,
    pub daylight: &'a Daylight,
    pub rider: DVec3,
    pub quality: Quality,
    /// Gives the time in seconds.
    pub clock: fn() -> f64,
    /// When this frame's streaming began, by that clock.
    pub began: f64,
}

impl StreamingContext<'_> {
    pub fn seconds_spent(&self) -> f64 {
        (self.clock)() - self.began
    }

    /// Whether there is time to begin more work this frame.
    pub fn in_budget(&self) -> bool {
        self.seconds_spent() < STREAMING_BUDGET
    }
}

//! What every part of the scene queues its geometry into, with what it needs to know to do so.

use crate::Quality;
use crate::batches::{BannerBatch, Billboard, BlendedBatch, DistantPineBatch, DyeBatch, FigureBatch, ModelBatch, Pine};
use crate::camera::{Camera, OcclusionCuller};
use crate::conditions::Daylight;
use crate::math::{fixed, map_position, on_snow, precise, world_position};
use glam::{DVec3, Quat, Vec3};
use powderline_sim::Ground;

/// One frame's batches, and the view that they are filled for.
pub(crate) struct DrawList<'a> {
    pub ground: &'a dyn Ground,
    /// The normal of the mean slope round the followed rider.
    pub slope_normal: Vec3,
    pub camera: &'a Camera,
    pub occlusion: &'a OcclusionCuller,
    pub daylight: &'a Daylight,
    pub quality: Quality,
    pub models: &'a mut ModelBatch,
    pub figures: &'a mut FigureBatch,
    pub distant_pines: &'a mut DistantPineBatch,
    pub dye: &'a mut DyeBatch,
    pub blended: &'a mut BlendedBatch,
    pub banners: &'a mut BannerBatch,
}

impl DrawList<'_> {
    #[inline(always)]
    pub fn queue_billboard(&mut self, billboard: Billboard) {
        self.blended.queue_billboard(self.camera, billboard);
    }

    #[inline(always)]
    pub fn queue_distant_pine(&mut self, pine: Pine) {
        self.distant_pines.queue(self.camera, self.occlusion, pine);
    }

    /// The eye-relative point where the sun throws a position's shadow on the snow.
    pub fn shadow_of(&self, position: DVec3) -> Vec3 {
        // From high up a true shadow would be metres to the side. Drawn in, it shows where the rider will land. So
        // only a share counts of the height above this many metres.
        const TRUE_UP_TO: f32 = 1.7;
        const SHARE_ABOVE: f32 = 0.25;
        /// Keeps the shadows of a grazing sun to a sensible length.
        const LEAST_SUN_CLIMB: f32 = 0.2;

        let height = (position.y - on_snow(self.ground, position).y).max(0.0) as f32;
        let counted_height = height.min(TRUE_UP_TO) + (height - TRUE_UP_TO).max(0.0) * SHARE_ABOVE;
        let sun = self.daylight.sun;
        let sun_climb = (sun.dot(self.slope_normal) / self.slope_normal.y).max(LEAST_SUN_CLIMB);
        let shadow = position - (sun * (counted_height / sun_climb)).as_dvec3();
        self.camera.relative(on_snow(self.ground, shadow))
    }

    /// How far along the run the eye is.
    pub fn eye_progress(&self) -> f64 {
        precise(self.ground.track(map_position(self.camera.eye)).progress)
    }

    /// The eye-relative point of the snow that is `progress` along the run and `offset` to the right of its middle.
    pub fn track_point(&self, progress: f64, offset: f64) -> Vec3 {
        let point = self.ground.point(fixed(progress), fixed(offset));
        self.camera.relative(world_position(point.at_height(self.ground.patch(point).height)))
    }

    /// The rotation that lays `x` across the run, to the right.
    pub fn track_rotation(&self, progress: f64) -> Quat {
        /// Metres to each side between which the direction is measured.
        const REACH: f64 = 4.0;
        let right = self.track_point(progress, REACH) - self.track_point(progress, -REACH);
        Quat::from_rotation_y((-right.z).atan2(right.x))
    }

    /// How far the run reaches to either side of its middle: to the fence, or else as far as at the start.
    pub fn track_half_width(&self, progress: f64) -> f64 {
        precise(self.ground.lane(fixed(progress)).map_or(self.ground.half_width(), |lane| lane.fence))
    }
}

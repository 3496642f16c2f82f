//! The 3D world. Each frame it is animated, its landscape is streamed, and all that shows is queued and then drawn.

mod actors;
mod draw_list;
mod floodlights;
mod landscape;
mod landscape_cache;
pub(crate) mod light_uniforms;

pub(crate) use draw_list::DrawList;
pub(crate) use landscape::{HorizonDrop, Landscape, StreamingContext, Visibility};

use crate::backdrop::{Backdrop, BackdropKey};
use crate::batches::{BannerBatch, BlendedBatch, DistantPineBatch, DyeBatch, FigureBatch, ModelBatch};
use crate::camera::{Camera, FollowCamera, FollowSettings, Followed, Framing, OcclusionCuller, Subject};
use crate::conditions::{Conditions, Daylight};
use crate::gpu::{Gpu, MotionBlur, PostProcess};
use crate::markers::FinishArena;
use crate::math::{Ramp, map_position, real, ticks_to_seconds};
use crate::ui::Rect;
use crate::{Quality, RaceView};
use actors::Actors;
use floodlights::{Floodlights, PoolUniforms};
use glam::{DVec3, Vec2, Vec3};
use landscape_cache::LandscapeCache;
use powderline_sim::{MAX_RIDERS, Seed};

pub struct Scene {
    /// The id, the seed and the conditions of the race that is set up.
    showing: Option<(u64, Seed, Conditions)>,
    /// Whether the last frame was of the course editor.
    was_editing: bool,
    landscapes: LandscapeCache,
    daylight: Daylight,
    floodlights: Floodlights,
    actors: Actors,
    arena: FinishArena,
    follower: FollowCamera,
    occlusion: OcclusionCuller,
    backdrop: Backdrop,
    models: ModelBatch,
    figures: FigureBatch,
    distant_pines: DistantPineBatch,
    dye: DyeBatch,
    blended: BlendedBatch,
    banners: BannerBatch,
    post_process: PostProcess,
    clock: fn() -> f64,
}

/// How to draw a frame of the scene.
#[derive(Clone, Copy, Debug)]
pub struct SceneSettings {
    /// The screen, in pixels.
    pub screen: Vec2,
    pub quality: Quality,
    /// The share of the screen's resolution at which the world is drawn.
    pub scale: f32,
    pub framing: Framing,
    /// Reduced motion: no shake, no motion blur and no change in the field of view.
    pub calm: bool,
    /// What a menu leaves in view, from (0, 0) at the top left of the screen to (1, 1).
    pub uncovered: Rect,
}

/// Where a rider's head is, for the HUD's name tags.
pub(crate) struct HeadLocation {
    /// From (0, 0) at the top left of the picture to (1, 1); `None` behind the eye.
    pub on_screen: Option<Vec2>,
    /// The same for their board.
    pub board_on_screen: Option<Vec2>,
    /// Metres to the right of the eye, above it and ahead of it.
    pub from_camera: Vec3,
}

impl HeadLocation {
    pub fn new(camera: &Camera, board: DVec3) -> Self {
        /// Metres above the board.
        const HEIGHT: f64 = 1.9;
        let head = board + DVec3::Y * HEIGHT;
        let offset = camera.relative(head);
        let from_camera = Vec3::new(offset.dot(camera.right), offset.dot(camera.up), offset.dot(camera.forward));
        Self { on_screen: camera.project(head), board_on_screen: camera.project(board), from_camera }
    }
}

impl Scene {
    /// `clock` gives seconds, by which streaming keeps to its budget.
    pub fn new(gpu: &mut Gpu, clock: fn() -> f64) -> Self {
        Self {
            showing: None,
            was_editing: false,
            landscapes: LandscapeCache::new(gpu),
            daylight: Daylight::default(),
            floodlights: Floodlights::default(),
            actors: Actors::default(),
            arena: FinishArena::default(),
            follower: FollowCamera::default(),
            occlusion: OcclusionCuller::default(),
            backdrop: Backdrop::new(gpu),
            models: ModelBatch::new(gpu),
            figures: FigureBatch::new(gpu),
            distant_pines: DistantPineBatch::new(gpu),
            dye: DyeBatch::new(gpu),
            blended: BlendedBatch::new(gpu),
            banners: BannerBatch::default(),
            post_process: PostProcess::new(gpu),
            clock,
        }
    }

    /// Moves everything on by `seconds`, to the moment in `view`.
    pub fn animate(&mut self, gpu: &mut Gpu, view: &RaceView, settings: &SceneSettings, seconds: f32) {
        let race = Some((view.id, view.seed, view.conditions));
        let is_editing = matches!(settings.framing, Framing::Orbit(_));
        let is_edit = std::mem::replace(&mut self.was_editing, is_editing) && is_editing;
        if self.showing != race {
            self.showing = race;
            self.landscapes.show(gpu, view, is_edit);
            self.daylight = view.conditions.prevailing_light();
            self.floodlights = Floodlights::default();
            let character = self.landscapes.shown().character();
            self.backdrop.show(gpu, BackdropKey { seed: view.scenery_seed(), character, conditions: view.conditions });
            self.actors = Actors::default();
            self.arena = FinishArena::default();
            self.follower.cut();
        }

        let ground = self.landscapes.shown().ground();
        self.actors.animate(view, ground, settings, &mut self.follower, seconds);
        let aspect = settings.screen.x / settings.screen.y;
        let SceneSettings { framing, calm, uncovered, .. } = *settings;
        self.arena.animate(view, ground, framing, seconds);
        let following = FollowSettings { framing, aspect, calm, uncovered };
        let subject = self.arena.podium().unwrap_or(self.actors.riders[view.focus].subject);
        let followed = Followed::new(subject, view.race(), view.focus, ground);
        self.follower.follow(followed, ground, following, seconds);
        self.backdrop.refine(gpu, &self.follower.camera, settings.screen.y, settings.quality);
    }

    pub fn draw(&mut self, gpu: &mut Gpu, view: &RaceView, settings: &SceneSettings) {
        let subject = self.arena.podium().unwrap_or(self.actors.riders[view.focus].subject);
        let progress = self.landscapes.shown().ground().track(map_position(subject.position)).progress;
        let shelter = self.landscapes.shown().shelter(self.follower.camera.eye);
        self.daylight = Daylight { shelter, ..view.conditions.daylight_at(real(progress)) };
        self.backdrop.draft_missing(gpu, &self.follower.camera, settings.screen.y);
        self.stream(gpu, subject.position, settings.quality);
        let slope_normal = self.landscapes.shown().slope_normal(subject.position);
        let pools = self.queue(view, settings, subject.position, slope_normal);
        self.set_frame_uniforms(gpu, view, settings.quality, slope_normal, pools);

        let mean_snow = self.daylight.shade.lerp(self.daylight.sunlit, 0.5);
        self.post_process.begin(gpu, settings.screen, settings.scale, settings.quality, mean_snow);
        if self.was_editing {
            PostProcess::clear(gpu, settings.quality, mean_snow);
        }
        self.draw_world(gpu, settings.quality);
        let blur = self.motion_blur(subject, settings);
        self.post_process.finish(gpu, blur);
    }

    pub(crate) fn hide_banners(&mut self) {
        self.banners.hidden = true;
    }

    /// Where a rider's head is. Ghosts are numbered on from [`MAX_RIDERS`].
    pub(crate) fn locate_head(&self, seat: usize) -> HeadLocation {
        let rider = self.actors.riders.get(seat).unwrap_or_else(|| &self.actors.ghosts[seat - MAX_RIDERS]);
        HeadLocation::new(&self.follower.camera, rider.board)
    }

    /// The name of the place or the region that the followed rider is in, if there is one.
    pub(crate) fn locale(&self, view: &RaceView) -> Option<&'static str> {
        self.landscapes.name_at(view.race().riders()[view.focus].position.z)
    }

    fn stream(&mut self, gpu: &mut Gpu, rider: DVec3, quality: Quality) {
        let context = StreamingContext {
            camera: &self.follower.camera,
            daylight: &self.daylight,
            rider,
            quality,
            clock: self.clock,
            began: (self.clock)(),
        };
        let loading = self.landscapes.shown().stream(gpu, &context);
        gpu.stats.streaming_ms = if loading { 0.0 } else { (context.seconds_spent() * 1000.0) as f32 };
    }

    /// Fills the batches with all that may show, and gives the pools of floodlight.
    fn queue(&mut self, view: &RaceView, settings: &SceneSettings, rider: DVec3, slope_normal: Vec3) -> PoolUniforms {
        let camera = &self.follower.camera;
        let quality = settings.quality;
        let landscape = self.landscapes.shown();
        self.occlusion.rebuild(camera, slope_normal, |occlusion| landscape.add_occluders(occlusion, camera, quality));
        self.models.begin(camera, quality);
        let mut list = DrawList {
            ground: landscape.ground(),
            slope_normal,
            camera,
            occlusion: &self.occlusion,
            daylight: &self.daylight,
            quality,
            models: &mut self.models,
            figures: &mut self.figures,
            distant_pines: &mut self.distant_pines,
            dye: &mut self.dye,
            blended: &mut self.blended,
            banners: &mut self.banners,
        };
        self.actors.queue(&mut list, view, settings);
        self.arena.queue(&mut list, view);
        landscape.queue_props(&mut list, view, rider);
        self.floodlights.queue(&mut list)
    }

    fn set_frame_uniforms(
        &mut self,
        gpu: &mut Gpu,
        view: &RaceView,
        quality: Quality,
        slope_normal: Vec3,
        pools: PoolUniforms,
    ) {
        let camera = &self.follower.camera;
        light_uniforms::set(gpu, &self.daylight, slope_normal, camera, ticks_to_seconds(view.scenery_clock()));
        let uniforms = &mut gpu.uniforms;
        uniforms.view_projection = camera.view_projection;
        [uniforms.pools_a, uniforms.pools_b] = pools;
        uniforms.exposure = PostProcess::exposure(quality);
        let drop = self.landscapes.shown().horizon_drop();
        uniforms.horizon_drop = Vec2::new(drop.level_distance, drop.curvature);
    }

    fn draw_world(&mut self, gpu: &mut Gpu, quality: Quality) {
        let visibility = Visibility { camera: &self.follower.camera, occlusion: &self.occlusion, quality };
        let landscape = self.landscapes.shown();
        self.models.cull(&self.occlusion);
        // Snow that pines hide need not be shaded. All else is drawn over the decals on it.
        if landscape.has_woods_on_snow() {
            self.models.draw_before_snow(gpu);
            self.distant_pines.draw(gpu);
        }
        landscape.draw_snow(gpu, visibility);
        self.dye.draw(gpu, &self.occlusion);
        self.blended.draw_decals(gpu);
        self.blended.draw_where_hidden(gpu);
        self.figures.draw(gpu);
        self.banners.draw(gpu);
        self.models.draw(gpu);
        self.distant_pines.draw(gpu);
        landscape.draw_surroundings(gpu, visibility);
        self.backdrop.draw(gpu, visibility);
        self.blended.draw_billboards(gpu);
    }

    /// The blur streams from the point that the rider is heading for.
    fn motion_blur(&self, subject: Subject, settings: &SceneSettings) -> MotionBlur {
        const SECONDS_AHEAD: f32 = 9.0;
        const BY_SENSE_OF_SPEED: Ramp = Ramp { zero_at: 0.6, one_at: 1.0 };
        const LONGEST_STEP: f32 = 0.003;

        let far_ahead = subject.position + (subject.velocity * SECONDS_AHEAD).as_dvec3();
        let on_screen = self.follower.camera.project(far_ahead).unwrap_or(Vec2::splat(0.5));
        let blurred = settings.framing == Framing::Chase && !settings.calm;
        let step = if blurred { BY_SENSE_OF_SPEED.at(self.follower.sense_of_speed) * LONGEST_STEP } else { 0.0 };
        MotionBlur { centre: Vec2::new(on_screen.x, 1.0 - on_screen.y), step }
    }
}

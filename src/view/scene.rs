//! The world, drawn once a frame.

use super::backdrop::Backdrop;
use super::camera::{Camera, Framing};
use super::effects::Effects;
use super::forest::Forest;
use super::gpu::Gpu;
use super::horizon::Horizon;
use super::landscape::{Landscapes, Outlook, Sight};
use super::lens::Lens;
use super::math::{on_snow, precise, smoothstep};
use super::palette::{Daylight, TimeOfDay};
use super::prints::Prints;
use super::rider::Puppet;
use super::soft::Soft;
use super::solids::Solids;
use super::{Quality, RaceView, avalanche, course};
use glam::{DVec3, Vec2, Vec3};
use powderline_sim::mountain::RegionKind;
use powderline_sim::{EventKind, Ground, MAX_RIDERS, Race, Seed};

/// How to draw a frame.
#[derive(Clone, Copy, Debug)]
pub struct SceneSettings {
    /// The screen, in pixels.
    pub screen: Vec2,
    pub quality: Quality,
    /// The share of the screen's resolution at which the world is drawn.
    pub scale: f32,
    pub framing: Framing,
    /// No shake, smear or change of lens.
    pub calm: bool,
}

/// What the parts of the scene put themselves into.
pub(super) struct Frame<'a> {
    pub ground: &'a dyn Ground,
    /// The normal of the mean slope round the followed rider.
    pub level: Vec3,
    pub camera: &'a Camera,
    pub horizon: &'a Horizon,
    pub daylight: &'a Daylight,
    pub quality: Quality,
    pub solids: &'a mut Solids,
    pub forest: &'a mut Forest,
    pub soft: &'a mut Soft,
    pub prints: &'a mut Prints,
}

pub struct Scene {
    /// The race and the seed that are set up.
    showing: Option<(u64, Seed)>,
    landscapes: Landscapes,
    daylight: Daylight,
    camera: Camera,
    puppets: [Puppet; MAX_RIDERS],
    ghosts: Vec<Puppet>,
    effects: Effects,
    horizon: Horizon,
    backdrop: Backdrop,
    solids: Solids,
    forest: Forest,
    soft: Soft,
    prints: Prints,
    lens: Lens,
    clock: fn() -> f64,
}

impl Scene {
    /// `clock` gives seconds, by which streaming keeps to its budget.
    pub fn new(gpu: &mut Gpu, clock: fn() -> f64) -> Self {
        Self {
            showing: None,
            landscapes: Landscapes::new(gpu),
            daylight: TimeOfDay::Morning.daylight(),
            camera: Camera::default(),
            puppets: Default::default(),
            ghosts: Vec::new(),
            effects: Effects::new(),
            horizon: Horizon::default(),
            backdrop: Backdrop::new(gpu),
            solids: Solids::new(gpu),
            forest: Forest::new(gpu),
            soft: Soft::new(gpu),
            prints: Prints::default(),
            lens: Lens::new(gpu),
            clock,
        }
    }

    /// Moves everything on by `seconds`, to the moment on the stage.
    pub fn animate(&mut self, gpu: &mut Gpu, stage: &RaceView, style: &SceneSettings, seconds: f32) {
        self.set_up(gpu, stage);
        self.backdrop.paint(gpu, stage.scenery_seed(), style.quality, &self.daylight);
        let (ground, race) = (self.landscapes.shown().ground(), stage.race());
        let finishes = race.runs().iter().enumerate().filter_map(|(seat, run)| Some((run.finish()?, seat)));
        let winner = finishes.min().filter(|_| race.rules().crowd).map(|(_, seat)| seat);
        self.effects.age(seconds);
        for (seat, puppet) in self.puppets.iter_mut().enumerate().take(stage.race().riders().len()) {
            let riders = [0, 1].map(|frame| &stage.frames[frame].riders()[seat]);
            if puppet.follow(riders, stage.race().tick(), stage.between, ground, seconds) && seat == stage.focus {
                self.camera.cut();
            }
            puppet.equip(riders[1], winner == Some(seat), seconds);
            puppet.posing = winner == Some(seat) || style.framing == Framing::Wardrobe;
            let near = smoothstep(self.camera.relative(puppet.board).length(), 120.0, 40.0) * f32::from(!puppet.posing);
            self.effects.follow(seat, puppet, riders[1], style.quality.flurry() * near, seconds);
        }
        self.ghosts.resize_with(stage.ghosts.len(), Puppet::default);
        for (puppet, ghost) in self.ghosts.iter_mut().zip(stage.ghosts) {
            puppet.follow(ghost.riders.each_ref(), stage.race().tick(), stage.between, ground, seconds);
        }
        for event in stage.events {
            let Some(puppet) = self.puppets.get_mut(event.rider()) else { continue };
            self.effects.burst(event.kind(), puppet, style.quality.flurry());
            let impact = event.amount as f32 / 100.0;
            let jolt = match event.kind() {
                EventKind::Wipeout => 1.6,
                EventKind::Stun => 1.0,
                EventKind::Glance | EventKind::Bump => 0.5,
                EventKind::Landing => {
                    puppet.absorb(impact);
                    (impact / 14.0).min(0.8)
                }
                _ => 0.0,
            };
            self.camera.jolt(if event.rider() == stage.focus { jolt } else { 0.0 });
        }
        self.camera.follow(
            self.puppets[stage.focus].subject,
            ground,
            style.framing,
            style.screen.x / style.screen.y,
            style.calm,
            seconds,
        );
    }

    pub fn draw(&mut self, gpu: &mut Gpu, stage: &RaceView, style: &SceneSettings) {
        let subject = self.puppets[stage.focus].subject;
        let (camera, daylight, landscape) = (&self.camera, &self.daylight, self.landscapes.shown());
        let (began, rider) = ((self.clock)(), subject.place);
        let loading =
            landscape.stream(gpu, &Outlook { camera, daylight, rider, quality: style.quality, clock: self.clock });
        gpu.stats.streaming_ms = if loading { 0.0 } else { (((self.clock)() - began) * 1000.0) as f32 };
        let level = landscape.level(rider);
        self.horizon.survey(camera, level, |horizon| landscape.trace(horizon, camera, style.quality));
        let sight = Sight { camera, horizon: &self.horizon, quality: style.quality };
        self.solids.begin(camera, style.quality);
        let mut frame = Frame {
            ground: landscape.ground(),
            level,
            camera,
            horizon: &self.horizon,
            daylight,
            quality: style.quality,
            solids: &mut self.solids,
            forest: &mut self.forest,
            soft: &mut self.soft,
            prints: &mut self.prints,
        };
        self.effects.put(&mut frame, if style.calm { Vec3::ZERO } else { subject.velocity });
        course::put(&mut frame, stage, &self.puppets);
        for (seat, ((puppet, rider), character)) in
            self.puppets.iter().zip(stage.race().riders()).zip(stage.riders).enumerate()
        {
            // Nobody else may stand in front of the look that is being chosen.
            let wanted = seat == stage.focus || style.framing != Framing::Wardrobe;
            if wanted && camera.sees(camera.relative(puppet.board), 12.0) {
                puppet.put(&mut frame, rider, character.look);
            }
        }
        for (puppet, ghost) in self.ghosts.iter().zip(stage.ghosts) {
            if camera.sees(camera.relative(puppet.board), 12.0) {
                puppet.put_ghost(&mut frame, &ghost.riders[1], ghost.setup.look, subject.place);
            }
        }
        if let [Some(before), Some(now)] = stage.frames.each_ref().map(Race::avalanche) {
            let front = precise(before) + precise(now - before) * f64::from(stage.between);
            avalanche::put(&mut frame, front, subject.place, stage.clock() as f32 / 60.0);
        }
        landscape.put(&mut frame, stage, rider);

        gpu.uniforms.view_projection = camera.view;
        gpu.uniforms.light = [
            daylight.sun,
            daylight.sunlit,
            daylight.shade,
            daylight.horizon,
            daylight.valley,
            daylight.ice,
            daylight.glow,
        ]
        .map(|value| value.extend(0.0));
        (gpu.uniforms.light[0].w, gpu.uniforms.light[1].w) = (Lens::exposure(style.quality), level.dot(daylight.sun));
        gpu.uniforms.light[2].w = landscape.bend();

        self.lens.open(gpu, style, daylight.shade.lerp(daylight.sunlit, 0.5));
        // Pines hide much snow, which then need not be shaded. All else is drawn over the marks on it.
        self.solids.draw_pines(gpu);
        self.forest.draw(gpu);
        landscape.draw_snow(gpu, sight);
        self.soft.draw_marks(gpu);
        self.solids.draw(gpu);
        self.prints.draw(gpu);

        landscape.draw_distance(gpu, &self.solids, sight);
        self.backdrop.draw(gpu, sight);
        self.soft.draw_puffs(gpu);
        let heading = camera.project(subject.place + (subject.velocity * 9.0).as_dvec3()).unwrap_or(Vec2::splat(0.5));
        let smear =
            if style.calm || style.framing != Framing::Chase { 0.0 } else { smoothstep(camera.rush, 0.6, 1.0) * 0.005 };
        self.lens.close(gpu, Vec2::new(heading.x, 1.0 - heading.y), smear);
    }

    /// Where a rider's head is. Ghosts are numbered on from [`MAX_RIDERS`].
    pub(super) fn locate_head(&self, seat: usize) -> HeadLocation {
        let head = self.puppets.get(seat).unwrap_or_else(|| &self.ghosts[seat - MAX_RIDERS]).board + DVec3::Y * 2.1;
        let offset = self.camera.relative(head);
        let from_camera =
            Vec3::new(offset.dot(self.camera.right), offset.dot(self.camera.up), offset.dot(self.camera.forward));
        HeadLocation { on_screen: self.camera.project(head), from_camera }
    }

    /// The region that the followed rider is in, on a ground that has regions.
    pub(super) fn region(&self, stage: &RaceView) -> Option<RegionKind> {
        self.landscapes.region(stage.race().riders()[stage.focus].position.z)
    }

    fn set_up(&mut self, gpu: &mut Gpu, stage: &RaceView) {
        if self.showing.replace((stage.id, stage.seed)) != self.showing {
            self.landscapes.enter(gpu, stage.ground_spec, stage.seed);
            self.daylight = stage.time_of_day().daylight();
            (self.puppets, self.ghosts, self.effects) = (Default::default(), Vec::new(), Effects::new());
        }
    }
}

impl Frame<'_> {
    /// Where the sun throws a point's shadow on the snow, off the eye.
    pub fn shadow_of(&self, point: DVec3) -> Vec3 {
        let height = (point.y - on_snow(self.ground, point).y).max(0.0) as f32;
        // From high up a true shadow would be metres to the side. Drawn in, it shows where the rider will land.
        let thrown = height.min(1.7) + (height - 1.7).max(0.0) * 0.25;
        let sun = self.daylight.sun;
        self.camera.relative(on_snow(
            self.ground,
            point - (sun * (thrown / (sun.dot(self.level) / self.level.y).max(0.2))).as_dvec3(),
        ))
    }
}

/// Where a rider's head is, for the HUD's name tags.
pub(crate) struct HeadLocation {
    /// From (0, 0) at the top left of the picture to (1, 1); `None` behind the eye.
    pub on_screen: Option<Vec2>,
    /// Metres to the right of the eye, above it and ahead of it.
    pub from_camera: Vec3,
}

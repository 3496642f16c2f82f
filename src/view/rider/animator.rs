//! One rider as shown: interpolated between two ticks, with rollback's corrections faded and the body on its springs.

use super::board_angles::BoardAngles;
use super::figure::FADE_AT_LENS;
use super::gadgets::Equipment;
use super::riding::Riding;
use super::rollback_smoothing::RollbackSmoothing;
use super::skeleton::Skeleton;
use super::snow_contact::{NearbySnow, PlacedSkeleton};
use super::sprung_pose::SprungPose;
use super::{Figure, Mood, Pose, tumble};
use crate::camera::Subject;
use crate::math::{Ramp, Smoothing, on_snow, radians, real, vector, world_position, wrap_angle};
use crate::palette::Outfit;
use crate::scene::DrawList;
use glam::{DVec3, FloatExt, Quat, Vec3};
use powderline_sim::rider::{Flag, LandingGrade, RiderMode};
use powderline_sim::tuning::{SLING_RANGE, TICK_RATE};
use powderline_sim::{Button, Event, EventKind, Ground, Look, Rider, StartKind};
use std::f32::consts::PI;

// The time constants of the smoothing, in seconds.
const SQUASH_LAG: f32 = 0.3;
const SLING_DRAW_LAG: f32 = 0.2;
const SLING_RELEASE_LAG: f32 = 0.12;
const NORMAL_LAG_ON_SNOW: f32 = 0.05;
const NORMAL_LAG_IN_AIR: f32 = 0.3;
const BRAKING_LAG: f32 = 0.13;
const ATTITUDE_LAG: f32 = 0.045;
const REACH_LAG: f32 = 0.03;
const TAKE_OFF_LAG: f32 = 0.14;
const TOUCH_DOWN_LAG: f32 = 0.06;

/// How long it takes to get one's balance back, from wholly losing it.
const WOBBLE_SECONDS: f32 = 0.8;
/// The animation's clock wraps after this many seconds, so that an `f32` keeps its precision.
const CLOCK_WRAP: f32 = 3600.0;
/// A rider who moves further than this many metres in a tick has been put there, and is not interpolated.
const LONGEST_STEP: f64 = 3.0;

#[derive(Clone, Default)]
pub(crate) struct RiderAnimator {
    /// What a camera should follow.
    pub subject: Subject,
    /// The middle of the board.
    pub board: DVec3,
    /// The board's angle to the right of its travel.
    pub board_yaw: f32,
    /// Whether their look is being chosen: they then stand tall, whatever they are doing.
    pub showing_off: bool,
    /// Once their run has ended.
    pub mood: Option<Mood>,
    /// Added to the clock of their fidgets, so that a pack does not move as one.
    pub seconds_out_of_step: f32,
    /// As they are drawn.
    pub(super) body: PlacedSkeleton,
    rollback: RollbackSmoothing,
    /// The normal of the snow under the board, smoothed.
    snow_normal: Vec3,
    /// From the board's axes to the world's, before the pose tweaks it.
    attitude: Quat,
    pose: SprungPose,
    /// Which way the board swings to brake, times how far it has.
    braking: f32,
    /// While they fly: the m/s at which they are closing on the snow.
    falling: Option<f32>,
    /// How much of the last landing has still to be absorbed. They are right down while it is over 1.
    squash: f32,
    /// How far they are from having their balance back. They flail their hardest while it is over 1.
    wobble: f32,
    /// Metres by which the legs push the board down into a trough.
    reach: f32,
    /// From 0 while they turn about the board, to 1 while they turn about their middle, as in the air.
    floating: f32,
    /// Metres from `board` up to the point that they turn about.
    pivot_height: f32,
    /// Metres behind their true position that a sling has drawn them. It trails the pull, which gives them weight.
    sling_draw: f32,
    equipment: Equipment,
    seconds_in_mood: f32,
    seconds: f32,
}

/// A rider's state at a moment between two ticks.
struct Interpolated {
    position: DVec3,
    velocity: Vec3,
    /// The angle of travel.
    heading: f32,
    /// Metres between the board and the snow.
    clearance: f32,
    /// Metres by which the legs push the board down from `position`.
    reach: f32,
    edge: f32,
    /// Ticks since the rider's mode changed.
    mode_ticks: f32,
    /// Radians a second to the right, in the air.
    spin_rate: f32,
}

impl Interpolated {
    fn new([before, now]: [&Rider; 2], between: f32) -> Self {
        let was_moved = world_position(before.position).distance(world_position(now.position)) > LONGEST_STEP;
        let before = if was_moved { now } else { before };
        let is_flying = before.mode() == RiderMode::Air && now.mode() == RiderMode::Air;
        Self {
            position: world_position(before.position).lerp(world_position(now.position), between.into()),
            velocity: vector(before.velocity).lerp(vector(now.velocity), between),
            heading: radians(before.course) + wrap_angle(radians(now.course - before.course)) * between,
            clearance: real(before.clearance()).lerp(real(now.clearance()), between),
            reach: real(before.reach).lerp(real(now.reach), between),
            edge: real(before.edge).lerp(real(now.edge), between),
            mode_ticks: now.mode_ticks as f32 + between,
            spin_rate: if is_flying { radians(now.flight.spin - before.flight.spin) * TICK_RATE as f32 } else { 0.0 },
        }
    }
}

impl RiderAnimator {
    /// Moves to the moment `between` two ticks, of which the later is `tick`. Returns whether the rider has jumped to
    /// a new place.
    pub fn follow(&mut self, ticks: [&Rider; 2], tick: u32, between: f32, ground: &dyn Ground, seconds: f32) -> bool {
        let [_, rider] = ticks;
        let teleported = self.rollback.observe(rider, tick);
        let smoothing = Smoothing { seconds, snap: teleported };
        let state = Interpolated::new(ticks, between);
        self.seconds = (self.seconds + seconds) % CLOCK_WRAP;
        self.seconds_in_mood = if self.mood.is_some() { (self.seconds_in_mood + seconds) % CLOCK_WRAP } else { 0.0 };
        self.rollback.fade(smoothing);

        let in_sling = rider.mode() == RiderMode::Gate && ground.start() == StartKind::Sling;
        let aim = if in_sling { real(rider.aim / SLING_RANGE).atan() } else { 0.0 };
        self.follow_sling(rider, in_sling, smoothing);
        let drawn_back = Quat::from_rotation_y(radians(rider.course) + aim) * Vec3::NEG_Z * self.sling_draw;
        let position = state.position + (self.rollback.offset + drawn_back).as_dvec3();

        let race_seconds = self.rollback.advance_clock(tick, between);
        self.place_board(rider, &state, position, ground);
        self.follow_snow_normal(rider, position, ground, smoothing);
        self.follow_braking(rider, smoothing);
        self.follow_landing(rider, smoothing);
        self.turn_board(rider, &state, aim, smoothing, race_seconds.max(seconds));
        self.pose.follow(&self.wanted_pose(rider, &state), smoothing);
        self.place_body(rider, &state, ground, smoothing);
        teleported
    }

    /// A sketchy landing or a knock throws them off balance.
    pub fn react(&mut self, event: &Event) {
        let wobble = match event.kind() {
            EventKind::Landing if event.grade() == LandingGrade::Sketchy => 1.4,
            EventKind::Stun => 1.2,
            EventKind::Glance | EventKind::Slip => 0.7,
            EventKind::Bump => 0.4,
            _ => 0.0,
        };
        self.wobble = self.wobble.max(wobble);
    }

    /// Follows what the rider carries: their crates and, if they are `celebrating` before a crowd, the megaphone.
    pub fn equip(&mut self, rider: &Rider, celebrating: bool, seconds: f32) {
        self.equipment.follow(rider, celebrating, seconds);
    }

    /// Queues the rider whom the camera follows.
    pub fn queue(&self, list: &mut DrawList, look: Look) {
        Figure { near_fade: FADE_AT_LENS, ..self.figure(look) }.queue_riding(list, self.body.skeleton.clone());
    }

    /// Queues any other, who dissolves where they would hide the `followed` one, or loom in front of them.
    pub fn queue_rival(&self, list: &mut DrawList, look: Look, followed: &Self) {
        /// By metres from the line of sight, and by metres in front of the followed rider.
        const NEAR_SIGHT: Ramp = Ramp { zero_at: 0.85, one_at: 0.62 };
        const IN_FRONT: Ramp = Ramp { zero_at: -0.4, one_at: -0.1 };
        /// By their depth in the picture over the followed rider's, which counts only up to so many metres.
        const LOOMING: Ramp = Ramp { zero_at: 0.8, one_at: 0.72 };
        const DEEPEST: f32 = 6.0;

        let [own, theirs] =
            [self, followed].map(|rider| list.camera.relative(rider.body.in_world(rider.body.skeleton.chest.position)));
        let sight = theirs.normalize_or(Vec3::Z);
        let hiding = NEAR_SIGHT.at(own.reject_from_normalized(sight).length()) * IN_FRONT.at((theirs - own).dot(sight));
        let [own_depth, their_depth] = [own, theirs].map(|chest| chest.dot(list.camera.forward));
        let opacity = 1.0 - hiding.max(LOOMING.at(own_depth / their_depth.clamp(1.0, DEEPEST)));
        Figure { opacity, ..self.figure(look) }.queue_riding(list, self.body.skeleton.clone());
    }

    /// Queues them see-through and in the colour of `wash`, and fainter still where they would hide the rider at `player`.
    pub fn queue_ghost(&self, list: &mut DrawList, look: Look, wash: Vec3, player: DVec3) {
        const WASH: f32 = 0.85;
        const BRIGHTNESS: f32 = 1.1;
        const OPACITY: f32 = 0.62;
        const BY_METRES_APART: Ramp = Ramp { zero_at: 0.3, one_at: 2.5 };

        let washed = |colour: Vec3| colour.lerp(wash, WASH) * BRIGHTNESS;
        let own = Outfit::from(look);
        let outfit = Outfit {
            jacket: washed(own.jacket),
            trousers: washed(own.trousers),
            trim: washed(own.trim),
            deck: washed(own.deck),
        };
        let opacity = OPACITY * BY_METRES_APART.at(self.board.distance(player) as f32);
        Figure { outfit, opacity, ..self.figure(look) }.queue_riding(list, self.body.skeleton.clone());
    }

    fn follow_sling(&mut self, rider: &Rider, in_sling: bool, smoothing: Smoothing) {
        /// In metres.
        const FULL_DRAW: f32 = 2.2;
        if in_sling {
            smoothing.approach(&mut self.sling_draw, real(rider.pull()) * FULL_DRAW, SLING_DRAW_LAG);
        } else {
            smoothing.approach(&mut self.sling_draw, 0.0, SLING_RELEASE_LAG);
        }
    }

    /// Puts the board under `position`, and never under the snow.
    fn place_board(&mut self, rider: &Rider, state: &Interpolated, position: DVec3, ground: &dyn Ground) {
        let snow = on_snow(ground, position);
        let reach = DVec3::Y * f64::from(state.reach);
        let board = if is_off_snow(rider) { position - reach } else { snow + DVec3::Y * f64::from(state.clearance) };
        let height = self.rollback.smooth_height(board.y, state.velocity.y, rider.mode() == RiderMode::Carve);
        self.board = board.with_y(height).max(snow);

        // A tumble is thrown aside and comes back, and the camera need not go with it.
        let heading = match rider.mode() {
            RiderMode::Tumble => radians(ground.track(rider.position.level()).forward),
            _ => state.heading,
        };
        self.subject = Subject { position: self.board + reach, velocity: state.velocity, heading };
    }

    /// While it carves, the board lies on the snow's bumps, which the simulation's own normal leaves out.
    fn follow_snow_normal(&mut self, rider: &Rider, position: DVec3, ground: &dyn Ground, smoothing: Smoothing) {
        /// Metres between the samples of the snow: about a board's length.
        const SPAN: f64 = 1.4;
        let rise_along = |axis: DVec3| {
            let step = axis * (SPAN / 2.0);
            (on_snow(ground, position + step).y - on_snow(ground, position - step).y) as f32
        };
        let normal = match rider.mode() {
            RiderMode::Carve => Vec3::new(-rise_along(DVec3::X), SPAN as f32, -rise_along(DVec3::Z)),
            _ => vector(rider.footing.normal()),
        };
        let lag = if is_off_snow(rider) { NORMAL_LAG_IN_AIR } else { NORMAL_LAG_ON_SNOW };
        self.snow_normal = self.snow_normal.lerp(normal.normalize(), smoothing.share(lag)).normalize();
    }

    /// The board swings the way that it was already edging, and keeps to that side until it has come back.
    fn follow_braking(&mut self, rider: &Rider, smoothing: Smoothing) {
        const COMMITTED: f32 = 0.1;
        /// A flat board swings to the left.
        const LEFT_BIAS: f32 = 0.01;
        let side = if self.mood.is_some() {
            // After their run they stop on their heels, facing down the mountain.
            if rider.is(Flag::Switch) { 1.0 } else { -1.0 }
        } else if self.braking.abs() > COMMITTED {
            self.braking.signum()
        } else {
            (real(rider.edge) - LEFT_BIAS).signum()
        };
        let braking = rider.held.holds(Button::Brake) && matches!(rider.mode(), RiderMode::Carve | RiderMode::Hop);
        smoothing.approach(&mut self.braking, if braking { side } else { 0.0 }, BRAKING_LAG);
    }

    /// It goes by the rider's state and not by the event, which a ghost does not have.
    fn follow_landing(&mut self, rider: &Rider, smoothing: Smoothing) {
        /// By the m/s of the impact.
        const HARDNESS: Ramp = Ramp { zero_at: -3.0, one_at: 5.0 };
        /// More than 1, so that they stay down for a moment.
        const FULL_SQUASH: f32 = 1.5;
        /// In m/s.
        const HARDEST_JOLT: f32 = 2.2;

        self.squash *= smoothing.remainder(SQUASH_LAG);
        self.wobble = (self.wobble - smoothing.seconds / WOBBLE_SECONDS).max(0.0);
        if rider.mode() == RiderMode::Air {
            self.falling = Some(-vector(rider.velocity).dot(vector(rider.footing.normal())));
        } else if let Some(impact) = self.falling.take() {
            let hardness = HARDNESS.at(impact);
            self.squash = hardness * FULL_SQUASH;
            self.pose.jolt(hardness * HARDEST_JOLT);
        }
    }

    /// `race_seconds` is how much of the race this frame covers, which is more than its length in a quickened replay.
    fn turn_board(&mut self, rider: &Rider, state: &Interpolated, aim: f32, smoothing: Smoothing, race_seconds: f32) {
        const ROLL_WHILE_SHOWING_OFF: f32 = 0.3;
        /// In radians a second. It is more than any trick, and spreads out the leap of a crash or a rollback.
        const FASTEST_TURN: f32 = 12.5;

        let BoardAngles { yaw, flip, roll } = match rider.mode() {
            RiderMode::Gate => BoardAngles { yaw: aim, ..BoardAngles::default() },
            RiderMode::Carve | RiderMode::Hop => {
                BoardAngles::carving(rider, state.edge, self.braking, state.velocity.length())
            }
            RiderMode::Air => BoardAngles::airborne(rider),
            RiderMode::Grind => BoardAngles::grinding(rider),
            RiderMode::Tumble => tumble::board_angles(state.mode_ticks),
        };
        let roll = if self.showing_off { roll * ROLL_WHILE_SHOWING_OFF } else { roll };
        let flat_on_snow = Quat::from_rotation_arc(Vec3::Y, self.snow_normal) * Quat::from_rotation_y(state.heading);
        let turned =
            flat_on_snow * Quat::from_rotation_x(flip) * Quat::from_rotation_y(yaw) * Quat::from_rotation_z(-roll);
        let switch = Quat::from_rotation_y(if rider.is(Flag::Switch) { PI } else { 0.0 });
        let wanted = turned * switch;
        let most = if smoothing.snap { 1.0 } else { FASTEST_TURN * race_seconds / self.attitude.angle_between(wanted) };
        self.attitude = self.attitude.slerp(wanted, smoothing.share(ATTITUDE_LAG).min(most)).normalize();
        self.board_yaw = yaw;
    }

    fn wanted_pose(&self, rider: &Rider, state: &Interpolated) -> Pose {
        if self.showing_off {
            return Pose::showing_off();
        }
        let riding = Riding {
            rider,
            mode_ticks: state.mode_ticks,
            board_yaw: self.board_yaw,
            spin_rate: state.spin_rate,
            braking: self.braking,
            squash: self.squash.min(1.0),
            wobble: self.wobble.min(1.0),
            mood: self.mood,
            seconds_in_mood: self.seconds_in_mood,
            seconds: self.seconds + self.seconds_out_of_step,
        };
        riding.pose()
    }

    /// Builds the skeleton of the pose, and sets it on the snow.
    fn place_body(&mut self, rider: &Rider, state: &Interpolated, ground: &dyn Ground, smoothing: Smoothing) {
        /// Metres over the board's path at which the hips fly, so that the board rises when the knees are drawn up.
        const HIPS_IN_FLIGHT: f32 = 0.8;
        /// In a tumble they sink as low as the snow lets them.
        const HIPS_IN_TUMBLE: f32 = 0.15;
        /// The body rides nearly level while the board drops into a trough.
        const BODY_PER_REACH: f32 = 0.7;

        let is_floating = matches!(rider.mode(), RiderMode::Air | RiderMode::Tumble);
        let is_tumbling = rider.mode() == RiderMode::Tumble;
        let lag = if is_floating { TAKE_OFF_LAG } else { TOUCH_DOWN_LAG };
        let pivot = if is_tumbling { HIPS_IN_TUMBLE } else { HIPS_IN_FLIGHT };
        smoothing.approach(&mut self.floating, f32::from(is_floating), lag);
        smoothing.approach(&mut self.pivot_height, if is_floating { pivot } else { 0.0 }, lag);
        smoothing.approach(&mut self.reach, if is_floating { 0.0 } else { state.reach }, REACH_LAG);

        let mut pose = self.pose.pose;
        let rise = Vec3::Y * self.reach * BODY_PER_REACH;
        pose.hips += rise;
        pose.hands = pose.hands.map(|hand| hand + rise);
        let attitude = self.attitude * Quat::from_scaled_axis(pose.tweak);
        let level = (attitude.inverse() * self.snow_normal * (1.0 - self.floating) + Vec3::Y).normalize();
        let skeleton = Skeleton::on_board(&pose, level);

        let hips = attitude * skeleton.pelvis.position;
        let offset = self.snow_normal * self.pivot_height - hips * self.floating + Vec3::Y * pose.hop;
        self.body = PlacedSkeleton { skeleton, origin: self.board + offset.as_dvec3(), attitude };
        let snow = NearbySnow { ground, below: on_snow(ground, self.board), normal: self.snow_normal };
        self.body.rest_on(&snow, pose.touches);
    }

    fn figure(&self, look: Look) -> Figure {
        Figure {
            look: Some(look),
            wind: -self.subject.velocity,
            seconds: self.seconds,
            equipment: self.equipment,
            ..Figure::new(self.body.origin, self.body.attitude, look.into())
        }
    }
}

/// In m/s. A landing's event gives it in cm/s.
pub(crate) fn impact_speed(landing: &Event) -> f32 {
    landing.amount as f32 / 100.0
}

fn is_off_snow(rider: &Rider) -> bool {
    matches!(rider.mode(), RiderMode::Air | RiderMode::Grind)
}

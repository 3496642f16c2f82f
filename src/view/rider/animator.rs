//! One rider as shown: interpolated between two ticks, with rollback's corrections faded and the body eased.

use super::board_angles::BoardAngles;
use super::gadgets::Equipment;
use super::rollback_smoothing::RollbackSmoothing;
use super::{Figure, Pose};
use crate::camera::Subject;
use crate::math::{Ramp, Smoothing, on_snow, radians, real, vector, world_position, wrap_angle};
use crate::palette::{Outfit, SPECTRE};
use crate::scene::DrawList;
use glam::{DVec3, FloatExt, Quat, Vec3};
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::tuning::SLING_RANGE;
use powderline_sim::{Button, Ground, Look, Rider, StartKind};
use std::f32::consts::PI;

// The time constants of the smoothing, in seconds.
const SQUASH_LAG: f32 = 0.22;
const SLING_DRAW_LAG: f32 = 0.2;
const SLING_RELEASE_LAG: f32 = 0.12;
const NORMAL_LAG_ON_SNOW: f32 = 0.05;
const NORMAL_LAG_IN_AIR: f32 = 0.3;
const BRAKING_LAG: f32 = 0.11;
const ATTITUDE_LAG: f32 = 0.035;
const POSE_LAG: f32 = 0.075;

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
    /// Whether they are there to be looked at: they then stand tall, whatever they are doing.
    pub showing_off: bool,
    rollback: RollbackSmoothing,
    /// The normal of the snow under the board, smoothed.
    snow_normal: Vec3,
    /// From the board's axes to the world's.
    attitude: Quat,
    pose: Pose,
    /// Which way the board swings to brake, times how far it has.
    braking: f32,
    /// How much of the last landing has still to be absorbed, from 0 to 1.
    squash: f32,
    /// Metres behind their true position that a sling has drawn them. It trails the pull, which gives them weight.
    sling_draw: f32,
    equipment: Equipment,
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
}

impl Interpolated {
    fn new([before, now]: [&Rider; 2], between: f32) -> Self {
        let was_moved = world_position(before.position).distance(world_position(now.position)) > LONGEST_STEP;
        let before = if was_moved { now } else { before };
        Self {
            position: world_position(before.position).lerp(world_position(now.position), between.into()),
            velocity: vector(before.velocity).lerp(vector(now.velocity), between),
            heading: radians(before.course) + wrap_angle(radians(now.course - before.course)) * between,
            clearance: real(before.clearance()).lerp(real(now.clearance()), between),
            reach: real(before.reach).lerp(real(now.reach), between),
            edge: real(before.edge).lerp(real(now.edge), between),
            mode_ticks: now.mode_ticks as f32 + between,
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
        self.rollback.fade(smoothing);
        self.squash *= smoothing.remainder(SQUASH_LAG);

        let in_sling = rider.mode() == RiderMode::Gate && ground.start() == StartKind::Sling;
        let aim = if in_sling { real(rider.aim / SLING_RANGE).atan() } else { 0.0 };
        self.follow_sling(rider, in_sling, smoothing);
        let drawn_back = Quat::from_rotation_y(radians(rider.course) + aim) * Vec3::NEG_Z * self.sling_draw;
        let position = state.position + (self.rollback.offset + drawn_back).as_dvec3();

        self.place_board(rider, &state, position, ground);
        self.follow_snow_normal(rider, position, ground, smoothing);
        self.follow_braking(rider, smoothing);
        self.turn_board(rider, &state, aim, smoothing);
        let pose = if self.showing_off {
            Pose::showing_off()
        } else {
            Pose::riding(rider, state.reach, self.squash, self.seconds)
        };
        self.pose.blend_towards(&pose, smoothing.share(POSE_LAG));
        teleported
    }

    /// Bends the knees for a landing at this many m/s.
    pub fn absorb_landing(&mut self, impact_speed: f32) {
        const FULL_SQUASH_SPEED: f32 = 9.0;
        self.squash = (impact_speed / FULL_SQUASH_SPEED).min(1.0);
    }

    /// Follows what the rider carries: their crates and, if they are `celebrating` before a crowd, the megaphone.
    pub fn equip(&mut self, rider: &Rider, celebrating: bool, seconds: f32) {
        self.equipment.follow(rider, celebrating, seconds);
    }

    /// Queues the rider, who blinks while stunned.
    pub fn queue(&self, list: &mut DrawList, rider: &Rider, look: Look) {
        const BLINK_TICKS: u32 = 5;
        const BLINK_OPACITY: f32 = 0.35;
        let blinking = rider.stun / BLINK_TICKS % 2 == 1;
        self.queue_figure(list, rider, look, look.into(), if blinking { BLINK_OPACITY } else { 1.0 });
    }

    /// Queues them pale and see-through, and fainter still where they would hide the rider at `player`.
    pub fn queue_ghost(&self, list: &mut DrawList, rider: &Rider, look: Look, player: DVec3) {
        const WASH: f32 = 0.6;
        const BRIGHTNESS: f32 = 1.1;
        const OPACITY: f32 = 0.62;
        const BY_METRES_APART: Ramp = Ramp { zero_at: 0.3, one_at: 2.5 };

        let washed = |colour: Vec3| colour.lerp(SPECTRE, WASH) * BRIGHTNESS;
        let own = Outfit::from(look);
        let outfit = Outfit {
            jacket: washed(own.jacket),
            trousers: washed(own.trousers),
            trim: washed(own.trim),
            deck: washed(own.deck),
        };
        self.queue_figure(list, rider, look, outfit, OPACITY * BY_METRES_APART.at(self.board.distance(player) as f32));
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
        self.board = board.max(snow);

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
        let side = if self.braking.abs() > COMMITTED { self.braking } else { real(rider.edge) - LEFT_BIAS }.signum();
        let braking = rider.held.holds(Button::Brake) && matches!(rider.mode(), RiderMode::Carve | RiderMode::Hop);
        smoothing.approach(&mut self.braking, if braking { side } else { 0.0 }, BRAKING_LAG);
    }

    fn turn_board(&mut self, rider: &Rider, state: &Interpolated, aim: f32, smoothing: Smoothing) {
        const ROLL_WHILE_SHOWING_OFF: f32 = 0.3;

        let BoardAngles { yaw, flip, roll } = match rider.mode() {
            RiderMode::Gate => BoardAngles { yaw: aim, ..BoardAngles::default() },
            RiderMode::Carve | RiderMode::Hop => {
                BoardAngles::carving(rider, state.edge, self.braking, state.velocity.length())
            }
            RiderMode::Air => BoardAngles::airborne(rider),
            RiderMode::Grind => BoardAngles::grinding(rider),
            RiderMode::Tumble => BoardAngles::tumbling(state.mode_ticks),
        };
        let roll = if self.showing_off { roll * ROLL_WHILE_SHOWING_OFF } else { roll };
        let flat_on_snow = Quat::from_rotation_arc(Vec3::Y, self.snow_normal) * Quat::from_rotation_y(state.heading);
        let turned =
            flat_on_snow * Quat::from_rotation_x(flip) * Quat::from_rotation_y(yaw) * Quat::from_rotation_z(-roll);
        let switch = Quat::from_rotation_y(if rider.is(Flag::Switch) { PI } else { 0.0 });
        self.attitude = self.attitude.slerp(turned * switch, smoothing.share(ATTITUDE_LAG)).normalize();
        self.board_yaw = yaw;
    }

    fn queue_figure(&self, list: &mut DrawList, rider: &Rider, look: Look, outfit: Outfit, opacity: f32) {
        let figure = Figure {
            look: Some(look),
            wind: -self.subject.velocity,
            seconds: self.seconds,
            opacity,
            equipment: self.equipment,
            ..Figure::new(self.board + self.figure_offset(rider).as_dvec3(), self.attitude, outfit)
        };
        figure.queue_on_board(list, &self.pose);
    }

    /// From `board` to where the figure's own origin must be, for it to turn about the right point.
    fn figure_offset(&self, rider: &Rider) -> Vec3 {
        // In metres.
        const PIVOT_IN_AIR: f32 = 0.8;
        const PIVOT_IN_TUMBLE: f32 = 0.6;
        const OVER_SNOW: f32 = 0.03;
        const BOARD_HALF_WIDTH: f32 = 0.13;
        const GATE_PULL_BACK: f32 = 0.35;

        let up = self.attitude * Vec3::Y;
        // A board on its edge rides on that edge.
        let on_edge = self.snow_normal * (OVER_SNOW + BOARD_HALF_WIDTH * up.cross(self.snow_normal).length());
        match rider.mode() {
            RiderMode::Air => (self.snow_normal - up) * PIVOT_IN_AIR,
            // Upside down, a tumbling rider is on their head rather than under the snow.
            RiderMode::Tumble => (self.snow_normal - up) * PIVOT_IN_TUMBLE,
            RiderMode::Gate => on_edge + self.attitude * Vec3::Z * (-GATE_PULL_BACK * real(rider.load)),
            RiderMode::Carve | RiderMode::Hop | RiderMode::Grind => on_edge,
        }
    }
}

fn is_off_snow(rider: &Rider) -> bool {
    matches!(rider.mode(), RiderMode::Air | RiderMode::Grind)
}

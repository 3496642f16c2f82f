//! The camera that follows a rider.
//!
//! It pitches a little less than the slope does, so the true horizon stays high in the frame and the
//! world falls away beneath it: that is what makes the run look steep.

use super::framing::{CloseUp, LANDSCAPE_ASPECT, Rig};
use super::winding_run::{self, WindingRun};
use super::{Camera, Framing};
use crate::math::{Ramp, Smoothing, fixed, map_position, on_snow, radians, real, wrap_angle};
use glam::{DVec3, FloatExt, Vec2, Vec3};
use powderline_sim::Ground;

/// The vertical field of view.
const VERTICAL_FOV: FieldOfView = FieldOfView { at_rest_degrees: 52.0, added_by_speed_degrees: 13.0 };
/// The least horizontal field of view, which rules on an upright screen.
const LEAST_HORIZONTAL_FOV: FieldOfView = FieldOfView { at_rest_degrees: 40.0, added_by_speed_degrees: 8.0 };
/// The sense of speed, by the rider's speed in m/s.
const SENSE_OF_SPEED: Ramp = Ramp { zero_at: 8.0, one_at: 36.0 };
/// With reduced motion, the field of view stays as it is at this sense of speed.
const CALM_WIDENING: f32 = 0.5;

// The time constants of the camera's smoothing, in seconds.
const SPEED_LAG: f32 = 0.5;
const FRAMING_LAG: f32 = 0.45;
const YAW_LAG: f32 = 0.25;
const YAW_LIMIT_LAG: f32 = 0.03;
const GRADE_LAG: f32 = 0.5;
const BOB_LAG: f32 = 0.2;
const LANDING_LAG: f32 = 0.15;
const SHAKE_LAG: f32 = 0.16;

/// The eye is never closer to the snow than this, in metres.
const SNOW_CLEARANCE: f64 = 1.0;
/// Nor closer to a fence than this, so that it never gets among the crowd.
const FENCE_CLEARANCE: f32 = 0.6;
/// It never looks straight down, where the picture would have no up. In radians.
const STEEPEST_PITCH: f32 = 1.45;
/// It looks at where the rider will be in this many seconds, but no nearer than `LEAST_LOOK_AHEAD` metres.
const LOOK_AHEAD_SECONDS: f32 = 1.5;
const LEAST_LOOK_AHEAD: f64 = 10.0;

/// What the camera follows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Subject {
    pub position: DVec3,
    pub velocity: Vec3,
    /// The angle of travel, to the right of the fall line.
    pub heading: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct FollowSettings {
    pub framing: Framing,
    /// The screen's width over its height.
    pub aspect: f32,
    /// Reduced motion: the field of view never changes, and nothing shakes.
    pub calm: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FollowCamera {
    /// Where the last call of `follow` left it.
    pub camera: Camera,
    /// How fast the rider feels, from 0 to 1.
    pub sense_of_speed: f32,
    /// Whether the run bends and forks without a fence, as the shaped mountain's does.
    run_winds: bool,
    winding_run: WindingRun,
    /// The angle by which it looks further down, to show where a flight will end.
    dip: f32,
    /// False until the first frame after a cut.
    placed: bool,
    /// The direction in which the rider is followed, before the rig turns round them.
    yaw: f32,
    /// The drop per metre in the direction of view.
    grade: f32,
    /// Metres by which the eye lags above the rider's bumps and jumps.
    bob: f32,
    rig: Rig,
    /// How far the rider has been raised above an upright menu, from 0 to 1.
    raised: f32,
    /// How far the view has closed in for the wardrobe, from 0 to 1.
    closeness: f32,
    /// The angle by which the wardrobe has swung round the rider.
    swing: f32,
    shake: f32,
    seconds: f32,
    last_position: DVec3,
}

struct FieldOfView {
    at_rest_degrees: f32,
    added_by_speed_degrees: f32,
}

impl FieldOfView {
    /// The tangent of half of it.
    fn half_tangent(&self, widening: f32) -> f32 {
        ((self.at_rest_degrees + self.added_by_speed_degrees * widening).to_radians() / 2.0).tan()
    }
}

impl FollowCamera {
    /// Tells it whether the run from now on is one that bends and forks without a fence.
    pub fn set_ground(&mut self, run_winds: bool) {
        self.run_winds = run_winds;
        self.winding_run = WindingRun::default();
    }

    /// Makes the next frame jump into place.
    pub fn cut(&mut self) {
        self.placed = false;
    }

    /// Starts a shake, which dies away. A hard knock has a `strength` of about 1.
    pub fn shake(&mut self, strength: f32) {
        self.shake = self.shake.max(strength);
    }

    /// Moves the camera on by `seconds`.
    pub fn follow(&mut self, subject: Subject, ground: &dyn Ground, settings: FollowSettings, seconds: f32) {
        let FollowSettings { framing, aspect, calm } = settings;
        let smoothing = Smoothing { seconds, snap: !self.placed };
        self.placed = true;
        self.seconds += seconds;
        self.shake *= smoothing.remainder(SHAKE_LAG);
        smoothing.approach(&mut self.sense_of_speed, SENSE_OF_SPEED.at(subject.velocity.length()), SPEED_LAG);
        smoothing.approach(&mut self.closeness, f32::from(framing == Framing::Wardrobe), FRAMING_LAG);
        let above_menu = framing == Framing::Poster && aspect <= LANDSCAPE_ASPECT;
        smoothing.approach(&mut self.raised, f32::from(above_menu), FRAMING_LAG);

        let widening = if calm { CALM_WIDENING } else { self.sense_of_speed };
        let close_up = CloseUp::new(aspect);
        let for_fork = if calm || framing != Framing::Chase { 0.0 } else { self.winding_run.least_half_width() };
        let least_half_width = LEAST_HORIZONTAL_FOV.half_tangent(widening).max(for_fork);
        let riding_half_height = VERTICAL_FOV.half_tangent(widening).max(least_half_width / aspect);
        let half_height = riding_half_height.lerp(close_up.half_height, self.closeness);
        let half_width_angle = (half_height * aspect).atan();

        self.rig.approach(framing.rig(aspect, widening, half_width_angle), smoothing, FRAMING_LAG);
        self.swing_round(settings, smoothing);
        self.turn_after(subject, ground, half_width_angle, smoothing);
        let orbit_yaw = self.yaw + self.rig.orbit + self.swing;
        let ahead = level_direction(orbit_yaw);
        let grade = if self.run_winds && framing == Framing::Chase {
            self.winding_run.grade(subject.position, ground)
        } else {
            grade_along(ground, subject.position, ahead)
        };
        smoothing.approach(&mut self.grade, grade, GRADE_LAG);
        self.absorb_bumps(subject.position, ground, smoothing);

        let height = self.rig.height + self.grade * self.rig.distance + self.bob;
        let from_rider = -ahead * self.rig.distance + Vec3::Y * height;
        let mut eye = subject.position + from_rider.as_dvec3();
        let mut distance = self.rig.distance;
        let mut turn_back = 0.0;
        if self.run_winds {
            eye = self.winding_run.place_eye(subject.position, eye, ground, smoothing);
            let to_rider = (subject.position - eye).as_vec3();
            distance = to_rider.dot(ahead);
            turn_back = turn_to_show(to_rider, orbit_yaw, half_width_angle);
        }
        let eye = keep_clear(ground, eye);

        let to_rider = Vec2::new(distance, (eye.y - subject.position.y) as f32);
        let off_centre = close_up.rider_on_screen * half_height * Vec2::new(aspect, 1.0);
        let tremble = if calm { Vec2::ZERO } else { self.tremble() };
        let yaw = orbit_yaw + turn_back + self.rig.look_aside - off_centre.x.atan() * self.closeness + tremble.x;
        let pitch = self.pitch(to_rider, half_height, aspect, off_centre.y.atan());
        let landing = if self.run_winds { winding_run::landing(subject, ground) } else { None };
        let dip = landing.map_or(0.0, |landing| dip_to_show((landing - eye).as_vec3(), to_rider, pitch, half_height));
        smoothing.approach(&mut self.dip, dip, LANDING_LAG);
        let pitch = (pitch + self.dip).min(STEEPEST_PITCH) + tremble.y;
        let forward = level_direction(yaw) * pitch.cos() - Vec3::Y * pitch.sin();
        self.camera = Camera::new(eye, forward, half_height, aspect);
    }

    /// Circles the rider in the wardrobe, and comes back behind them afterwards.
    fn swing_round(&mut self, settings: FollowSettings, smoothing: Smoothing) {
        /// In radians a second.
        const MEAN_RATE: f32 = 0.45;
        /// The share by which it slows downhill, where the eye is level with the rider.
        const LINGERING: f32 = 0.6;
        /// Reduced motion holds this one angle, on the side that the chest faces.
        const CALM_ANGLE: f32 = -1.9;

        let in_wardrobe = settings.framing == Framing::Wardrobe;
        if in_wardrobe && !settings.calm {
            self.swing -= MEAN_RATE * (1.0 + LINGERING * self.swing.cos()) * smoothing.seconds;
        } else {
            let target = if in_wardrobe { CALM_ANGLE } else { 0.0 };
            self.swing += wrap_angle(target - self.swing) * smoothing.share(FRAMING_LAG);
        }
        self.swing = wrap_angle(self.swing);
    }

    /// Turns to midway between where the rider is heading and where they will be.
    fn turn_after(&mut self, subject: Subject, ground: &dyn Ground, half_width_angle: f32, smoothing: Smoothing) {
        /// However hard the turn, the line ahead stays within this share of the way to the picture's edge.
        const FURTHEST_ASIDE: f32 = 0.6;

        let metres = f64::from(subject.velocity.length() * LOOK_AHEAD_SECONDS).max(LEAST_LOOK_AHEAD);
        let line = if self.run_winds {
            self.winding_run.line_ahead(subject, ground, metres, smoothing)
        } else {
            line_ahead(subject, ground, metres)
        };
        let target = line + wrap_angle(subject.heading - line) * 0.5;
        self.yaw += wrap_angle(target - self.yaw) * smoothing.share(YAW_LAG);

        let limit = half_width_angle * FURTHEST_ASIDE;
        let aside = wrap_angle(line - self.yaw);
        self.yaw += (aside - aside.clamp(-limit, limit)) * smoothing.share(YAW_LIMIT_LAG);
    }

    /// Lets bumps and jumps move the rider in the frame, before they move the frame.
    fn absorb_bumps(&mut self, position: DVec3, ground: &dyn Ground, smoothing: Smoothing) {
        const LOWEST_BOB: f32 = -1.2;
        const HIGHEST_BOB: f32 = 0.7;

        let travelled = (position - self.last_position).as_vec3();
        let lie = ground.patch(map_position(position)).lie;
        let rise_over_slope = travelled.y - travelled.x * real(lie.x) - travelled.z * real(lie.z);
        self.bob = ((self.bob - rise_over_slope) * smoothing.remainder(BOB_LAG)).clamp(LOWEST_BOB, HIGHEST_BOB);
        self.last_position = position;
    }

    /// The angle by which the camera looks down. In the close-up, it looks `close_up_offset` under the rider.
    /// `to_rider` is how far ahead of the eye the board is, and how far below it.
    fn pitch(&self, to_rider: Vec2, half_height: f32, aspect: f32, close_up_offset: f32) -> f32 {
        const ON_THE_LEVEL: f32 = 0.17;
        const SHARE_OF_SLOPE: f32 = 0.58;
        const ADDED_WHEN_UPRIGHT: f32 = 0.1;
        const UPRIGHTNESS: Ramp = Ramp { zero_at: LANDSCAPE_ASPECT, one_at: 0.6 };
        /// The board stays within this share of the way to the picture's lower edge.
        const LOWEST_BOARD: f32 = 0.8;
        /// Over an upright menu, the camera looks this far under the board.
        const UNDER_BOARD: f32 = 0.06;
        /// Metres from the board to the middle of the body.
        const BODY_MIDDLE: f32 = 0.9;

        let to_board = to_rider.to_angle();
        let with_slope =
            ON_THE_LEVEL + SHARE_OF_SLOPE * self.grade.atan() + ADDED_WHEN_UPRIGHT * UPRIGHTNESS.at(aspect);
        let riding = with_slope.max(to_board - (half_height * LOWEST_BOARD).atan());
        let raised = riding + (to_board - riding + UNDER_BOARD) * self.raised;
        let close_up = (to_rider - Vec2::Y * BODY_MIDDLE).to_angle() + close_up_offset;
        raised.lerp(close_up, self.closeness)
    }

    /// What the shake adds to the yaw and to the pitch.
    fn tremble(&self) -> Vec2 {
        /// In radians a second.
        const RATES: Vec2 = Vec2::new(47.0, 61.0);
        const ANGLE: f32 = 0.02;
        let phases = RATES * self.seconds;
        Vec2::new(phases.x.sin(), phases.y.sin()) * self.shake * ANGLE
    }
}

/// What must be added to `pitch` to bring an eye-relative `landing` into the picture, without losing the rider.
fn dip_to_show(landing: Vec3, to_rider: Vec2, pitch: f32, half_height: f32) -> f32 {
    // As shares of the way from the picture's middle to its edge.
    const LOWEST_LANDING: f32 = 0.55;
    const HIGHEST_BOARD: f32 = 0.3;

    let to_landing = (-landing.y).atan2(landing.with_y(0.0).length());
    let wanted = to_landing - (half_height * LOWEST_LANDING).atan();
    (wanted.min(to_rider.to_angle() + (half_height * HIGHEST_BOARD).atan()) - pitch).max(0.0)
}

/// What must be added to `yaw` to keep the rider in the picture, once the eye has stepped aside from a wall.
fn turn_to_show(to_rider: Vec3, yaw: f32, half_width_angle: f32) -> f32 {
    /// As a share of the way from the picture's middle to its edge.
    const FURTHEST_ASIDE: f32 = 0.7;
    let limit = half_width_angle * FURTHEST_ASIDE;
    let aside = wrap_angle(to_rider.x.atan2(to_rider.z) - yaw);
    aside - aside.clamp(-limit, limit)
}

fn level_direction(yaw: f32) -> Vec3 {
    Vec3::new(yaw.sin(), 0.0, yaw.cos())
}

/// The snow's drop per metre towards `ahead`, between two samples behind a position and two before it.
fn grade_along(ground: &dyn Ground, position: DVec3, ahead: Vec3) -> f32 {
    const BEHIND: [f32; 2] = [-8.0, -5.0];
    const BEFORE: [f32; 2] = [21.0, 26.0];
    const SPANS: f32 = BEFORE[0] + BEFORE[1] - BEHIND[0] - BEHIND[1];

    let height = |metres: f32| on_snow(ground, position + (ahead * metres).as_dvec3()).y;
    let drops = height(BEHIND[0]) + height(BEHIND[1]) - height(BEFORE[0]) - height(BEFORE[1]);
    drops as f32 / SPANS
}

/// Moves the eye inside any fence, and above the snow.
fn keep_clear(ground: &dyn Ground, mut eye: DVec3) -> DVec3 {
    let track = ground.track(map_position(eye));
    if let Some(lane) = ground.lane(track.progress) {
        let too_far = (real(track.offset.abs() - lane.fence) + FENCE_CLEARANCE).max(0.0);
        let right = Vec3::Y.cross(level_direction(radians(track.forward)));
        eye -= (right * (too_far * real(track.offset).signum())).as_dvec3();
    }
    eye.with_y(eye.y.max(on_snow(ground, eye).y + SNOW_CLEARANCE))
}

/// The angle to where the rider will soon be: along their heading, or round the lane if there is one.
fn line_ahead(subject: Subject, ground: &dyn Ground, metres: f64) -> f32 {
    let here = map_position(subject.position);
    let track = ground.track(here);
    if ground.lane(track.progress).is_none() {
        return subject.heading;
    }
    let way = ground.point(track.progress + fixed(metres), track.offset) - here;
    real(way.x).atan2(real(way.z))
}

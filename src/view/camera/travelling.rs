//! The camera that travels with a rider: the chase camera, and every other framing that is a [`Rig`].
//!
//! Its pitch hardly follows the slope's. So the true horizon keeps its place high in the
//! frame, and a steeper pitch drops further away beneath it: that is what makes the run look steep.

use super::clearance::{BODY_MIDDLE, Clearance, dodge};
use super::keystone::Keystone;
use super::rig::{Rig, UPRIGHTNESS};
use super::way_ahead::{WayAhead, bearing};
use super::{FollowSettings, Followed, Framing, Subject, Viewpoint, level_direction};
use crate::math::{Ramp, Smoothing, map_position, on_snow, real, wrap_angle};
use crate::run_shape::way_at;
use glam::{DVec3, FloatExt, Vec3};
use powderline_sim::Ground;
use powderline_sim::tuning::GRAVITY;

// The time constants of its smoothing, in seconds.
const FRAMING_LAG: f32 = 0.3;
const FINISH_LAG: f32 = 0.38;
const YAW_LAG: f32 = 0.13;
const YAW_LIMIT_LAG: f32 = 0.05;
const GRADE_LAG: f32 = 0.2;
const CARVE_LAG: f32 = 0.2;
const PEEK_LAG: f32 = 0.22;
const AIR_LAG: f32 = 0.1;
const BOB_LAG: f32 = 0.18;
const DIP_LAG: f32 = 0.045;
const TILT_LAG: f32 = 0.09;

/// With reduced motion, the lens stays as it is at this sense of speed.
const CALM_WIDENING: f32 = 0.5;
/// The run is kept in the picture this many seconds ahead.
const LOOK_AHEAD_SECONDS: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct TravellingCamera {
    way_ahead: WayAhead,
    clearance: Clearance,
    /// The rig is smoothed twice, so that a move both begins and ends gently. This is the first of the two.
    leading_rig: Rig,
    rig: Rig,
    /// The side of the rider by which it goes round them: -1 or 1. It is kept through a shot, or a finish.
    side: f32,
    /// The direction in which the rider is followed, before the rig turns round them.
    yaw: Damped,
    /// The angle by which the wardrobe has swung round the rider.
    swing: f32,
    /// The half-width of the lens, as an angle, that would show the bend or the fork ahead.
    spread: f32,
    /// The run's drop per metre.
    grade: Damped,
    /// How hard the rider is turning at speed, from -1 to the left to 1 to the right.
    carve: Damped,
    /// Metres of air under the rider.
    air: Damped,
    /// Metres by which the eye has risen to see the run ahead.
    peek: Damped,
    /// Metres by which the eye lags above the rider's bumps and hops.
    bob: f32,
    /// How hard an impact is pressing the eye down.
    dip: Damped,
    /// The angle by which it looks further down, to show the run ahead or a landing.
    tilt: Damped,
    last_position: DVec3,
}

/// A value that is smoothed twice over, so that it sets off after its target as gently as it arrives.
#[derive(Clone, Copy, Debug, Default)]
struct Damped {
    leading: f32,
    value: f32,
}

impl TravellingCamera {
    /// `shake` is the strength of the last knock, as it dies away.
    pub fn follow(
        &mut self,
        followed: Followed,
        ground: &dyn Ground,
        settings: FollowSettings,
        sense_of_speed: f32,
        shake: f32,
        smoothing: Smoothing,
    ) -> Viewpoint {
        /// The roll in the hardest carve, in radians.
        const ROLL: f32 = 0.125;

        let subject = followed.subject;
        self.change_rig(followed, ground, settings, sense_of_speed, smoothing);
        self.way_ahead.choose_way(subject, ground, smoothing);
        let half_height = self.half_height(settings);
        let half_width_angle = (half_height * settings.aspect).atan();
        let ahead = self.turn_after(subject, ground, half_width_angle, smoothing);
        self.feel_ride(followed, ground, shake, smoothing);

        let yaw = self.yaw.value + self.rig.orbit + self.swing;
        let wanted = self.eye_on_open_snow(subject.position, yaw, ground, settings.aspect, smoothing);
        let wanted = self.peek_over_ground(wanted, ahead, ground, smoothing);
        let eye = self.clearance.place_eye(subject.position, wanted, ground, smoothing);

        let sight = followed.flight.map_or(ahead, |flight| flight.landing);
        let keystone = Keystone::new(half_height, settings.aspect);
        let pitch = self.pitch(subject.position - eye, sight - eye, keystone, settings.aspect, smoothing);
        let down_the_run = Viewpoint {
            eye,
            yaw: yaw + turn_to_show(subject.position - eye, yaw, half_width_angle),
            pitch: pitch + keystone.angle,
            roll: if settings.calm { 0.0 } else { self.carve.value * ROLL },
            half_height,
            lens_shift: keystone.lens_shift(),
        };
        let body = subject.position + DVec3::Y * BODY_MIDDLE;
        let at_rider = Viewpoint::showing(eye, body, self.rig.rider_on_screen, half_height, settings.aspect);
        down_the_run.turned_towards(Viewpoint { lens_shift: self.rig.lens_shift, ..at_rider }, self.rig.attention)
    }

    fn change_rig(
        &mut self,
        followed: Followed,
        ground: &dyn Ground,
        settings: FollowSettings,
        sense_of_speed: f32,
        smoothing: Smoothing,
    ) {
        let is_racing = settings.framing == Framing::Chase && !followed.has_finished;
        if smoothing.snap || is_racing {
            self.side = roomier_side(followed.subject.position, ground);
        }
        let widening = if settings.calm { CALM_WIDENING } else { sense_of_speed };
        let faces_rider = followed.has_finished && matches!(settings.framing, Framing::Chase | Framing::Poster);
        let rig = if faces_rider { Rig::facing(settings, self.side) } else { Rig::new(settings, widening, self.side) };
        let lag = if faces_rider { FINISH_LAG } else { FRAMING_LAG };
        self.leading_rig.approach(rig, smoothing, lag);
        self.rig.approach(self.leading_rig, smoothing, lag);
        self.swing_round(settings, smoothing);
    }

    /// Circles the rider in the wardrobe, and comes back behind them afterwards.
    fn swing_round(&mut self, settings: FollowSettings, smoothing: Smoothing) {
        /// In radians a second.
        const MEAN_RATE: f32 = 0.45;
        /// The share by which it slows downhill, where the eye is level with the rider.
        const LINGERING: f32 = 0.6;
        /// Reduced motion holds this one angle, on the side that the chest faces.
        const CALM_ANGLE: f32 = -1.9;
        /// In seconds.
        const LAG: f32 = 0.45;

        let in_wardrobe = settings.framing == Framing::Wardrobe;
        if in_wardrobe && !settings.calm {
            self.swing -= MEAN_RATE * (1.0 + LINGERING * self.swing.cos()) * smoothing.seconds;
        } else {
            let target = if in_wardrobe { CALM_ANGLE } else { 0.0 };
            self.swing += wrap_angle(target - self.swing) * smoothing.share(LAG);
        }
        self.swing = wrap_angle(self.swing);
    }

    /// The rig's lens, widened on an upright screen to show a bend or both ways of a fork.
    fn half_height(&self, settings: FollowSettings) -> f32 {
        /// In radians.
        const WIDEST: f32 = 0.58;
        let spread = if settings.calm { 0.0 } else { self.spread.min(WIDEST) * (1.0 - self.rig.attention) };
        self.rig.half_height.max(spread.tan() / settings.aspect)
    }

    /// Looks through the bend: between where the rider is heading and where they will be. Gives the run ahead.
    fn turn_after(&mut self, subject: Subject, ground: &dyn Ground, half_width: f32, smoothing: Smoothing) -> DVec3 {
        /// The share of the way from the run ahead to the rider's own heading at which it looks.
        const WITH_HEADING: f32 = 0.3;
        /// However hard the turn, the run ahead stays within this share of the way to the picture's edge.
        const FURTHEST_ASIDE: f32 = 0.56;
        const FORK_MARGIN: f32 = 1.55;

        let near = self.way_ahead.point(subject, ground, LOOK_AHEAD_SECONDS / 2.0);
        let far = self.way_ahead.point(subject, ground, LOOK_AHEAD_SECONDS);
        let bend = wrap_angle(far.bearing - near.bearing);
        dodge(&mut self.spread, (far.spread * FORK_MARGIN).max(bend.abs()), smoothing);

        let target = near.bearing + wrap_angle(subject.heading - near.bearing) * WITH_HEADING;
        self.yaw.approach(self.yaw.leading + wrap_angle(target - self.yaw.leading), smoothing, YAW_LAG);
        let limit = half_width * FURTHEST_ASIDE;
        let aside = wrap_angle(far.bearing - self.yaw.value);
        let catching_up = (aside - aside.clamp(-limit, limit)) * smoothing.share(YAW_LIMIT_LAG);
        self.yaw.leading += catching_up;
        self.yaw.value += catching_up;
        far.position
    }

    /// Follows the carve, the air, the bumps and the impacts, each of which moves the eye a little.
    fn feel_ride(&mut self, followed: Followed, ground: &dyn Ground, shake: f32, smoothing: Smoothing) {
        const CARVE_BY_SPEED: Ramp = Ramp { zero_at: 4.0, one_at: 22.0 };
        const BOB_BY_METRES_OF_AIR: Ramp = Ramp { zero_at: 2.0, one_at: 0.0 };
        // In metres.
        const LOWEST_BOB: f32 = -0.35;
        const HIGHEST_BOB: f32 = 0.45;

        let Subject { position, velocity, .. } = followed.subject;
        self.carve.approach(followed.carve * CARVE_BY_SPEED.at(velocity.length()), smoothing, CARVE_LAG);
        self.air.approach(air_under(followed, ground), smoothing, AIR_LAG);
        self.dip.approach(shake.min(1.0), smoothing, DIP_LAG);

        let travelled = (position - self.last_position).as_vec3();
        let lie = ground.patch(map_position(position)).lie;
        let rise_over_slope = travelled.y - travelled.x * real(lie.x) - travelled.z * real(lie.z);
        let bump = rise_over_slope * BOB_BY_METRES_OF_AIR.at(self.air.value);
        self.bob = ((self.bob - bump) * smoothing.remainder(BOB_LAG)).clamp(LOWEST_BOB, HIGHEST_BOB);
        self.last_position = position;
    }

    /// Where the eye would be with nothing in its way, to look along `yaw`.
    fn eye_on_open_snow(
        &mut self,
        rider: DVec3,
        yaw: f32,
        ground: &dyn Ground,
        aspect: f32,
        smoothing: Smoothing,
    ) -> DVec3 {
        // For each metre of air the eye drops back, and is left below, by these many metres.
        const PULL_BACK: f32 = 0.4;
        const LEFT_BELOW: f32 = 0.54;
        /// It goes up with a hop, which would otherwise put the rider in front of the run.
        const LEFT_BELOW_BY_METRES: Ramp = Ramp { zero_at: 0.5, one_at: 5.0 };
        // In metres. The swing is to the outside of the hardest carve.
        const SWING_WIDE: f32 = 1.0;
        const SWING_WIDE_WHEN_UPRIGHT: f32 = 0.4;
        const LOWER_IN_CARVE: f32 = 0.15;
        const DIP: f32 = 0.9;
        // On a steep the rider would stand in front of what is coming, so the eye rises. It drops back as well, or it
        // would have to look so far down at them that it lost the horizon.
        const HIGHER_ON_STEEPS: f32 = 0.2;
        const BACK_ON_STEEPS: f32 = 1.7;
        /// An upright screen has the height for the horizon, and its wider lens has shrunk the rider already.
        const BACK_ON_STEEPS_WHEN_UPRIGHT: f32 = 0.5;
        /// In a big air it is low instead.
        const LOWER_OVER_STEEPS: f32 = 0.75;
        const STEEPNESS_BY_GRADE: Ramp = Ramp { zero_at: 0.3, one_at: 0.75 };

        let descent = self.way_ahead.descent(rider, ground);
        self.grade.approach(descent.grade, smoothing, GRADE_LAG);
        let riding = 1.0 - self.rig.attention;
        let air = self.air.value * riding;
        let carve = self.carve.value * riding;

        let grade = self.grade.value * (yaw - descent.bearing).cos();
        let steepness = STEEPNESS_BY_GRADE.at(grade) * riding;
        let aloft = LEFT_BELOW_BY_METRES.at(air);
        let back_on_steeps = BACK_ON_STEEPS.lerp(BACK_ON_STEEPS_WHEN_UPRIGHT, UPRIGHTNESS.at(aspect));
        let pulled_back = air * PULL_BACK + steepness * back_on_steeps * (1.0 - aloft);
        let distance = (self.rig.distance + pulled_back) / grade.hypot(1.0);
        let left_below = air * LEFT_BELOW * aloft;
        let lowered = left_below
            + steepness * (-HIGHER_ON_STEEPS).lerp(LOWER_OVER_STEEPS, aloft)
            + carve.abs() * LOWER_IN_CARVE
            + self.dip.value * DIP;
        let ahead = level_direction(yaw);
        let outwards = ahead.cross(Vec3::Y) * carve * SWING_WIDE.lerp(SWING_WIDE_WHEN_UPRIGHT, UPRIGHTNESS.at(aspect));
        let height = self.rig.height + grade * distance + self.bob - lowered;
        rider + (outwards - ahead * distance + Vec3::Y * height).as_dvec3()
    }

    /// Rises a little where a roll of the ground would hide the run `ahead`. At a true lip that is not enough, and the
    /// ground drops out of view.
    fn peek_over_ground(&mut self, eye: DVec3, ahead: DVec3, ground: &dyn Ground, smoothing: Smoothing) -> DVec3 {
        /// Of the way to the run ahead.
        const SHARES: [f64; 5] = [0.15, 0.3, 0.45, 0.6, 0.75];
        /// In metres.
        const HIGHEST: f32 = 1.3;
        /// Dropping back too keeps the horizon in the picture.
        const BACK_AS_IT_RISES: f64 = 0.7;

        let needed = SHARES.map(|share| {
            let on_sight_line = eye.lerp(ahead, share);
            ((on_snow(ground, on_sight_line).y - on_sight_line.y) / (1.0 - share)) as f32
        });
        let riding = (1.0 - self.rig.attention) * (1.0 - self.air.value).max(0.0);
        self.peek.approach(needed.into_iter().fold(0.0, f32::max).min(HIGHEST) * riding, smoothing, PEEK_LAG);
        let back = (eye - ahead).with_y(0.0).normalize_or_zero();
        eye + (DVec3::Y + back * BACK_AS_IT_RISES) * f64::from(self.peek.value)
    }

    /// The angle by which it looks down the run. The `board`, and the `sight` that it must show, are eye-relative.
    fn pitch(&mut self, board: DVec3, sight: DVec3, keystone: Keystone, aspect: f32, smoothing: Smoothing) -> f32 {
        const ON_THE_LEVEL: f32 = 0.3;
        const SHARE_OF_SLOPE: f32 = 0.1;
        const ADDED_WHEN_UPRIGHT: f32 = 0.06;
        // As shares of the way from the picture's middle to its edge.
        const LOWEST_BOARD: f32 = 0.83;
        const LOWEST_SIGHT: f32 = 0.5;
        const HIGHEST_BOARD: f32 = 0.2;
        const HIGHEST_HEAD: f32 = 0.64;
        /// Metres over the board.
        const HEAD: f64 = 1.6;

        let level =
            ON_THE_LEVEL + SHARE_OF_SLOPE * self.grade.value.atan() + ADDED_WHEN_UPRIGHT * UPRIGHTNESS.at(aspect);
        let to_board = depression(board);
        let for_sight =
            (depression(sight) - keystone.below(LOWEST_SIGHT)).min(to_board + keystone.above(HIGHEST_BOARD));
        self.tilt.approach((for_sight - level).max(0.0), smoothing, TILT_LAG);
        let wanted = (level + self.tilt.value).min(depression(board + DVec3::Y * HEAD) + keystone.above(HIGHEST_HEAD));
        smooth_max(wanted, to_board - keystone.below(LOWEST_BOARD))
    }
}

impl Damped {
    fn approach(&mut self, target: f32, smoothing: Smoothing, lag: f32) {
        smoothing.approach(&mut self.leading, target, lag);
        smoothing.approach(&mut self.value, self.leading, lag);
    }
}

/// The metres of air that the camera makes room for. They come from the flight's timing, so that they swell and fade
/// evenly whatever ground passes beneath, and are gone a moment before the landing.
fn air_under(followed: Followed, ground: &dyn Ground) -> f32 {
    const SECONDS_EARLY: f32 = 0.15;
    const MOST_METRES: f32 = 8.0;

    let Some(flight) = followed.flight else { return 0.0 };
    let position = followed.subject.position;
    let over_chord = real(GRAVITY) / 2.0 * flight.seconds_flown * (flight.seconds_left - SECONDS_EARLY);
    let over_snow = (position.y - on_snow(ground, position).y) as f32;
    over_chord.min(over_snow).clamp(0.0, MOST_METRES)
}

/// The side to which a rig should orbit so that the eye is over the middle of the rider's way.
fn roomier_side(rider: DVec3, ground: &dyn Ground) -> f32 {
    let track = ground.track(map_position(rider));
    let edges = ground.racing_line(track.progress, way_at(ground, track)).edges();
    if track.offset * 2 > edges.from + edges.to { 1.0 } else { -1.0 }
}

/// What must be added to `yaw` to keep the rider in the picture, once the eye has stepped aside.
fn turn_to_show(to_rider: DVec3, yaw: f32, half_width_angle: f32) -> f32 {
    /// As a share of the way from the picture's middle to its edge.
    const FURTHEST_ASIDE: f32 = 0.65;
    let limit = half_width_angle * FURTHEST_ASIDE;
    let aside = wrap_angle(bearing(to_rider) - yaw);
    aside - aside.clamp(-limit, limit)
}

/// The angle by which an offset points below the level.
fn depression(offset: DVec3) -> f32 {
    (-offset.y).atan2(offset.with_y(0.0).length()) as f32
}

/// The greater of two angles, with the corner rounded off so that the camera does not jolt as one takes over.
fn smooth_max(a: f32, b: f32) -> f32 {
    /// In radians.
    const ROUNDING: f32 = 0.05;
    (a + b + (a - b).hypot(ROUNDING)) / 2.0
}

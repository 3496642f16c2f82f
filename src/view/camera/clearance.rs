//! Keeps the eye out of the ground and of all that stands on it, with a clear sight of the rider.

use super::level_direction;
use crate::math::{Smoothing, fixed, map_position, on_snow, precise, radians, real, world_position};
use crate::run_shape::{floor_edge, line_offset, outside, snow_at, way_at};
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use powderline_sim::{Area, ForkWay, Ground, Obstacle, ObstacleKind};

// The time constants of its smoothing, in seconds.
const DODGE_LAG: f32 = 0.07;
const RETURN_LAG: f32 = 0.4;

/// The eye is never closer to the snow than this, in metres.
const SNOW_CLEARANCE: f64 = 0.7;
/// Nor closer to a fence than this, so that it never gets among the crowd.
const FENCE_CLEARANCE: f32 = 0.6;
/// Nor closer than this to anything that stands.
const OBSTACLE_CLEARANCE: f64 = 0.25;
/// Metres from the board to the middle of the body.
pub(super) const BODY_MIDDLE: f64 = 0.85;

/// How the eye has got out of the way.
#[derive(Clone, Debug, Default)]
pub(super) struct Clearance {
    /// The share of its distance by which it has closed in on the rider, in front of a face.
    closed_in: f32,
    /// Metres by which it has risen to see over the ground between them.
    lift: f32,
    /// Metres by which it has moved to the right, away from a tunnel's wall.
    sidestep: f32,
    /// The share of its distance by which it has drawn in after the rider, to pass something that stands.
    tucked_in: f32,
}

impl Clearance {
    /// Where the eye stands, given where it would on open snow. It rises over what is in the way, closes in where
    /// that is too high, follows the rider's own path past rocks and houses, and stays under the roof of a tunnel.
    pub fn place_eye(&mut self, rider: DVec3, mut wanted: DVec3, ground: &dyn Ground, smoothing: Smoothing) -> DVec3 {
        /// The shares of its distance by which it tries closing in.
        const CLOSINGS: [f32; 4] = [0.0, 0.25, 0.5, 0.75];
        /// It would rather close in than rise more metres than this.
        const HIGHEST_LIFT: f32 = 3.0;

        let tunnel = Tunnel::round(rider, wanted, ground);
        let sidestep = tunnel.as_ref().map_or(0.0, |tunnel| tunnel.sidestep);
        dodge(&mut self.sidestep, sidestep, smoothing);
        wanted.x += f64::from(self.sidestep);

        let closed = |share: f32| wanted.lerp(rider, share.into()).with_y(wanted.y);
        let is_clear = |&share: &f32| lift_to_see(rider, closed(share), ground) < HIGHEST_LIFT;
        let closing = CLOSINGS.into_iter().find(is_clear).unwrap_or(CLOSINGS[CLOSINGS.len() - 1]);
        dodge(&mut self.closed_in, closing, smoothing);
        let eye = closed(self.closed_in);
        dodge(&mut self.lift, lift_to_see(rider, eye, ground), smoothing);
        let height = (eye.y + f64::from(self.lift)).min(tunnel.map_or(f64::MAX, |tunnel| tunnel.ceiling));

        self.pass_solids(rider, inside_fence(eye.with_y(height), ground), ground, smoothing)
    }

    /// Draws the eye in towards the rider until it is out of any rock or building. Trees dissolve instead.
    fn pass_solids(&mut self, rider: DVec3, eye: DVec3, ground: &dyn Ground, smoothing: Smoothing) -> DVec3 {
        const STEP: f32 = 0.04;
        const STEPS: u8 = 22;
        /// Metres over the board.
        const HEAD: f64 = 1.8;
        /// It begins to draw in when it comes within these many metres.
        const WARNING: f64 = 1.0;

        let mut solids = Solid::between(rider, eye, WARNING, ground);
        solids.retain(|solid| solid.kind != ObstacleKind::Pine);
        let drawn_in = |share: f32| above_snow(eye.lerp(rider + DVec3::Y * HEAD, share.into()), ground);
        let first_open = |from: f32, margin: f64| {
            let mut shares = (0..=STEPS).map(|step| from + (1.0 - from) * f32::from(step) * STEP);
            shares.find(|&share| !solids.iter().any(|solid| solid.holds(drawn_in(share), margin)))
        };
        dodge(&mut self.tucked_in, first_open(0.0, WARNING).unwrap_or(0.0), smoothing);
        self.tucked_in = first_open(self.tucked_in, OBSTACLE_CLEARANCE).unwrap_or(self.tucked_in);
        drawn_in(self.tucked_in)
    }
}

/// Gets out of the way quickly, and comes back slowly.
pub(super) fn dodge(value: &mut f32, target: f32, smoothing: Smoothing) {
    smoothing.approach(value, target, if target.abs() > value.abs() { DODGE_LAG } else { RETURN_LAG });
}

/// Whether the snow stands between two positions.
pub(super) fn is_hidden_by_snow(from: DVec3, to: DVec3, ground: &dyn Ground) -> bool {
    const SAMPLES: u8 = 12;
    let mut on_sight_line = (1..SAMPLES).map(|sample| from.lerp(to, f64::from(sample) / f64::from(SAMPLES)));
    on_sight_line.any(|point| point.y < on_snow(ground, point).y)
}

/// Whether a position is in a tunnel, or so near to one along the run that only a camera at its heels can see it.
pub(super) fn is_near_tunnel(position: DVec3, ground: &dyn Ground) -> bool {
    const METRES_ALONG: [f64; 3] = [-14.0, 0.0, 14.0];
    let track = ground.track(map_position(position));
    let is_walled = |along: &f64| is_walled(ground, precise(track.progress) + along);
    way_at(ground, track) == ForkWay::Bold && METRES_ALONG.iter().any(is_walled)
}

/// Moves the eye inside the run's fence, if it has one.
pub(super) fn inside_fence(eye: DVec3, ground: &dyn Ground) -> DVec3 {
    let track = ground.track(map_position(eye));
    let Some(lane) = ground.lane(track.progress) else { return eye };
    let too_far = (real(track.offset.abs() - lane.fence) + FENCE_CLEARANCE).max(0.0);
    let right = Vec3::Y.cross(level_direction(radians(track.forward)));
    eye - (right * (too_far * real(track.offset).signum())).as_dvec3()
}

/// Raises the eye until its near plane, which reaches out round it, cuts neither the snow nor a wall.
pub(super) fn above_snow(eye: DVec3, ground: &dyn Ground) -> DVec3 {
    /// In metres.
    const REACH: f64 = 0.6;
    const CLEARANCE_AT_REACH: f64 = 0.5;
    let around = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].map(|way| on_snow(ground, eye + way * REACH).y);
    let beside_walls = around.into_iter().fold(f64::MIN, f64::max) + CLEARANCE_AT_REACH;
    eye.with_y(eye.y.max(beside_walls).max(on_snow(ground, eye).y + SNOW_CLEARANCE))
}

/// The metres by which an eye must rise to see the rider's body over the snow between them.
fn lift_to_see(rider: DVec3, eye: DVec3, ground: &dyn Ground) -> f32 {
    /// Of the way from the rider to the eye.
    const SHARES: [f64; 4] = [0.25, 0.5, 0.75, 1.0];
    /// In metres.
    const CLEARANCE_AT_EYE: f64 = 1.1;

    let lifts = SHARES.map(|share| {
        let on_sight_line = (rider + DVec3::Y * BODY_MIDDLE).lerp(eye, share);
        (on_snow(ground, on_sight_line).y - on_sight_line.y) / share + CLEARANCE_AT_EYE
    });
    lifts.into_iter().fold(0.0, f64::max) as f32
}

/// The room that something which stands on the snow takes up.
pub(crate) struct Solid {
    kind: ObstacleKind,
    foot: DVec3,
    radius: f64,
    trunk_radius: f64,
    height: f64,
    /// As an [`Obstacle`]'s.
    span: DVec2,
}

impl Solid {
    /// Those that reach within `margin` metres of the rectangle between two positions. People and bushes are too
    /// slight to count.
    pub fn between(from: DVec3, to: DVec3, margin: f64, ground: &dyn Ground) -> Vec<Self> {
        let area = Area::spanning(map_position(from), map_position(to)).grown(fixed(margin));
        let mut solids = Vec::new();
        ground.obstacles(area, 0, &mut |obstacle| {
            if !matches!(obstacle.kind, ObstacleKind::Bush | ObstacleKind::Hiker | ObstacleKind::Stander) {
                solids.push(Self::new(obstacle));
            }
        });
        solids
    }

    fn new(obstacle: &Obstacle) -> Self {
        Self {
            kind: obstacle.kind,
            foot: world_position(obstacle.foot),
            radius: precise(obstacle.radius),
            trunk_radius: precise(obstacle.base_radius()),
            height: precise(obstacle.height),
            span: DVec2::new(precise(obstacle.span.x), precise(obstacle.span.z)),
        }
    }

    /// Whether a position is inside it, or within `margin` metres.
    pub fn holds(&self, position: DVec3, margin: f64) -> bool {
        let offset = position - self.foot;
        if offset.y > self.height + margin {
            return false;
        }
        let canopy_base = precise(Obstacle::CANOPY_BASE);
        let outside = match self.kind {
            ObstacleKind::Pine if offset.y < canopy_base - margin => offset.xz().length() - self.trunk_radius,
            ObstacleKind::Pine => {
                offset.xz().length() - self.radius * (self.height - offset.y) / (self.height - canopy_base)
            }
            ObstacleKind::Chalet | ObstacleKind::Terminal => offset.xz().abs().max_element() - self.radius,
            _ => {
                let along = offset.xz().dot(self.span) / self.span.length_squared().max(f64::EPSILON);
                offset.xz().distance(self.span * along.clamp(-1.0, 1.0)) - (self.radius - self.span.length())
            }
        };
        outside < margin
    }
}

/// A way between two sheer walls, which has a roof.
struct Tunnel {
    /// Metres to the right that keep the eye off its walls.
    sidestep: f32,
    /// The greatest height for the eye.
    ceiling: f64,
}

impl Tunnel {
    /// The tunnel that the rider is in, or that the eye is in behind them.
    fn round(rider: DVec3, eye: DVec3, ground: &dyn Ground) -> Option<Self> {
        // In metres.
        const WALL_CLEARANCE: f64 = 1.0;
        const HEADROOM: f64 = 4.2;

        let track = ground.track(map_position(rider));
        if way_at(ground, track) == ForkWay::Safe || outside(ground, track, ForkWay::Bold) > WALL_CLEARANCE {
            return None;
        }
        let eye = ground.track(map_position(eye));
        let progress = precise(eye.progress);
        if !is_walled(ground, precise(track.progress)) && !is_walled(ground, progress) {
            return None;
        }
        let edge = |side: f64| floor_edge(ground, progress, ForkWay::Bold, side) - side * WALL_CLEARANCE;
        let offset = precise(eye.offset);
        let between = offset.max(edge(-1.0)).min(edge(1.0));
        Some(Self { sidestep: (between - offset) as f32, ceiling: bold_floor(ground, progress) + HEADROOM })
    }
}

/// The height of the bold way's line.
fn bold_floor(ground: &dyn Ground, progress: f64) -> f64 {
    snow_at(ground, progress, line_offset(ground, progress, ForkWay::Bold)).position.y
}

/// Whether the bold way runs between two sheer walls.
fn is_walled(ground: &dyn Ground, progress: f64) -> bool {
    // In metres.
    const INTO_WALL: f64 = 2.5;
    const LEAST_WALL_HEIGHT: f64 = 4.0;

    let in_wall = |side: f64| floor_edge(ground, progress, ForkWay::Bold, side) + side * INTO_WALL;
    let top = |side: f64| snow_at(ground, progress, in_wall(side)).position.y;
    top(-1.0).min(top(1.0)) > bold_floor(ground, progress) + LEAST_WALL_HEIGHT
}

//! What the follow camera does on a run that bends, forks and has walls: where it looks, and how it keeps clear.

use super::Subject;
use crate::math::{Smoothing, fixed, map_position, on_snow, precise, real};
use crate::run_shape::{WAYS, floor_edge, line_offset, outside, progress_after, snow_at, way_at};
use glam::{DVec3, FloatExt, Vec3};
use powderline_sim::tuning::GRAVITY;
use powderline_sim::{ForkWay, Ground, SnowFlag};

// The time constants of its smoothing, in seconds.
const WAY_LAG: f32 = 0.15;
const DODGE_LAG: f32 = 0.07;
const RETURN_LAG: f32 = 0.4;

/// What it remembers from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct WindingRun {
    /// From 0 when it looks down the safe way to 1 when it looks down the bold one.
    boldness: f32,
    /// At the mouth of a fork, the angle from where it looks to the nearer way.
    spread: f32,
    /// The share of its distance by which the eye has closed in on the rider, in front of a face.
    closed_in: f32,
    /// Metres by which it has risen to see over the ground between them.
    lift: f32,
    /// Metres by which it has moved to the right, away from a tunnel's wall.
    sidestep: f32,
}

impl WindingRun {
    /// The angle to the point of the rider's way that is `metres` ahead.
    pub fn line_ahead(&mut self, subject: Subject, ground: &dyn Ground, metres: f64, smoothing: Smoothing) -> f32 {
        smoothing.approach(&mut self.boldness, boldness(subject, ground), WAY_LAG);
        let [safe, bold] = WAYS.map(|way| angle_down_way(subject, ground, way, metres));
        dodge(&mut self.spread, (bold - safe).abs() * self.boldness.min(1.0 - self.boldness), smoothing);
        safe.lerp(bold, self.boldness)
    }

    /// The tangent of half the horizontal field of view that shows both ways of a fork. An upright screen's is less.
    pub fn least_half_width(&self) -> f32 {
        const MARGIN: f32 = 1.35;
        /// In radians.
        const WIDEST: f32 = 0.56;
        (self.spread * MARGIN).min(WIDEST).tan()
    }

    /// The drop per metre along the rider's way. The ground straight ahead would not do: it is often a wall.
    pub fn grade(&self, position: DVec3, ground: &dyn Ground) -> f32 {
        // In metres down the run.
        const BEHIND: f64 = 6.0;
        const BEFORE: f64 = 20.0;
        /// A sample that falls in a crevasse is taken this much further on.
        const OVER_CREVASSE: f64 = 15.0;

        let progress = precise(ground.track(map_position(position)).progress);
        let [safe, bold] = WAYS.map(|way| {
            let [from, to] = [-BEHIND, BEFORE].map(|down| {
                let on_line = |down: f64| snow_at(ground, progress + down, line_offset(ground, progress + down, way));
                let snow = on_line(down);
                let is_chasm = snow.sample.is(SnowFlag::Chasm);
                if is_chasm { on_line(down + OVER_CREVASSE * down.signum()).position } else { snow.position }
            });
            ((from.y - to.y) / (to - from).with_y(0.0).length()) as f32
        });
        safe.lerp(bold, self.boldness)
    }

    /// Where the eye stands, given where it would on open snow. It rises over what is in the way, closes in where
    /// that is too high, and stays between the walls and under the roof of a tunnel.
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
        eye.with_y(height.max(lowest_beside_walls(eye, ground)))
    }
}

/// Where a rider who is in the air will come down.
pub(super) fn landing(subject: Subject, ground: &dyn Ground) -> Option<DVec3> {
    const STEP_SECONDS: f32 = 0.15;
    const STEPS: u8 = 28;
    /// A rider who is fewer metres than this over the snow sees the landing anyway.
    const LEAST_HEIGHT: f64 = 1.0;

    if subject.position.y - on_snow(ground, subject.position).y < LEAST_HEIGHT {
        return None;
    }
    let fall = Vec3::NEG_Y * real(GRAVITY) / 2.0;
    (1..=STEPS).find_map(|step| {
        let seconds = f32::from(step) * STEP_SECONDS;
        let position = subject.position + ((subject.velocity + fall * seconds) * seconds).as_dvec3();
        Some(on_snow(ground, position)).filter(|snow| snow.y >= position.y)
    })
}

/// Gets out of the way quickly, and comes back slowly.
fn dodge(value: &mut f32, target: f32, smoothing: Smoothing) {
    smoothing.approach(value, target, if target.abs() > value.abs() { DODGE_LAG } else { RETURN_LAG });
}

/// Which way the rider is making for, from 0 to 1. Until the two have parted it is a half, so that both show.
fn boldness(subject: Subject, ground: &dyn Ground) -> f32 {
    const SECONDS_AHEAD: f32 = 0.35;
    /// The ways have parted once their lines are about this many metres apart.
    const PARTED: f64 = 6.0;
    /// The rider has chosen once they are this share of the way from between the lines to either.
    const CHOSEN: f64 = 0.5;

    let soon = ground.track(map_position(subject.position + (subject.velocity * SECONDS_AHEAD).as_dvec3()));
    let [safe, bold] = WAYS.map(|way| line_offset(ground, precise(soon.progress), way));
    let apart = bold - safe;
    let lean = (precise(soon.offset) - safe.midpoint(bold)) * apart / (apart * apart + PARTED * PARTED);
    (0.5 + lean / CHOSEN).clamp(0.0, 1.0) as f32
}

/// A rider who is wide of the line is taken to come back to it gently, and to stay on the floor if they are on it.
fn angle_down_way(subject: Subject, ground: &dyn Ground, way: ForkWay, metres: f64) -> f32 {
    /// Metres across for each metre along.
    const CONVERGENCE: f64 = 0.25;

    let here = map_position(subject.position);
    let track = ground.track(here);
    let progress = progress_after(ground, precise(track.progress), way, metres);
    let aside = precise(track.offset) - line_offset(ground, precise(track.progress), way);
    let still_aside = aside - aside.clamp(-metres * CONVERGENCE, metres * CONVERGENCE);
    let astray = outside(ground, track, way).max(0.0);
    let [left, right] = [-1.0, 1.0].map(|side| floor_edge(ground, progress, way, side) + side * astray);
    let offset = (line_offset(ground, progress, way) + still_aside).clamp(left, right);
    let towards = ground.point(fixed(progress), fixed(offset)) - here;
    real(towards.x).atan2(real(towards.z))
}

/// The metres by which an eye must rise to see the rider's body over the snow between them.
fn lift_to_see(rider: DVec3, eye: DVec3, ground: &dyn Ground) -> f32 {
    /// Of the way from the rider to the eye.
    const SHARES: [f64; 4] = [0.25, 0.5, 0.75, 1.0];
    // In metres.
    const BODY: f64 = 0.9;
    const CLEARANCE_AT_EYE: f64 = 1.6;

    let lifts = SHARES.map(|share| {
        let on_sight_line = (rider + DVec3::Y * BODY).lerp(eye, share);
        (on_snow(ground, on_sight_line).y - on_sight_line.y) / share + CLEARANCE_AT_EYE
    });
    lifts.into_iter().fold(0.0, f64::max) as f32
}

/// The least height at which an eye's near plane, which reaches out round it, cuts no wall.
fn lowest_beside_walls(eye: DVec3, ground: &dyn Ground) -> f64 {
    /// In metres.
    const REACH: f64 = 0.65;
    let around = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].map(|way| on_snow(ground, eye + way * REACH).y);
    around.into_iter().fold(f64::MIN, f64::max) + REACH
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
        const INTO_WALL: f64 = 2.5;
        const LEAST_WALL_HEIGHT: f64 = 4.0;
        const WALL_CLEARANCE: f64 = 1.0;
        const HEADROOM: f64 = 4.2;

        let track = ground.track(map_position(rider));
        if way_at(ground, track) == ForkWay::Safe || outside(ground, track, ForkWay::Bold) > WALL_CLEARANCE {
            return None;
        }
        let edge = |progress: f64, side: f64| floor_edge(ground, progress, ForkWay::Bold, side);
        let floor = |progress: f64| snow_at(ground, progress, line_offset(ground, progress, ForkWay::Bold)).position.y;
        let is_walled = |progress: f64| {
            let top = |side: f64| snow_at(ground, progress, edge(progress, side) + side * INTO_WALL).position.y;
            top(-1.0).min(top(1.0)) > floor(progress) + LEAST_WALL_HEIGHT
        };
        let eye = ground.track(map_position(eye));
        let progress = precise(eye.progress);
        if !is_walled(precise(track.progress)) && !is_walled(progress) {
            return None;
        }
        let offset = precise(eye.offset);
        let between = offset.max(edge(progress, -1.0) + WALL_CLEARANCE).min(edge(progress, 1.0) - WALL_CLEARANCE);
        Some(Self { sidestep: (between - offset) as f32, ceiling: floor(progress) + HEADROOM })
    }
}

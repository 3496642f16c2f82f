//! The quick line down one way of a leg, and the speeds that it allows.

use super::curve::{self, Path, SPACING};
use super::plan::Lip;
use crate::tuning::{PLANNED_BRAKE, TURN_RATE, UNLIMITED_SPEED, snow};
use crate::{Fx, Interval, RacingLine, Surface, Vec2, fx};
use alloc::vec::Vec;

/// The line is the way's middle, averaged twice over this many metres up and down.
const CUTTING: i32 = 14;
/// Metres that it keeps from the edge.
const MARGIN: Fx = fx!(1.2);
/// A line that curves less than this is as good as straight for the length of a jump.
const NEARLY_STRAIGHT: Fx = fx!(0.007);
/// A speed along the slope is about this many times the level speed that a bend, seen from above, allows.
const ALONG_SLOPE: Fx = fx!(1.08);
/// What lies this far past the end of the leg is as good as never, in metres.
const NEVER: i32 = 1000;

/// One way of a leg, at each station.
pub(super) struct WayProfile<'a> {
    pub middle: &'a Path,
    pub half_width: Vec<Fx>,
    /// From 0 for packed snow to 1 for ice.
    pub ice: Vec<Fx>,
    /// In order.
    pub lips: Vec<Lip>,
}

/// The line at each station of a leg that begins at `depth`. Its offsets are from `run`, the middle of the safe way.
pub(super) fn plot(way: &WayProfile, run: &Path, depth: i32) -> Vec<RacingLine> {
    let path = cut_corners(way);
    let never = Fx::int(depth + path.x.len() as i32 * SPACING + NEVER);
    let mut safe_speed = UNLIMITED_SPEED;
    let mut next_bend = never;
    let mut lines = Vec::with_capacity(path.x.len());
    for index in (0..path.x.len()).rev() {
        let at = index as i32 * SPACING;
        let curvature = path.curvature[index];
        if curvature.abs() > NEARLY_STRAIGHT {
            next_bend = Fx::int(depth + at);
        }
        let braking = (safe_speed.squared() + PLANNED_BRAKE * (2 * SPACING)).sqrt();
        safe_speed = braking.min(hold_speed(curvature, way.ice[index]));
        let lip = way.lips.iter().find(|lip| lip.at >= at);
        let from_middle = (path.x[index] - way.middle.x[index]) * way.middle.cosine[index];
        lines.push(RacingLine {
            offset: path.x[index] - run.x[index],
            forward: Vec2::new(path.slope[index], Fx::ONE).angle(),
            foreshortening: path.cosine[index],
            room: Interval { from: -way.half_width[index] - from_middle, to: way.half_width[index] - from_middle },
            curvature,
            safe_speed,
            next_bend,
            next_lip: lip.map_or(never, |lip| Fx::int(depth + lip.at)),
            lip_is_gap: lip.is_some_and(|lip| lip.is_gap),
        });
    }
    lines.reverse();
    lines
}

fn cut_corners(way: &WayProfile) -> Path {
    let straighter = curve::smoothed(&curve::smoothed(&way.middle.x, CUTTING), CUTTING);
    let last = straighter.len() - 1;
    let mut x = Vec::with_capacity(straighter.len());
    for (index, (&middle, wanted)) in way.middle.x.iter().zip(straighter).enumerate() {
        // The line nears the edge ever more slowly, so that meeting it puts no kink in the line.
        let limit = way.half_width[index] - MARGIN;
        let cut = wanted - middle;
        // It ends in the middle, where the next leg's begins.
        let inside_leg = Fx::ratio((last - index) as i32 * SPACING, CUTTING).unit();
        x.push(middle + cut * limit / Vec2::new(cut, limit).length() * inside_leg);
    }
    Path::new(x)
}

/// The highest speed at which an edge both holds and turns quickly enough.
fn hold_speed(curvature: Fx, ice: Fx) -> Fx {
    let radius = Fx::ONE / curvature.abs().max(fx!(0.001));
    let grip = ice.mix(snow(Surface::Snow).grip, snow(Surface::Ice).grip);
    ((grip * radius).sqrt().min(TURN_RATE * Fx::TAU * radius) * ALONG_SLOPE).min(UNLIMITED_SPEED)
}

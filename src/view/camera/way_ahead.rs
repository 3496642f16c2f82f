//! What the follow camera knows of the run before the rider: which way it goes, and how steeply.

use super::Subject;
use crate::math::{Ramp, Smoothing, map_position, precise, radians, real};
use crate::run_shape::{WAYS, floor_edge, line_offset, outside, progress_after, snow_at};
use glam::DVec3;
use powderline_sim::{ForkWay, Ground, SnowFlag};

/// The time constant with which it changes its mind at a fork, in seconds.
const WAY_LAG: f32 = 0.12;
/// However slow the rider, it looks ahead as if they made this many m/s.
const LEAST_SPEED: f32 = 7.0;

/// It follows the way that the rider is making for.
#[derive(Clone, Debug, Default)]
pub(super) struct WayAhead {
    /// From 0 when it looks down the safe way to 1 when it looks down the bold one.
    boldness: f32,
}

/// The run at some time ahead.
pub(super) struct PointAhead {
    pub position: DVec3,
    /// The angle from the rider to it.
    pub bearing: f32,
    /// At the mouth of a fork, about the angle from that to either way. It fades as the rider chooses one.
    pub spread: f32,
}

/// How the run falls where the rider is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Descent {
    /// The drop per metre.
    pub grade: f32,
    /// The angle in which it runs.
    pub bearing: f32,
}

impl WayAhead {
    pub fn choose_way(&mut self, subject: Subject, ground: &dyn Ground, smoothing: Smoothing) {
        smoothing.approach(&mut self.boldness, boldness(subject, ground), WAY_LAG);
    }

    /// Where the rider should be in so many `seconds`.
    pub fn point(&self, subject: Subject, ground: &dyn Ground, seconds: f32) -> PointAhead {
        let metres = f64::from(subject.velocity.length().max(LEAST_SPEED) * seconds);
        let [safe, bold] = WAYS.map(|way| point_down_way(subject, ground, way, metres));
        let position = safe.lerp(bold, self.boldness.into());
        let between_ways = (safe - subject.position).with_y(0.0).angle_between((bold - subject.position).with_y(0.0));
        let spread = between_ways as f32 * (self.boldness * (1.0 - self.boldness)).sqrt();
        PointAhead { position, bearing: bearing(position - subject.position), spread }
    }

    /// It is measured along the rider's way. The ground straight ahead would not do: it is often a wall.
    pub fn descent(&self, position: DVec3, ground: &dyn Ground) -> Descent {
        // In metres down the run.
        const BEHIND: f64 = 6.0;
        const BEFORE: f64 = 16.0;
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
            to - from
        });
        let span = safe.lerp(bold, self.boldness.into());
        Descent { grade: (-span.y / span.with_y(0.0).length()) as f32, bearing: bearing(span) }
    }
}

/// The angle of an offset, to the right of the fall line.
pub(super) fn bearing(offset: DVec3) -> f32 {
    offset.x.atan2(offset.z) as f32
}

/// The snow `metres` down a way. The rider is taken to keep their place across it, and to stay on its floor if they
/// are on it. Where it is so wide and straight that it has no line, they are taken to go where they are heading.
pub(super) fn point_down_way(subject: Subject, ground: &dyn Ground, way: ForkWay, metres: f64) -> DVec3 {
    // In metres.
    const FREEDOM_BY_WIDTH: Ramp = Ramp { zero_at: 24.0, one_at: 56.0 };
    const FREEDOM_BY_NEXT_BEND: Ramp = Ramp { zero_at: 400.0, one_at: 900.0 };
    /// However far across they are heading, they are taken to make this share of their way down.
    const LEAST_DESCENT: f64 = 0.5;

    let track = ground.track(map_position(subject.position));
    let line = ground.racing_line(track.progress, way);
    let slant = f64::from(subject.heading - radians(line.forward));
    let freedom = FREEDOM_BY_WIDTH.at(real(line.room.to - line.room.from));
    let freedom = f64::from(freedom * FREEDOM_BY_NEXT_BEND.at(real(line.next_bend - track.progress)));
    let along = metres * (1.0 - freedom * (1.0 - slant.cos().max(LEAST_DESCENT)));
    let progress = progress_after(ground, precise(track.progress), way, along);
    let aside = precise(track.offset - line.offset) + metres * freedom * slant.sin();
    let astray = outside(ground, track, way).max(0.0);
    let [left, right] = [-1.0, 1.0].map(|side| floor_edge(ground, progress, way, side) + side * astray);
    snow_at(ground, progress, (line_offset(ground, progress, way) + aside).clamp(left, right)).position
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

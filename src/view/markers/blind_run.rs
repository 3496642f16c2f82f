//! Where a lip or a wall hides the next two seconds of the run, its edges show through as dashed lines.
//!
//! Every dash is queued. The depth test leaves only those that something hides, so a run in plain view has none.

use super::TRACK_SIDES;
use super::waymarks::way_colour;
use crate::batches::Billboard;
use crate::camera::Subject;
use crate::math::{Ramp, fixed, map_position, precise};
use crate::palette::PAPER;
use crate::run_shape::{WAYS, floor_edge, line_offset, outside, snow_at};
use crate::scene::DrawList;
use glam::{DVec3, Vec3};
use powderline_sim::{ForkWay, Ground, SnowFlag};

/// Metres down the run. The dashes keep their places on the snow, so they stream past as it does.
const SPACING: f64 = 3.5;
// A dash's strength, by the seconds in which the rider reaches it.
const WHEN_NEAR: Ramp = Ramp { zero_at: 0.3, one_at: 0.7 };
const WHEN_FAR: Ramp = Ramp { zero_at: 2.7, one_at: 2.1 };
/// By the rider's speed in m/s.
const BY_SPEED: Ramp = Ramp { zero_at: 6.0, one_at: 12.0 };
/// By the metres that the rider is outside a way.
const BY_METRES_ASTRAY: Ramp = Ramp { zero_at: 9.0, one_at: 3.0 };

/// One dash on an edge of a way.
pub(crate) struct Dash {
    pub middle: DVec3,
    /// From its middle to its lower end.
    half_span: Vec3,
    way: ForkWay,
    /// From 0 to 1.
    pub strength: f32,
}

pub(crate) fn queue(list: &mut DrawList, subject: Subject) {
    const OPACITY: f32 = 0.8;
    // A dash is this many metres to each side of its line, and more with distance, so that the furthest still show.
    const HALF_WIDTH: f32 = 0.08;
    const HALF_WIDTH_PER_METRE: f32 = 0.004;
    const HARDNESS: f32 = 4.0;
    /// The share of white in its colour, by which it shows against a dark wall too.
    const PALENESS: f32 = 0.15;

    for dash in dashes(subject, list.ground) {
        let centre = list.camera.relative(dash.middle);
        let colour = way_colour(dash.way).lerp(PAPER, PALENESS).extend(OPACITY * dash.strength);
        let billboard = Billboard {
            centre,
            radius: HALF_WIDTH + HALF_WIDTH_PER_METRE * centre.length(),
            streak: dash.half_span,
            top_colour: colour,
            bottom_colour: colour,
            hardness: HARDNESS,
        };
        list.blended.queue_where_hidden(list.camera, billboard);
    }
}

/// The dashes along each way that the rider is on or beside.
pub(crate) fn dashes(subject: Subject, ground: &dyn Ground) -> Vec<Dash> {
    /// Two ways are one until their lines are this many metres apart.
    const PARTED: f64 = 1.0;

    let speed = subject.velocity.length();
    let track = ground.track(map_position(subject.position));
    let presence = WAYS.map(|way| BY_SPEED.at(speed) * BY_METRES_ASTRAY.at(outside(ground, track, way) as f32));
    let [safe_presence, _] = presence;
    let mut dashes = Vec::new();
    for (way, presence) in WAYS.into_iter().zip(presence).filter(|&(_, presence)| presence > 0.0) {
        let mut progress = precise(track.progress);
        let mut seconds = 0.0;
        while seconds < WHEN_FAR.zero_at {
            let next = ((progress / SPACING).floor() + 1.0) * SPACING;
            let foreshortening = precise(ground.racing_line(fixed(next), way).foreshortening);
            seconds += ((next - progress) / foreshortening) as f32 / speed;
            progress = next;
            let [safe, bold] = WAYS.map(|way| line_offset(ground, progress, way));
            let is_shared = (safe - bold).abs() < PARTED;
            if way == ForkWay::Bold && is_shared && safe_presence > 0.0 {
                continue;
            }
            let strength = presence * WHEN_NEAR.at(seconds) * WHEN_FAR.at(seconds);
            for [top, bottom] in TRACK_SIDES.into_iter().filter_map(|side| dash_ends(ground, progress, way, side)) {
                let half_span = (bottom - top).as_vec3() / 2.0;
                let way = if is_shared { ForkWay::Safe } else { way };
                dashes.push(Dash { middle: top.midpoint(bottom), half_span, way, strength });
            }
        }
    }
    dashes
}

/// There is no dash in a crevasse, and one at a brink does not plunge down its face.
fn dash_ends(ground: &dyn Ground, progress: f64, way: ForkWay, side: f64) -> Option<[DVec3; 2]> {
    // In metres. It floats, so that no mere bump counts as hiding it.
    const LENGTH: f64 = 2.2;
    const HEIGHT: f64 = 0.6;
    const STEEPEST_DROP: f64 = 2.0;

    let [top, bottom] = [progress, progress + LENGTH].map(|at| snow_at(ground, at, floor_edge(ground, at, way, side)));
    if top.sample.is(SnowFlag::Chasm) {
        return None;
    }
    let drop = (top.position.y - bottom.position.y).clamp(-STEEPEST_DROP, STEEPEST_DROP);
    Some([top.position, bottom.position.with_y(top.position.y - drop)].map(|snow| snow + DVec3::Y * HEIGHT))
}

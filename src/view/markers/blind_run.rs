//! Where a lip or a wall hides the next two seconds of the run, its edges show through as dotted lines.
//!
//! Every dot is queued. The depth test leaves only those that something hides, so a run in plain view has none.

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

/// Metres down the run. The dots keep their places on the snow, so they stream past as it does.
const SPACING: f64 = 2.5;
// A dot's strength, by the seconds in which the rider reaches it.
const WHEN_NEAR: Ramp = Ramp { zero_at: 0.3, one_at: 0.7 };
const WHEN_FAR: Ramp = Ramp { zero_at: 2.7, one_at: 2.1 };
/// By the rider's speed in m/s.
const BY_SPEED: Ramp = Ramp { zero_at: 6.0, one_at: 12.0 };
/// By the metres that the rider is outside a way.
const BY_METRES_ASTRAY: Ramp = Ramp { zero_at: 9.0, one_at: 3.0 };

/// One dot on an edge of a way.
pub(crate) struct Dot {
    pub position: DVec3,
    pub way: ForkWay,
    /// From 0 to 1.
    pub strength: f32,
}

pub(crate) fn queue(list: &mut DrawList, subject: Subject) {
    const OPACITY: f32 = 0.85;
    // A dot is this many metres in radius, and more with distance, so that the furthest still show.
    const RADIUS: f32 = 0.16;
    const RADIUS_PER_METRE: f32 = 0.0045;
    /// Its white rim, by which it shows against a dark wall too, is this many times as wide.
    const RIM: f32 = 1.45;
    const HARDNESS: f32 = 4.0;

    for dot in dots(subject, list.ground) {
        let centre = list.camera.relative(dot.position);
        let radius = RADIUS + RADIUS_PER_METRE * centre.length();
        for (radius, colour) in [(radius * RIM, PAPER), (radius, way_colour(dot.way))] {
            let colour = colour.extend(OPACITY * dot.strength);
            let disc = Billboard {
                centre,
                radius,
                streak: Vec3::ZERO,
                top_colour: colour,
                bottom_colour: colour,
                hardness: HARDNESS,
            };
            list.blended.queue_where_hidden(list.camera, disc);
        }
    }
}

/// The dots along each way that the rider is on or beside.
pub(crate) fn dots(subject: Subject, ground: &dyn Ground) -> Vec<Dot> {
    /// Metres over the snow, so that no mere bump counts as hiding one.
    const HEIGHT: f64 = 0.6;
    /// Two ways are one until their lines are this many metres apart.
    const PARTED: f64 = 1.0;

    let speed = subject.velocity.length();
    let track = ground.track(map_position(subject.position));
    let presence = WAYS.map(|way| BY_SPEED.at(speed) * BY_METRES_ASTRAY.at(outside(ground, track, way) as f32));
    let [safe_presence, _] = presence;
    let mut dots = Vec::new();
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
            for side in TRACK_SIDES {
                let snow = snow_at(ground, progress, floor_edge(ground, progress, way, side));
                if !snow.sample.is(SnowFlag::Chasm) {
                    let way = if is_shared { ForkWay::Safe } else { way };
                    dots.push(Dot { position: snow.position + DVec3::Y * HEIGHT, way, strength });
                }
            }
        }
    }
    dots
}

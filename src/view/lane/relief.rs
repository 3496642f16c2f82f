//! The lie of the land round a course: the lane itself, a terrace behind each fence, and then hills.
//!
//! The hills stand on a weighted mean of the whole track's heights, so they are one smooth surface however
//! the track winds, and between two stretches they climb from the lower to the upper.

use crate::math::{fixed, map, precise, real, smoothstep, vector};
use glam::{DVec3, FloatExt, Vec2, Vec3, Vec3Swizzles};
use powderline_sim::course::Station;
use powderline_sim::tuning::{COURSE_LEAD_IN, COURSE_RUN_OUT};
use powderline_sim::{Course, Ground, Rng, Seed};
use std::ops::Range;

/// The terrace's width in metres, and its rise per metre.
pub(super) const TERRACE: (f32, f32) = (5.0, 0.3);
/// From this far outside the fence the land is all hill. It is under half the least gap between two stretches.
const WILD: f32 = 22.0;
/// Metres between the marks along the track that the hills stand on.
const SPACING: f32 = 16.0;
/// From far off, this many marks count as one.
const GROUP: usize = 8;
/// Marks further off than this weigh too little to count.
const HEEDED: f32 = 1800.0;
/// The valley runs on this far past each end of the track.
const BEYOND: f32 = 320.0;
/// The most that it may rise or fall, per metre, from any part of the track.
const STEEPEST: f32 = 1.2;
/// Nearer than about the root of this, a mark's weight stops growing.
const SOFTNESS: f32 = 400.0;

pub(super) struct Relief {
    pub course: Course,
    pub seed: Seed,
    /// The progress over which there is a track.
    pub reach: Range<f32>,
    /// A point of the centre line, and the distance from it to the fence if there is one.
    marks: Vec<(Vec3, Option<f32>)>,
}

/// The land at one spot.
#[derive(Clone, Copy)]
pub(super) struct Land {
    pub height: f32,
    /// Metres outside the nearest fence.
    pub out: f32,
    /// The height of the hills' coarse mesh, which must pass under the track's fine one.
    pub sunk: f32,
}

impl Relief {
    pub fn new(course: Course, seed: Seed) -> Self {
        let reach = -real(COURSE_LEAD_IN)..real(course.length() + COURSE_RUN_OUT);
        let mark = |index: usize| {
            let progress = reach.start - BEYOND + index as f32 * SPACING;
            let station = course.station(fixed(progress.into()));
            // Past the run-out the valley drops away, which opens the view.
            let drop = (progress - reach.end).max(0.0) * 0.3;
            let fenced = (reach.start - SPACING..reach.end + SPACING).contains(&progress);
            (vector(station.centre) - Vec3::Y * drop, fenced.then(|| real(station.fence())))
        };
        let all: Vec<_> = (0..((reach.end - reach.start + 2.0 * BEYOND) / SPACING) as usize).map(mark).collect();
        // Where the valley would run on over another stretch, or under it, it ends short of making a cliff there.
        let clashes = |&(at, fence): &(Vec3, Option<f32>)| {
            let steep = |other: Vec3| (at.y - other.y).abs() > STEEPEST * at.xz().distance(other.xz());
            fence.is_none() && all.iter().any(|&(other, fence)| fence.is_some() && steep(other))
        };
        let (above, below) = all.split_at(all.len() / 2);
        let above = above.rsplit(clashes).next().unwrap_or_default();
        let marks = [above, below.split(clashes).next().unwrap_or_default()].concat();
        Self { course, seed, reach, marks }
    }

    pub fn land(&self, at: Vec2) -> Land {
        let (hill, out) = self.hill(at);
        if out > WILD + 3.0 {
            return Land { height: hill, out, sunk: hill };
        }
        let track = self.course.track(map(DVec3::new(at.x.into(), 0.0, at.y.into())));
        let station = self.course.station(track.progress);
        let (foot, out) =
            (real(station.height(track.offset)), self.out(&station, real(track.progress), real(track.offset)));
        let height = terraced(foot, out, hill);
        // A cell reaches 14 m from any point in it, so a ceiling that is a plane that far out holds for the whole cell.
        let ceiling = if out < 15.0 { foot + (out - TERRACE.0) * 0.7 - plunge(&station) } else { f32::MAX };
        Land { height, out, sunk: (height - 2.0 * smoothstep(out, 17.0, 6.0)).min(ceiling) }
    }

    /// The land at a place in track coordinates, and how far outside the fence that is. Inside the fence it is the
    /// very snow that the board rides.
    pub fn beside(&self, station: &Station, progress: f32, offset: f32) -> (DVec3, f32) {
        let (at, foot) = (station.point(fixed(offset.into())), precise(station.height(fixed(offset.into()))));
        let out = self.out(station, progress, offset);
        let hill = if out > TERRACE.0 { self.hill(Vec2::new(real(at.x), real(at.z))).0 - foot as f32 } else { 0.0 };
        (DVec3::new(precise(at.x), foot + f64::from(terraced(0.0, out, hill)), precise(at.z)), out)
    }

    /// From 0 to 1, with features about `size` metres across. Each size has a pattern of its own.
    pub fn noise(&self, at: Vec2, size: f32) -> f32 {
        let (cell, share) = ((at / size).floor(), (at / size).fract_gl());
        let value = |x: i64, z: i64| {
            let key = ((cell.x as i64 + x) << 40) ^ ((cell.y as i64 + z) << 16) ^ size as i64;
            real(Rng::new(self.seed.0.rotate_left(29) ^ key as u64).unit())
        };
        let row = |z: i64| value(0, z).lerp(value(1, z), smoothstep(share.x, 0.0, 1.0));
        row(0).lerp(row(1), smoothstep(share.y, 0.0, 1.0))
    }

    fn out(&self, station: &Station, progress: f32, offset: f32) -> f32 {
        (offset.abs() - real(station.fence())).max(self.reach.start - progress).max(progress - self.reach.end)
    }

    /// The height that the hills would have, and roughly how far off the nearest fence is.
    fn hill(&self, at: Vec2) -> (f32, f32) {
        let (mut weights, mut heights, mut out) = (0.0, 0.0, 400.0_f32);
        let mut groups = self.marks.chunks(GROUP);
        while let Some(group) = groups.next() {
            let middle = group.len() / 2;
            let range = group[middle].0.xz().distance(at);
            // The track comes back no faster than it runs, so on a long course most of it is leapt over.
            if let Some(more) = (((range - HEEDED) / (SPACING * GROUP as f32)) as usize).checked_sub(1) {
                groups.nth(more);
            }
            if range > HEEDED {
                continue;
            }
            let remote = range > 400.0;
            let (marks, each) = if remote { (&group[middle..=middle], group.len() as f32) } else { (group, 1.0) };
            for (mark, fence) in marks {
                let squared = mark.xz().distance_squared(at);
                let weight = each / ((squared + SOFTNESS) * (squared + SOFTNESS).sqrt());
                (weights, heights) = (weights + weight, heights + weight * mark.y);
                out = fence.map_or(out, |fence| out.min(squared.sqrt() - fence));
            }
        }
        // The distance from a straight track that would give these weights. Unlike the true one, it has no creases.
        let away = (2.0 / (SPACING * weights) - SOFTNESS).max(0.0).sqrt();
        let ridged = 1.0 - (self.noise(at, 210.0) * 2.0 - 1.0).abs();
        let banks = smoothstep(away, 8.0, 60.0) * (1.0 + 9.0 * self.noise(at, 75.0)) + 2.6 * self.noise(at, 27.0);
        let hills = smoothstep(away, 40.0, 340.0) * (ridged * ridged * 45.0 + self.noise(at, 430.0) * 90.0 - 40.0);
        (heights / weights + banks + hills, out)
    }
}

/// The inside of a tight turn falls faster than any grade. This is by how many metres more, across half a cell.
fn plunge(station: &Station) -> f32 {
    let inside = 1.0 - real(station.curvature.abs() * station.fence());
    (real(station.slope) / inside.max(0.2) - 0.7).max(0.0) * 5.0
}

/// The height of the land `out` metres from a fence that stands at `foot`.
fn terraced(foot: f32, out: f32, hill: f32) -> f32 {
    (foot + out.clamp(0.0, TERRACE.0 * 2.0) * TERRACE.1).lerp(hill, smoothstep(out, TERRACE.0, WILD))
}

#[cfg(test)]
mod tests {
    use super::*;
    use powderline_sim::course::CourseDesign;

    #[test]
    fn the_valley_past_an_end_makes_no_cliff_beside_a_stretch_that_lies_in_its_way() {
        let behind_the_start = r#"{"length": 20}, {"right": 180, "radius": 250}, {"length": 120}, {"right": 90, "radius": 250}, {"length": 500}"#;
        let past_the_finish = r#"{"length": 700, "grade": 4}, {"right": 270, "radius": 330}, {"length": 20}"#;
        for sections in [behind_the_start, past_the_finish] {
            let design = CourseDesign::from_json(&format!(r#"{{"name": "Loop", "sections": [{sections}]}}"#)).unwrap();
            let relief = Relief::new(Course::new(design.into()), Seed(0));
            for progress in (0..relief.reach.end as i32).step_by(10).map(|metres| metres as f32) {
                let station = relief.course.station(fixed(progress.into()));
                let [left, middle, right] = [-1.0, 0.0, 1.0]
                    .map(|side| relief.beside(&station, progress, side * (real(station.fence()) + WILD)).0.y);
                assert!(
                    (left - middle).abs().max((right - middle).abs()) < 1.5 * f64::from(WILD),
                    "{progress} m: {left} {middle} {right}"
                );
            }
        }
    }
}

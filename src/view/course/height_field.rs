//! The height of the land round a course: the lane itself, a terrace behind each fence, and then hills.
//!
//! The hills stand on a weighted mean of the whole track's heights (inverse distance weighting), so they are one smooth
//! surface however the track winds, and between two passes of it they climb from the lower to the upper.

use crate::math::{Ramp, fixed, map_position, precise, real, smoothstep, vector};
use glam::{DVec3, FloatExt, Vec2, Vec3, Vec3Swizzles};
use powderline_sim::course::Station;
use powderline_sim::tuning::{COURSE_LEAD_IN, COURSE_RUN_OUT};
use powderline_sim::{Course, Fx, Ground, Rng, Seed, fx};
use std::ops::Range;

/// The terrace's width in metres, and its rise per metre.
pub(super) const TERRACE_WIDTH: f32 = 5.0;
pub(super) const TERRACE_GRADE: f32 = 0.3;
/// From this many metres outside the fence the land is all hill. It is under half the least gap between two passes.
const ALL_HILL: f32 = 22.0;
/// Metres between the control points along the track that the hills stand on.
const POINT_SPACING: f32 = 16.0;
/// Nearer than about the root of this, in square metres, a control point's weight stops growing.
const SOFTENING: f32 = 400.0;

pub(super) struct HeightField {
    pub course: Course,
    pub seed: Seed,
    /// The progress over which there is a track.
    pub track_span: Range<f32>,
    control_points: Vec<ControlPoint>,
}

/// The land at one spot.
#[derive(Clone, Copy)]
pub(super) struct LandSample {
    pub height: f32,
    /// Metres outside the nearest fence.
    pub outside_fence: f32,
    /// The height of the hills' coarse mesh, which must pass under the track's fine one.
    pub mesh_height: f32,
}

/// A point of the centre line, or of the valley that runs on past its ends.
#[derive(Clone, Copy)]
struct ControlPoint {
    position: Vec3,
    /// Metres to the fence, if there is one.
    fence: Option<f32>,
}

/// What the control points come to at one spot.
struct WeightedSum {
    weights: f32,
    weighted_heights: f32,
    /// Roughly, in metres.
    outside_fence: f32,
}

impl HeightField {
    pub fn new(course: Course, seed: Seed) -> Self {
        let track_span = -real(COURSE_LEAD_IN)..real(course.length() + COURSE_RUN_OUT);
        let control_points = without_cliffs(&control_points(&course, &track_span));
        Self { course, seed, track_span, control_points }
    }

    /// The land at a point on the map.
    pub fn sample(&self, point: Vec2) -> LandSample {
        /// The rough distance from the fence may be out by this many metres.
        const ROUGHNESS: f32 = 3.0;
        /// The hills' mesh is sunk by this many metres where the track's covers it.
        const SINKING: f32 = 2.0;
        const SUNK_BY_METRES_OUTSIDE: Ramp = Ramp { zero_at: 17.0, one_at: 6.0 };
        /// A cell reaches 14 m from any point in it, so a ceiling that is a plane this far out holds for all of it.
        const CEILING_REACH: f32 = 15.0;

        let sum = self.weighted_sum(point);
        let hill = self.hill_height(point, &sum);
        if sum.outside_fence > ALL_HILL + ROUGHNESS {
            return LandSample { height: hill, outside_fence: sum.outside_fence, mesh_height: hill };
        }
        let track = self.course.track(map_position(DVec3::new(point.x.into(), 0.0, point.y.into())));
        let station = self.course.station(track.progress);
        let track_height = real(station.height(track.offset));
        let outside_fence = self.outside_fence(&station, real(track.progress), real(track.offset));
        let height = terraced(track_height, outside_fence, hill);

        let mut mesh_height = height - SINKING * SUNK_BY_METRES_OUTSIDE.at(outside_fence);
        if outside_fence < CEILING_REACH {
            mesh_height =
                mesh_height.min(ceiling(&station, track_height - self.drops_near(track.progress), outside_fence));
        }
        LandSample { height, outside_fence, mesh_height }
    }

    /// The land at a place in track coordinates. Inside the fence it is the very snow that the board rides.
    pub fn beside_track(&self, station: &Station, progress: f32, offset: f32) -> DVec3 {
        let point = station.point(fixed(offset.into()));
        let track_height = precise(station.height(fixed(offset.into())));
        let outside_fence = self.outside_fence(station, progress, offset);
        let mut hill_over_track = 0.0;
        if outside_fence > TERRACE_WIDTH {
            let on_map = Vec2::new(real(point.x), real(point.z));
            hill_over_track = self.hill_height(on_map, &self.weighted_sum(on_map)) - track_height as f32;
        }
        let height = track_height + f64::from(terraced(0.0, outside_fence, hill_over_track));
        DVec3::new(precise(point.x), height, precise(point.z))
    }

    /// The height of the drops that a cell of the hills' mesh might reach across, from a corner at `progress`.
    fn drops_near(&self, progress: Fx) -> f32 {
        const REACH: Range<Fx> = fx!(-2)..fx!(18);
        let near = self.course.design().placed().filter(|(start, _)| REACH.contains(&(*start - progress)));
        near.map(|(_, section)| real(section.drop)).sum()
    }

    /// Metres outside the fence, or past an end of the track. It is negative inside.
    pub fn outside_fence(&self, station: &Station, progress: f32, offset: f32) -> f32 {
        let aside = offset.abs() - real(station.fence());
        aside.max(self.track_span.start - progress).max(progress - self.track_span.end)
    }

    /// Value noise from 0 to 1, with features about `size` metres across. Each size has a pattern of its own.
    pub fn noise(&self, point: Vec2, size: f32) -> f32 {
        let cell = (point / size).floor();
        let [across, down] = (point / size).fract_gl().to_array().map(|share| smoothstep(share, 0.0, 1.0));
        let corner = |x: i64, z: i64| {
            let hash = ((cell.x as i64 + x) << 40) ^ ((cell.y as i64 + z) << 16) ^ size as i64;
            real(Rng::new(self.seed.0.rotate_left(29) ^ hash as u64).unit())
        };
        let row = |z: i64| corner(0, z).lerp(corner(1, z), across);
        row(0).lerp(row(1), down)
    }

    fn weighted_sum(&self, point: Vec2) -> WeightedSum {
        /// From this many metres off, a group of this many control points counts as one.
        const REMOTE: f32 = 400.0;
        const GROUP: usize = 8;
        /// Those further off than this weigh too little to count.
        const IGNORED: f32 = 1800.0;

        let mut sum = WeightedSum { weights: 0.0, weighted_heights: 0.0, outside_fence: REMOTE };
        let mut groups = self.control_points.chunks(GROUP);
        while let Some(group) = groups.next() {
            let middle = &group[group.len() / 2];
            let distance = middle.position.xz().distance(point);
            if distance > IGNORED {
                // The track comes back no faster than it runs, so on a long course most of it is leapt over.
                let groups_to_skip = ((distance - IGNORED) / (POINT_SPACING * GROUP as f32)) as usize;
                if groups_to_skip > 0 {
                    groups.nth(groups_to_skip - 1);
                }
            } else if distance > REMOTE {
                sum.add(middle, group.len() as f32, point);
            } else {
                for control_point in group {
                    sum.add(control_point, 1.0, point);
                }
            }
        }
        sum
    }

    /// The height that the hills would have without a track: banks beside it, and ridges further off.
    fn hill_height(&self, point: Vec2, sum: &WeightedSum) -> f32 {
        const BANKS_BY_DISTANCE: Ramp = Ramp { zero_at: 8.0, one_at: 60.0 };
        const HILLS_BY_DISTANCE: Ramp = Ramp { zero_at: 40.0, one_at: 340.0 };
        const BANKS: Octave = Octave { size: 75.0, height: 9.0 };
        const HUMMOCKS: Octave = Octave { size: 27.0, height: 2.6 };
        const RIDGES: Octave = Octave { size: 210.0, height: 45.0 };
        const HILLS: Octave = Octave { size: 430.0, height: 90.0 };
        const LOWEST_BANK: f32 = 1.0;
        const DEEPEST_HOLLOW: f32 = 40.0;

        let layer = |octave: Octave| octave.height * self.noise(point, octave.size);
        // The distance from a straight track that would give these weights. Unlike the true one, it has no creases.
        let distance = (2.0 / (POINT_SPACING * sum.weights) - SOFTENING).max(0.0).sqrt();
        let banks = BANKS_BY_DISTANCE.at(distance) * (LOWEST_BANK + layer(BANKS)) + layer(HUMMOCKS);
        let ridge = 1.0 - (self.noise(point, RIDGES.size) * 2.0 - 1.0).abs();
        let hills = HILLS_BY_DISTANCE.at(distance) * (ridge * ridge * RIDGES.height + layer(HILLS) - DEEPEST_HOLLOW);
        sum.weighted_heights / sum.weights + banks + hills
    }
}

/// One layer of noise, in metres.
struct Octave {
    size: f32,
    height: f32,
}

impl WeightedSum {
    /// Adds a control point that stands for `count` of them. Its weight falls with the cube of its distance.
    #[inline(always)]
    fn add(&mut self, control_point: &ControlPoint, count: f32, point: Vec2) {
        let squared = control_point.position.xz().distance_squared(point);
        let weight = count / ((squared + SOFTENING) * (squared + SOFTENING).sqrt());
        self.weights += weight;
        self.weighted_heights += weight * control_point.position.y;
        if let Some(fence) = control_point.fence {
            self.outside_fence = self.outside_fence.min(squared.sqrt() - fence);
        }
    }
}

fn control_points(course: &Course, track_span: &Range<f32>) -> Vec<ControlPoint> {
    /// The valley runs on this many metres past each end of the track.
    const BEYOND_ENDS: f32 = 320.0;
    /// Past the run-out it drops away by this much more per metre, which opens the view.
    const FINAL_GRADE: f32 = 0.3;

    let fenced = track_span.start - POINT_SPACING..track_span.end + POINT_SPACING;
    let control_point = |index: usize| {
        let progress = track_span.start - BEYOND_ENDS + index as f32 * POINT_SPACING;
        let station = course.station(fixed(progress.into()));
        let drop = (progress - track_span.end).max(0.0) * FINAL_GRADE;
        let fence = fenced.contains(&progress).then_some(real(station.fence()));
        ControlPoint { position: vector(station.centre) - Vec3::Y * drop, fence }
    };
    let count = ((track_span.end - track_span.start + 2.0 * BEYOND_ENDS) / POINT_SPACING) as usize;
    (0..count).map(control_point).collect()
}

/// Where the valley would run on over another pass of the track, or under it, it ends short of making a cliff there.
fn without_cliffs(points: &[ControlPoint]) -> Vec<ControlPoint> {
    /// The most that it may rise or fall, per metre, from any part of the track.
    const STEEPEST: f32 = 1.2;

    let too_steep = |a: Vec3, b: Vec3| (a.y - b.y).abs() > STEEPEST * a.xz().distance(b.xz());
    let makes_cliff = |point: &ControlPoint| {
        point.fence.is_none()
            && points.iter().any(|other| other.fence.is_some() && too_steep(point.position, other.position))
    };
    let (upper, lower) = points.split_at(points.len() / 2);
    let upper = upper.rsplit(makes_cliff).next().unwrap_or_default();
    let lower = lower.split(makes_cliff).next().unwrap_or_default();
    [upper, lower].concat()
}

/// The highest that the hills' mesh may be near a track, if none of it is to come up through that.
fn ceiling(station: &Station, track_height: f32, outside_fence: f32) -> f32 {
    /// The ceiling slopes down towards the lane by this much per metre, which is steeper than any grade.
    const GRADE: f32 = 0.7;
    const HALF_CELL: f32 = 5.0;
    const TIGHTEST_INSIDE: f32 = 0.2;

    // The inside of a tight turn falls faster still, since it is this share of the centre line's length.
    let inside_length = (1.0 - real(station.curvature.abs() * station.fence())).max(TIGHTEST_INSIDE);
    let further_fall = (real(station.slope) / inside_length - GRADE).max(0.0) * HALF_CELL;
    track_height + (outside_fence - TERRACE_WIDTH) * GRADE - further_fall
}

/// The height of the land outside a fence: up the terrace, and then blending into the `hill`.
fn terraced(track_height: f32, outside_fence: f32, hill: f32) -> f32 {
    let terrace = track_height + outside_fence.clamp(0.0, TERRACE_WIDTH * 2.0) * TERRACE_GRADE;
    terrace.lerp(hill, smoothstep(outside_fence, TERRACE_WIDTH, ALL_HILL))
}

#[cfg(test)]
mod tests {
    use super::*;
    use powderline_sim::course::CourseDesign;

    const PASSES_BEHIND_THE_START: &str = r#"{ "name": "Loop", "sections": [
        { "length": 20 }, { "right": 180, "radius": 250 }, { "length": 120 }, { "right": 90, "radius": 250 },
        { "length": 500 }
    ] }"#;
    const PASSES_BEYOND_THE_FINISH: &str = r#"{ "name": "Loop", "sections": [
        { "length": 700, "grade": 4 }, { "right": 270, "radius": 330 }, { "length": 20 }
    ] }"#;

    #[test]
    fn the_valley_past_an_end_makes_no_cliff_beside_track_that_lies_in_its_way() {
        for design in [PASSES_BEHIND_THE_START, PASSES_BEYOND_THE_FINISH] {
            let land = HeightField::new(Course::new(CourseDesign::from_json(design).unwrap().into()), Seed(0));
            for progress in (0..land.track_span.end as i32).step_by(10).map(|metres| metres as f32) {
                let station = land.course.station(fixed(progress.into()));
                let aside = real(station.fence()) + ALL_HILL;
                let [left, middle, right] =
                    [-aside, 0.0, aside].map(|offset| land.beside_track(&station, progress, offset).y);
                let rise = (left - middle).abs().max((right - middle).abs());
                assert!(rise < 1.5 * f64::from(ALL_HILL), "{progress} m: {left} {middle} {right}");
            }
        }
    }
}

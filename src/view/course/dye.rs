//! Dye on a course's snow: a line down each edge of the lane, and bands across it that warn of what is ahead.

use super::cross_section::CrossSection;
use crate::batches::DyeEnd;
use crate::math::{Ramp, SIDES, smoothstep};
use crate::scene::DrawList;
use glam::{FloatExt, Vec3, Vec4};
use powderline_sim::Course;
use powderline_sim::course::LaneShape;
use std::ops::Range;

/// A band of dye across part of the lane.
pub(super) struct DyeBand {
    /// Of its middle.
    pub progress: f32,
    /// Metres along the track to either side of that.
    pub half_depth: f32,
    /// Metres to the right of the lane's middle.
    pub offsets: Range<f32>,
    pub colour: Vec3,
}

impl DyeBand {
    pub fn queue(&self, list: &mut DrawList, course: &Course) {
        const FADE: Ramp = Ramp { zero_at: 260.0, one_at: 150.0 };
        const OPACITY: f32 = 0.85;
        /// Its drops fall this many times as far as its depth.
        const OVERSPRAY: f32 = 1.3;
        const STRIPS_OVER_A_SHAPE: u8 = 12;

        let [near, far] = SIDES
            .map(|side| CrossSection::new(course, self.progress + side * self.half_depth * OVERSPRAY, list.camera.eye));
        let colour = lit(list, self.colour, FADE.at(near.middle.length()) * OPACITY);
        let is_flat = [&near, &far].iter().all(|section| section.station.shape == LaneShape::Flat);
        let strips = if is_flat { 1 } else { STRIPS_OVER_A_SHAPE };
        for strip in 0..strips {
            let shares = [strip, strip + 1].map(|edge| f32::from(edge) / f32::from(strips));
            let offsets = shares.map(|share| self.offsets.start.lerp(self.offsets.end, share));
            let ends = offsets.map(|offset| DyeEnd { edges: [near.at(offset), far.at(offset)], colour });
            list.dye.queue(ends, offsets.map(f64::from));
        }
    }
}

/// The line on one `side` of the lane, between two cross-sections. It widens with distance, so that it stays a line.
pub(super) fn queue_edge_line(list: &mut DrawList, from: &CrossSection, to: &CrossSection, side: f32, colour: Vec3) {
    const HALF_WIDTH: f32 = 0.3;
    const HALF_WIDTH_PER_METRE_AWAY: f32 = 0.005;
    /// It begins to fade at this share of the distance at which it is gone.
    const FADE_START: f32 = 0.6;
    const OPACITY: f32 = 0.85;

    let gone_at = list.quality.detail().course_shadow_distance;
    let end = |section: &CrossSection| {
        let distance = section.middle.length();
        let half_width = HALF_WIDTH + distance * HALF_WIDTH_PER_METRE_AWAY;
        let edges = SIDES.map(|edge| section.at(side * section.half_width + edge * half_width));
        DyeEnd { edges, colour: lit(list, colour, smoothstep(distance, gone_at, gone_at * FADE_START) * OPACITY) }
    };
    let ends = [end(from), end(to)];
    list.dye.queue(ends, [from.progress.into(), to.progress.into()]);
}

fn lit(list: &DrawList, colour: Vec3, opacity: f32) -> Vec4 {
    (colour * list.daylight.sunlit).extend(opacity)
}

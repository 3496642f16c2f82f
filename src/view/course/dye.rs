//! Dye on a course's snow: a line down each edge of the lane, and bands across it that warn of what is ahead.

use super::cross_section::CrossSection;
use crate::batches::DecalCorner;
use crate::math::{Ramp, smoothstep};
use crate::scene::DrawList;
use glam::{Vec3, Vec4};
use powderline_sim::Course;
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
        const OPACITY: f32 = 0.65;
        const HARDNESS: f32 = 2.5;

        let near = CrossSection::new(course, self.progress - self.half_depth, list.camera.eye);
        let far = CrossSection::new(course, self.progress + self.half_depth, list.camera.eye);
        let colour = lit(list, self.colour, FADE.at(near.middle.length()) * OPACITY);
        let Range { start: left, end: right } = self.offsets;
        let corners = [
            DecalCorner::of_strip(near.at(left), -1.0, colour),
            DecalCorner::of_strip(near.at(right), -1.0, colour),
            DecalCorner::of_strip(far.at(right), 1.0, colour),
            DecalCorner::of_strip(far.at(left), 1.0, colour),
        ];
        list.blended.queue_decal(corners, HARDNESS);
    }
}

/// The line on one `side` of the lane, between two cross-sections. It widens with distance, so that it stays a line.
pub(super) fn queue_edge_line(list: &mut DrawList, from: &CrossSection, to: &CrossSection, side: f32, colour: Vec3) {
    const HALF_WIDTH: f32 = 0.3;
    const HALF_WIDTH_PER_METRE_AWAY: f32 = 0.003;
    /// It begins to fade at this share of the distance at which it is gone.
    const FADE_START: f32 = 0.6;
    const OPACITY: f32 = 0.7;
    const HARDNESS: f32 = 2.2;

    let gone_at = list.quality.detail().course_shadow_distance;
    let corner = |section: &CrossSection, edge: f32| {
        let half_width = HALF_WIDTH + section.middle.length() * HALF_WIDTH_PER_METRE_AWAY;
        let position = section.at(side * section.half_width + edge * half_width);
        let opacity = smoothstep(position.length(), gone_at, gone_at * FADE_START) * OPACITY;
        DecalCorner::of_strip(position, edge, lit(list, colour, opacity))
    };
    let corners = [corner(from, -1.0), corner(from, 1.0), corner(to, 1.0), corner(to, -1.0)];
    list.blended.queue_decal(corners, HARDNESS);
}

fn lit(list: &DrawList, colour: Vec3, opacity: f32) -> Vec4 {
    (colour * list.daylight.sunlit).extend(opacity)
}

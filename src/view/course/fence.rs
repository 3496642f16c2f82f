//! The fence down both sides of a course, a panel at a time, with its banners and the dyed line inside it.

use super::cross_section::CrossSection;
use super::height_field::HeightField;
use super::{crowd, dye};
use crate::batches::{Banner, Motif};
use crate::math::{SIDES, real, smoothstep};
use crate::models::Model;
use crate::palette::{DYE, NIGHT, PAPER, SIGNAL};
use crate::scene::DrawList;
use glam::{Affine3A, DVec3, Vec3};
use powderline_sim::Course;
use powderline_sim::tuning::FENCE_HEIGHT;
use std::ops::Range;

/// Metres between posts.
const PANEL_LENGTH: f32 = 4.0;

/// The fence from one post to the next, on one side.
struct Panel {
    /// The snow under those two posts.
    from: Vec3,
    to: Vec3,
    side: f32,
    banner: Option<Banner>,
}

/// Queues the panels that begin in a span of progress.
pub(super) fn queue(list: &mut DrawList, land: &HeightField, span: &Range<f32>) {
    let course = &land.course;
    let posts = posts(land, span);
    let sections: Vec<_> = (posts.start..=posts.end).map(|post| section_at(course, post, list.camera.eye)).collect();
    for (post, ends) in posts.zip(sections.windows(2)) {
        let [start, end] = [&ends[0], &ends[1]];
        for side in SIDES {
            let banner = banner(course, post, side, start);
            let panel = Panel { from: start.at(side * start.fence), to: end.at(side * end.fence), side, banner };
            panel.queue_cloth(list);
            panel.queue_timber(list, start.right);
            if panel.from.length() < list.quality.detail().course_shadow_distance {
                dye::queue_edge_line(list, start, end, side, side_colour(side));
            }
        }
    }
}

/// The numbers of the posts that begin a panel in a span of progress.
pub(super) fn posts(land: &HeightField, span: &Range<f32>) -> Range<i32> {
    let post = |progress: f32| (progress.clamp(land.track_span.start, land.track_span.end) / PANEL_LENGTH) as i32;
    post(span.start)..post(span.end)
}

pub(super) fn section_at(course: &Course, post: i32, origin: DVec3) -> CrossSection {
    CrossSection::new(course, post as f32 * PANEL_LENGTH, origin)
}

/// What hangs on the panel after a post, if anything does. Before a crowd, something hangs on every one.
pub(super) fn banner(course: &Course, post: i32, side: f32, section: &CrossSection) -> Option<Banner> {
    /// The outside of a turn of more than this curvature, per metre, is hung with chevrons.
    const TIGHT_TURN: f32 = 0.009;

    let colour = side_colour(side);
    let name = Banner { motif: Motif::GameName, background: PAPER, foreground: colour };
    if real(section.station.curvature) * side < -TIGHT_TURN {
        Some(Banner { motif: Motif::Chevrons, background: colour, foreground: PAPER })
    } else if crowd::stands_at(course, section.progress) {
        match post.rem_euclid(4) {
            0 => Some(name),
            2 => Some(Banner { background: NIGHT, foreground: PAPER, ..name }),
            _ => Some(Banner::plain(colour)),
        }
    } else {
        match post.rem_euclid(8) {
            0 => Some(name),
            1 | 7 => Some(Banner::plain(colour)),
            _ => None,
        }
    }
}

fn side_colour(side: f32) -> Vec3 {
    if side < 0.0 { DYE } else { SIGNAL }
}

impl Panel {
    /// Its banner or, where it has none, a tape along the top, which deepens with distance so that it stays a line.
    fn queue_cloth(&self, list: &mut DrawList) {
        // In metres.
        const UNDER_TOP: f32 = 0.08;
        const BANNER_HALF_HEIGHT: f32 = 0.55;
        const TAPE_HALF_HEIGHT: f32 = 0.09;
        const TAPE_PER_METRE_AWAY: f32 = 0.0006;

        let half_height = match self.banner {
            Some(_) => BANNER_HALF_HEIGHT,
            None => TAPE_HALF_HEIGHT + self.from.length() * TAPE_PER_METRE_AWAY,
        };
        let centre = self.from.midpoint(self.to) + Vec3::Y * (real(FENCE_HEIGHT) - UNDER_TOP - half_height);
        let cloth = self.banner.unwrap_or(Banner::plain(side_colour(self.side)));
        list.banners.queue(centre, (self.to - self.from) / 2.0, Vec3::Y * half_height, cloth);
    }

    /// Its post and, where it has no banner, its rails. They thin away with distance.
    fn queue_timber(&self, list: &mut DrawList, right: Vec3) {
        /// As a multiple of the distance of fine detail.
        const DRAW_DISTANCE: f32 = 1.3;
        /// As a share of that.
        const THINNING_START: f32 = 0.7;
        const THINNEST: f32 = 0.05;
        const METRES_BEHIND_CLOTH: f32 = 0.09;

        let distance = self.from.length();
        let gone_at = list.quality.detail().fine_detail_distance * DRAW_DISTANCE;
        if distance < gone_at {
            let across = right * smoothstep(distance, gone_at, gone_at * THINNING_START).max(THINNEST);
            let up = Vec3::Y * real(FENCE_HEIGHT);
            let foot = self.from + right * self.side * METRES_BEHIND_CLOTH;
            let placed = Affine3A::from_cols(across.into(), up.into(), (self.to - self.from).into(), foot.into());
            let model = if self.banner.is_some() { Model::FencePost } else { Model::FencePanel };
            list.models.queue(model, placed, Vec3::ONE);
        }
    }
}

//! What shows the way down the shaped mountain: dye, poles, chevrons, painted lips and signs.
//!
//! The marks of each stretch are laid out once, as it comes into range, and queued in every frame.

mod edges;
mod lips;
mod signs;
#[cfg(test)]
mod tests;

use crate::batches::{Banner, DyeEnd};
use crate::camera::dissolve;
use crate::math::{Ramp, SIDES, transform, yaw_towards};
use crate::models::Model;
use crate::palette::{DARK_STEEL, DYE, SIGNAL};
use crate::scene::DrawList;
use glam::{DVec3, Quat, Vec3};
use powderline_sim::{ForkWay, Mountain};
use std::ops::Range;

/// In metres down the run.
const STRETCH_LENGTH: f64 = 32.0;
/// The stretches that are kept, counted from the one that the eye is in.
const STRETCHES_KEPT: Range<i32> = -2..11;
/// Marks grow out of the snow between these distances from the eye, so that none pops in.
const GROWTH: Ramp = Ramp { zero_at: 320.0, one_at: 260.0 };
/// Poles are smaller, and do so at these multiples of the distance at which small things lose their fine detail.
const POLE_GROWTH: Ramp = Ramp { zero_at: 3.2, one_at: 2.4 };

/// The marks round the eye.
#[derive(Default)]
pub(crate) struct Waymarks {
    stretches: Vec<Stretch>,
}

struct Stretch {
    number: i32,
    marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
enum Mark {
    /// A length of the line along a way's edge.
    Dye { ends: [DVec3; 2], way: ForkWay },
    /// Its flag flies away from the run, to the left (-1) or the right (1).
    Pole { foot: DVec3, side: f32, way: ForkWay },
    /// A length of the line along the top of a bank, or of one that runs up it.
    Bank { ends: [DVec3; 2] },
    /// A length of a line across a lip. Its corners are the near two from left to right, and the far two back again.
    Paint { corners: [DVec3; 4], colour: Vec3 },
    /// What holds a board up.
    Rod { ends: [DVec3; 2] },
    /// `across` reaches from its centre to one side, and chevrons point that way.
    Board { centre: DVec3, across: Vec3, half_height: f32, banner: Banner },
}

impl Waymarks {
    pub fn clear(&mut self) {
        self.stretches.clear();
    }

    /// Lays out the stretches that have come into range of an eye at `depth`, and drops those that have left it.
    pub fn stream(&mut self, mountain: &Mountain, depth: f64) {
        let here = (depth / STRETCH_LENGTH).floor() as i32;
        let wanted = here + STRETCHES_KEPT.start..here + STRETCHES_KEPT.end;
        self.stretches.retain(|stretch| wanted.contains(&stretch.number));
        for number in wanted {
            if self.stretches.iter().all(|stretch| stretch.number != number) {
                self.stretches.push(Stretch { number, marks: lay_out(mountain, number) });
            }
        }
    }

    /// `clock` is in ticks, and stirs the flags.
    pub fn queue(&self, list: &mut DrawList, clock: f64) {
        for mark in self.stretches.iter().flat_map(|stretch| &stretch.marks) {
            mark.queue(list, clock);
        }
    }
}

fn lay_out(mountain: &Mountain, stretch: i32) -> Vec<Mark> {
    let top = f64::from(stretch) * STRETCH_LENGTH;
    let span = top..top + STRETCH_LENGTH;
    let mut marks = Vec::new();
    edges::lay_out(&mut marks, mountain, &span);
    lips::lay_out(&mut marks, mountain, &span);
    signs::lay_out(&mut marks, mountain, &span);
    marks
}

/// The colour of a way's dye, its poles and its signs.
pub(super) fn way_colour(way: ForkWay) -> Vec3 {
    match way {
        ForkWay::Safe => DYE,
        ForkWay::Bold => SIGNAL,
    }
}

impl Mark {
    fn queue(&self, list: &mut DrawList, clock: f64) {
        /// As a share of the width of the line at a way's edge.
        const BANK_LINE_WIDTH: f32 = 0.7;
        /// In metres.
        const ROD_RADIUS: f32 = 0.09;

        let camera = list.camera;
        let grown = |position: Vec3| GROWTH.at(position.length());
        match *self {
            Self::Dye { ends, way } => queue_dye(list, ends, way_colour(way), 1.0),
            Self::Bank { ends } => queue_dye(list, ends, DYE, BANK_LINE_WIDTH),
            Self::Pole { foot, side, way } => {
                let turn = Quat::from_rotation_y(super::edge_poles::flutter(clock, foot.z) + yaw_towards(side));
                let foot = camera.relative(foot);
                let size = grown(foot) * POLE_GROWTH.at(foot.length() / list.quality.detail().fine_detail_distance);
                if size > 0.0 {
                    let placed = transform(Vec3::splat(size), turn, foot);
                    list.models.queue_dithered(Model::Flag, placed, way_colour(way), dissolve::flag_opacity(foot));
                }
            }
            Self::Paint { corners, colour } => {
                let [near_left, near_right, far_right, far_left] = corners.map(|corner| camera.relative(corner));
                let colour = (colour * list.daylight.sunlit).extend(grown(near_left));
                let ends = [[near_left, far_left], [near_right, far_right]].map(|edges| DyeEnd { edges, colour });
                list.dye.queue(ends, [corners[0].x, corners[1].x]);
            }
            Self::Rod { ends } => {
                let [from, to] = ends.map(|end| camera.relative(end));
                if grown(to) > 0.0 {
                    list.models.queue_rod(from, to, ROD_RADIUS * grown(to), DARK_STEEL);
                }
            }
            Self::Board { centre, across, half_height, banner } => {
                /// A board furls as the eye comes this close, rather than fill the picture.
                const UNFURLED: Ramp = Ramp { zero_at: 3.0, one_at: 7.0 };
                let centre = camera.relative(centre);
                let size = grown(centre) * UNFURLED.at(centre.length());
                if size > 0.0 && camera.sees_sphere(centre, across.length() + half_height) {
                    list.banners.queue(centre, across, Vec3::Y * half_height * size, banner);
                }
            }
        }
    }
}

/// The line widens with distance, so that it stays a line.
fn queue_dye(list: &mut DrawList, ends: [DVec3; 2], colour: Vec3, width: f32) {
    const HALF_WIDTH: f32 = 0.24;
    const HALF_WIDTH_PER_METRE_AWAY: f32 = 0.006;
    const FADE: Ramp = Ramp { zero_at: 190.0, one_at: 100.0 };
    const OPACITY: f32 = 0.85;

    let [from, to] = ends.map(|end| list.camera.relative(end));
    if from.length() > FADE.zero_at || !list.camera.sees_sphere(from, from.distance(to) + 1.0) {
        return;
    }
    // Lengths that run down the hill are all cut along `x`, so that they join. One that runs up a bank cannot be.
    let runs_across = ends[0].z == ends[1].z;
    let across = if runs_across { Vec3::Z } else { Vec3::X * from.distance(to) / (to.z - from.z) };
    let end = |end: Vec3| {
        let half_width = (HALF_WIDTH + end.length() * HALF_WIDTH_PER_METRE_AWAY) * width;
        let colour = (colour * list.daylight.sunlit).extend(OPACITY * FADE.at(end.length()));
        DyeEnd { edges: SIDES.map(|side| end + across * side * half_width), colour }
    };
    let sprayed = [end(from), end(to)];
    list.dye.queue(sprayed, ends.map(|end| if runs_across { end.x } else { end.z }));
}

/// Adds a post that reaches from under the snow at `foot` up to the height `top`, just behind any board on it.
fn add_post(marks: &mut Vec<Mark>, foot: DVec3, top: f64) {
    const BEHIND: DVec3 = DVec3::new(0.0, 0.0, 0.25);
    marks.push(Mark::Rod { ends: [foot - DVec3::Y + BEHIND, foot.with_y(top) + BEHIND] });
}

/// Adds a board that is half as high as it is wide, on a post.
fn add_signpost(marks: &mut Vec<Mark>, foot: DVec3, across: Vec3, banner: Banner) {
    /// Metres from the snow to the board's lower edge.
    const RAISED: f32 = 1.7;
    let half_height = across.length() / 2.0;
    let centre = foot + DVec3::Y * f64::from(RAISED + half_height);
    add_post(marks, foot, centre.y);
    marks.push(Mark::Board { centre, across, half_height, banner });
}

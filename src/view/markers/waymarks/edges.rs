//! The marks along each way: dye at the edges of its floor and up its banks, poles where deep snow begins, and chevrons
//! round the outside of tight bends.

use super::{Mark, add_signpost};
use crate::batches::{Banner, Motif};
use crate::markers::TRACK_SIDES;
use crate::math::{fixed, precise, radians, real};
use crate::palette::{GOLD, NIGHT};
use crate::run_shape::{WAYS, floor_edge, outside, packed_edge, snow_at};
use glam::{DVec3, Vec3};
use powderline_sim::{ForkWay, Ground, Mountain, SnowFlag};
use std::ops::Range;

// In metres down the run.
const DYE_LENGTH: usize = 2;
pub(super) const POLE_SPACING: usize = 8;
/// A bend that is tighter than this, in one over metres, has chevrons.
pub(super) const TIGHT_CURVATURE: f32 = 0.02;
const CHEVRONS: Banner = Banner { motif: Motif::Chevrons, background: GOLD, foreground: NIGHT };

/// One side of one way.
#[derive(Clone, Copy)]
struct Edge<'a> {
    mountain: &'a Mountain,
    way: ForkWay,
    side: f64,
}

pub(super) fn lay_out(marks: &mut Vec<Mark>, mountain: &Mountain, span: &Range<f64>) {
    let every = |metres: usize| (span.start as i32..span.end as i32).step_by(metres).map(f64::from);
    for way in WAYS {
        for side in TRACK_SIDES {
            let edge = Edge { mountain, way, side };
            marks.extend(every(DYE_LENGTH).filter_map(|progress| edge.dye(progress)));
            if way == ForkWay::Safe {
                for progress in every(DYE_LENGTH) {
                    edge.add_bank_lines(marks, progress);
                }
            }
            for progress in every(POLE_SPACING) {
                edge.add_pole_or_chevrons(marks, progress);
            }
        }
    }
}

impl Edge<'_> {
    fn dye(self, progress: f64) -> Option<Mark> {
        /// Dye does not join two points whose heights differ by more metres than this: there is a face between them.
        const STEEPEST_DROP: f64 = 2.6;
        /// It lies this many metres in from the edge, clear of the foot of any wall.
        const INSET: f64 = 0.3;

        let end = |progress: f64| {
            // The racing line gives the edge only roughly where a wide run slants, and the ground knows by how much.
            let rough = floor_edge(self.mountain, progress, self.way, self.side);
            let error = self.mountain.terrain().off_run(self.mountain.point(fixed(progress), fixed(rough)));
            self.firm_snow(progress, rough - self.side * (precise(error) + INSET))
        };
        if self.is_merged(progress) {
            return None;
        }
        let ends = [end(progress)?, end(progress + DYE_LENGTH as f64)?];
        ((ends[0].y - ends[1].y).abs() < STEEPEST_DROP).then_some(Mark::Dye { ends, way: self.way })
    }

    /// White on white has no shape. So a bank has a line along its top and ribs up its face, as a real one has.
    fn add_bank_lines(self, marks: &mut Vec<Mark>, progress: f64) {
        /// In metres.
        const LEAST_HEIGHT: f64 = 1.3;
        const RIB_SPACING: f64 = 6.0;
        const RIB_LENGTHS: u32 = 4;
        /// The line lies this share of the way from the floor to the deep snow.
        const TOP: f64 = 0.9;

        let Self { mountain, way, side } = self;
        let up_bank = |progress: f64| {
            let floor = floor_edge(mountain, progress, way, side);
            let width = (packed_edge(mountain, progress, way, side) - floor) * TOP;
            move |share: f64| snow_at(mountain, progress, floor + width * share).position
        };
        let here = up_bank(progress);
        if here(1.0).y - here(0.0).y < LEAST_HEIGHT || self.is_merged(progress) {
            return;
        }
        marks.push(Mark::Bank { ends: [here(1.0), up_bank(progress + DYE_LENGTH as f64)(1.0)] });
        if progress % RIB_SPACING == 0.0 {
            let share = |length: u32| f64::from(length) / f64::from(RIB_LENGTHS);
            marks.extend((1..RIB_LENGTHS).map(|length| Mark::Bank { ends: [length, length + 1].map(share).map(here) }));
        }
    }

    fn add_pole_or_chevrons(self, marks: &mut Vec<Mark>, progress: f64) {
        // In metres.
        const BOARD_HALF_WIDTH: f32 = 1.3;
        /// Chevrons face a rider who is this far up the run.
        const SEEN_FROM: f64 = 16.0;

        if self.is_merged(progress) {
            return;
        }
        let Self { mountain, way, side } = self;
        let offset = packed_edge(mountain, progress, way, side);
        if self.outside_other_floor(progress, offset) < 0.0 {
            return;
        }
        let Some(foot) = self.firm_snow(progress, offset) else { return };
        let turn_away = -side as f32 * real(mountain.racing_line(fixed(progress), way).curvature);
        if turn_away > TIGHT_CURVATURE {
            let approach = radians(mountain.racing_line(fixed(progress - SEEN_FROM), way).forward);
            let right = Vec3::new(approach.cos(), 0.0, -approach.sin());
            add_signpost(marks, foot, right * -side as f32 * BOARD_HALF_WIDTH, CHEVRONS);
        } else {
            marks.push(Mark::Pole { foot, side: side as f32, way });
        }
    }

    /// Whether the edge lies on the other way's floor. Where the two edges are one, it counts as the safe way's.
    fn is_merged(self, progress: f64) -> bool {
        /// In metres.
        const SAME_EDGE: f64 = 0.1;
        let offset = floor_edge(self.mountain, progress, self.way, self.side);
        self.outside_other_floor(progress, offset) < if self.way == ForkWay::Safe { -SAME_EDGE } else { SAME_EDGE }
    }

    fn outside_other_floor(self, progress: f64, offset: f64) -> f64 {
        let other = if self.way == ForkWay::Safe { ForkWay::Bold } else { ForkWay::Safe };
        outside(self.mountain, self.mountain.track(self.mountain.point(fixed(progress), fixed(offset))), other)
    }

    /// The snow at a point, unless that is on a face or down a crevasse.
    fn firm_snow(self, progress: f64, offset: f64) -> Option<DVec3> {
        let snow = snow_at(self.mountain, progress, offset);
        (!snow.sample.is(SnowFlag::Wall) && !snow.sample.is(SnowFlag::Chasm)).then_some(snow.position)
    }
}

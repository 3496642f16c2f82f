//! The dye on each lip: a blue line where it can be ridden off, and three red ones, between two boards that say JUMP,
//! where a gap follows.

use super::{Mark, add_signpost};
use crate::batches::{Banner, Motif};
use crate::markers::TRACK_SIDES;
use crate::math::{fixed, precise};
use crate::palette::{DYE, PAPER, WARNING};
use crate::run_shape::{floor_edge, snow_at};
use glam::Vec3;
use powderline_sim::{ForkWay, Ground, Mountain};
use std::ops::Range;

/// Each line is laid in this many lengths.
const LENGTHS: u32 = 10;
/// The metres short of the lip at which each line ends and begins. None hangs over it.
const LINES: [Range<f64>; 3] = [0.1..2.2, 3.2..4.2, 5.4..6.1];
const JUMP: Banner = Banner { motif: Motif::Jump, background: WARNING, foreground: PAPER };

pub(super) fn lay_out(marks: &mut Vec<Mark>, mountain: &Mountain, span: &Range<f64>) {
    /// A lip is no longer the next one from this many metres past it.
    const PAST_LIP: f64 = 4.0;

    let mut progress = span.start;
    loop {
        // The bold way meets every lip that the safe one does.
        let line = mountain.racing_line(fixed(progress), ForkWay::Bold);
        let lip = precise(line.next_lip);
        if !span.contains(&lip) {
            return;
        }
        paint(marks, mountain, lip, line.lip_is_gap);
        progress = lip + PAST_LIP;
    }
}

fn paint(marks: &mut Vec<Mark>, mountain: &Mountain, lip: f64, is_gap: bool) {
    // In metres.
    const BOARD_HALF_WIDTH: f32 = 1.8;
    const BOARD_OUTSIDE: f64 = 2.2;
    const BOARD_SHORT_OF_LIP: f64 = 4.2;

    // The way may slant, so its edges are found afresh at each depth.
    let edges = |progress: f64| TRACK_SIDES.map(|side| floor_edge(mountain, progress, ForkWay::Bold, side));
    let colour = if is_gap { WARNING } else { DYE };
    for line in &LINES[..if is_gap { LINES.len() } else { 1 }] {
        for length in 0..LENGTHS {
            let corners = [(line.end, length), (line.end, length + 1), (line.start, length + 1), (line.start, length)];
            let corners = corners.map(|(short_of_lip, joint)| {
                let [left, right] = edges(lip - short_of_lip);
                snow_at(mountain, lip - short_of_lip, left + (right - left) * f64::from(joint) / f64::from(LENGTHS))
            });
            // A kicker or a roof may be narrower than its way.
            if is_gap || corners.iter().all(|corner| corner.sample.launches()) {
                marks.push(Mark::Paint { corners: corners.map(|corner| corner.position), colour });
            }
        }
    }
    if is_gap {
        let near = lip - BOARD_SHORT_OF_LIP;
        let [left, right] = edges(near);
        for offset in [left - BOARD_OUTSIDE, right + BOARD_OUTSIDE] {
            add_signpost(marks, snow_at(mountain, near, offset).position, Vec3::X * BOARD_HALF_WIDTH, JUMP);
        }
    }
}

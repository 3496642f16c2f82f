//! The paint on each lip: a blue band where it can be ridden off, and a striped red one, between two boards that say
//! JUMP, where a gap follows.

use super::{Mark, add_signpost};
use crate::batches::{Banner, Motif};
use crate::markers::TRACK_SIDES;
use crate::math::{fixed, precise};
use crate::palette::{DYE, NIGHT, PAPER, WARNING};
use crate::run_shape::{floor_edge, snow_at};
use glam::Vec3;
use powderline_sim::{ForkWay, Ground, Mountain};
use std::ops::Range;

// In metres.
const PATCH_WIDTH: f64 = 1.0;
/// Paint stops this far short of the lip, so that none hangs over it.
const SHORT_OF_LIP: f64 = 0.2;
const BAND_DEPTH: f64 = 1.8;
const GAP_BAND_DEPTH: f64 = 4.0;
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

    let far = lip - SHORT_OF_LIP;
    let near = far - if is_gap { GAP_BAND_DEPTH } else { BAND_DEPTH };
    let [left, right] = TRACK_SIDES.map(|side| floor_edge(mountain, lip, ForkWay::Bold, side));
    for patch in 0..((right - left) / PATCH_WIDTH) as i32 {
        let from = left + f64::from(patch) * PATCH_WIDTH;
        let to = from + PATCH_WIDTH;
        let corners = [[near, from], [near, to], [far, to], [far, from]];
        let corners = corners.map(|[progress, offset]| snow_at(mountain, progress, offset));
        // A kicker or a roof may be narrower than its way.
        if is_gap || corners.iter().all(|corner| corner.sample.launches()) {
            let stripe = if patch % 2 == 0 { WARNING } else { NIGHT };
            let colour = if is_gap { stripe } else { DYE };
            marks.push(Mark::Paint { corners: corners.map(|corner| corner.position), colour });
        }
    }
    if is_gap {
        for offset in [left - BOARD_OUTSIDE, right + BOARD_OUTSIDE] {
            add_signpost(marks, snow_at(mountain, near, offset).position, Vec3::X * BOARD_HALF_WIDTH, JUMP);
        }
    }
}

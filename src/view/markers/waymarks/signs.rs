//! The banner that names each place, and the boards that tell the safe way of a fork from the bold one.

use super::{Mark, add_post, way_colour};
use crate::batches::{Banner, Motif};
use crate::markers::TRACK_SIDES;
use crate::math::{fixed, on_snow, precise};
use crate::palette::{NIGHT, PAPER};
use crate::run_shape::{floor_edge, outer_edge, snow_at};
use glam::{DVec3, Vec3};
use powderline_sim::mountain::Place;
use powderline_sim::{ForkWay, Mountain};
use std::ops::Range;

pub(super) fn lay_out(marks: &mut Vec<Mark>, mountain: &Mountain, span: &Range<f64>) {
    for place in mountain.terrain().places(fixed(span.start), fixed(span.end)) {
        if span.contains(&precise(place.from)) {
            add_gateway(marks, mountain, place);
            if place.kind.is_fork() {
                add_parting(marks, mountain, place);
            }
        }
    }
}

/// The name hangs over the top of the place, high enough to hide nothing of the run and to clear a checkpoint's banner.
fn add_gateway(marks: &mut Vec<Mark>, mountain: &Mountain, place: Place) {
    // In metres.
    const BAR_HEIGHT: f64 = 13.0;
    const HALF_HEIGHT: f32 = 1.3;
    const WAY_BOARDS_HALF_WIDTH: f32 = 2.2;
    /// How far out a way's word and its chevrons hang, in their own half-widths.
    const WAY_BOARDS_OUT: [f32; 2] = [1.4, 3.4];

    let progress = precise(place.from);
    let feet = TRACK_SIDES.map(|side| snow_at(mountain, progress, outer_edge(mountain, progress, side)).position);
    let middle = snow_at(mountain, progress, 0.0).position;
    let top = middle.y + BAR_HEIGHT;
    for foot in feet {
        add_post(marks, foot, top);
    }
    marks.push(Mark::Rod { ends: feet.map(|foot| foot.with_y(top)) });

    let banner = Banner { motif: Motif::Place(place.kind), background: NIGHT, foreground: PAPER };
    let centre = middle.with_y(top - f64::from(HALF_HEIGHT));
    let across = Vec3::X * HALF_HEIGHT * banner.motif.aspect();
    marks.push(Mark::Board { centre, across, half_height: HALF_HEIGHT, banner });
    if place.kind.is_fork() {
        let under = centre - DVec3::Y * f64::from(HALF_HEIGHT + WAY_BOARDS_HALF_WIDTH / 2.0);
        for way in [ForkWay::Safe, ForkWay::Bold] {
            let outward = Vec3::X * side_of(way, place) as f32 * WAY_BOARDS_HALF_WIDTH;
            add_way_boards(marks, way, WAY_BOARDS_OUT.map(|out| under + (outward * out).as_dvec3()), outward);
        }
    }
}

/// The same boards stand between the two ways, as soon as there is room for them.
fn add_parting(marks: &mut Vec<Mark>, mountain: &Mountain, place: Place) {
    // In metres.
    const HALF_WIDTH: f32 = 1.8;
    const ROOM: f64 = 9.0;
    const CHEVRONS_HEIGHT: f64 = 2.6;

    let safe_side = side_of(ForkWay::Safe, place);
    let inner_edges = |progress: f64| {
        [
            floor_edge(mountain, progress, ForkWay::Safe, -safe_side),
            floor_edge(mountain, progress, ForkWay::Bold, safe_side),
        ]
    };
    let has_room = |&progress: &f64| {
        let [safe, bold] = inner_edges(progress);
        (safe - bold) * safe_side > ROOM
    };
    let Some(progress) = (place.from.round()..place.to.round()).map(f64::from).find(has_room) else { return };
    let [safe, bold] = inner_edges(progress);
    let between = snow_at(mountain, progress, safe.midpoint(bold)).position;
    for way in [ForkWay::Safe, ForkWay::Bold] {
        let outward = Vec3::X * side_of(way, place) as f32 * HALF_WIDTH;
        let chevrons = between + outward.as_dvec3() + DVec3::Y * CHEVRONS_HEIGHT;
        let word = chevrons + DVec3::Y * f64::from(HALF_WIDTH);
        add_post(marks, on_snow(mountain, word), word.y);
        add_way_boards(marks, way, [word, chevrons], outward);
    }
}

/// A way's word, and chevrons that point `outward`, towards it.
fn add_way_boards(marks: &mut Vec<Mark>, way: ForkWay, centres: [DVec3; 2], outward: Vec3) {
    let word = if way == ForkWay::Safe { Motif::Safe } else { Motif::Bold };
    for (centre, motif) in centres.into_iter().zip([word, Motif::Chevrons]) {
        let banner = Banner { motif, background: way_colour(way), foreground: PAPER };
        marks.push(Mark::Board { centre, across: outward, half_height: outward.length() / 2.0, banner });
    }
}

/// -1 if the way is the left one of its fork, and 1 if the right.
fn side_of(way: ForkWay, place: Place) -> f64 {
    f64::from(if way == ForkWay::Safe { place.side } else { -place.side })
}

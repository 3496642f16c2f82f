//! Lays out the marks of whole mountains, and checks them against the ground.

use super::edges::{POLE_SPACING, TIGHT_CURVATURE};
use super::{Mark, STRETCH_LENGTH, lay_out};
use crate::batches::Motif;
use crate::markers::TRACK_SIDES;
use crate::math::{fixed, map_position, on_snow, precise, real};
use crate::palette::{DYE, WARNING};
use crate::run_shape::{WAYS, line_offset, outer_edge, snow_at, way_at};
use glam::DVec3;
use powderline_sim::mountain::{Place, PlaceKind};
use powderline_sim::{ForkWay, Fx, Ground, Mountain, Seed};
use std::collections::BTreeSet;

/// Calls `check` with each place of enough mountains to have every kind, and the marks in and round it.
fn each_place(mut check: impl FnMut(&Mountain, Place, &[Mark])) {
    let mut kinds = BTreeSet::new();
    for seed in 0..12 {
        let mountain = Mountain::new(Seed(seed));
        for place in mountain.terrain().places(Fx::ZERO, Fx::int(2000)) {
            let [first, last] = [place.from, place.to].map(|depth| (precise(depth) / STRETCH_LENGTH) as i32);
            let marks: Vec<Mark> = (first..=last).flat_map(|stretch| lay_out(&mountain, stretch)).collect();
            check(&mountain, place, &marks);
            kinds.insert(place.kind);
        }
    }
    assert_eq!(kinds.len(), PlaceKind::all().count());
}

fn boards(marks: &[Mark], motif: Motif) -> impl Iterator<Item = DVec3> {
    marks.iter().filter_map(move |mark| match *mark {
        Mark::Board { centre, banner, .. } if banner.motif == motif => Some(centre),
        _ => None,
    })
}

fn every(metres: usize, place: Place) -> impl Iterator<Item = f64> {
    (place.from.round()..place.to.round()).filter(move |depth| depth % metres as i32 == 0).map(f64::from)
}

#[test]
fn dye_follows_the_edges_of_each_way_in_its_own_colour_and_no_pole_stands_on_the_run() {
    const TOLERANCE: f64 = 1.5;
    each_place(|mountain, place, marks| {
        let off_run = |position: DVec3| precise(mountain.terrain().off_run(map_position(position)));
        let mut dyed_metres = [0.0; 2];
        for mark in marks {
            match *mark {
                Mark::Dye { ends: [from, to], way } => {
                    assert!(off_run(from).abs() < TOLERANCE, "{place:?}: {from} is {} m off", off_run(from));
                    let is_parted = (line_offset(mountain, from.z, ForkWay::Bold)).abs() > 25.0;
                    assert!(!is_parted || way_at(mountain, mountain.track(map_position(from))) == way, "{place:?}");
                    dyed_metres[way as usize] += to.z - from.z;
                }
                Mark::Pole { foot, .. } => {
                    assert!(off_run(foot) > -TOLERANCE, "{place:?}: {foot}");
                    assert!(on_snow(mountain, foot).distance(foot) < 0.01, "{place:?}: {foot}");
                }
                _ => {}
            }
        }
        let length = precise(place.to - place.from);
        assert!(dyed_metres[0] > 1.5 * length, "{place:?}: {dyed_metres:?}");
        assert!(dyed_metres[1] > 1.2 * length || !place.kind.is_fork(), "{place:?}: {dyed_metres:?}");
    });
}

#[test]
fn tight_bends_have_chevrons_on_their_outside_that_point_into_the_turn() {
    let mut bends = 0;
    each_place(|mountain, place, marks| {
        for progress in every(POLE_SPACING, place).filter(|_| !place.kind.is_fork()) {
            let line = mountain.racing_line(fixed(progress), ForkWay::Safe);
            let turn = real(line.curvature);
            let line_x = snow_at(mountain, progress, precise(line.offset)).position.x;
            let warns = |mark: &Mark| {
                matches!(*mark, Mark::Board { centre, across, banner, .. } if banner.motif == Motif::Chevrons
                    && centre.z == progress && (centre.x - line_x) as f32 * turn < 0.0 && across.x * turn > 0.0)
            };
            assert_eq!(marks.iter().any(warns), turn.abs() > TIGHT_CURVATURE, "{place:?} at {progress}");
            bends += u32::from(turn.abs() > TIGHT_CURVATURE);
        }
    });
    assert!(bends > 100, "{bends}");
}

#[test]
fn every_lip_is_painted_and_a_gap_unlike_any_other() {
    let mut gaps = 0;
    each_place(|mountain, place, marks| {
        for line in every(2, place).map(|progress| mountain.racing_line(fixed(progress), ForkWay::Bold)) {
            if line.next_lip > place.to {
                continue;
            }
            let is_at_lip = |position: DVec3| (0.0..5.0).contains(&(precise(line.next_lip) - position.z));
            let wanted = if line.lip_is_gap { WARNING } else { DYE };
            let is_its_paint = |mark: &&Mark| match **mark {
                Mark::Paint { corners, colour } => colour == wanted && is_at_lip(corners[2]),
                _ => false,
            };
            assert!(marks.iter().filter(is_its_paint).count() >= 4, "{place:?}: {:?}", line.next_lip);
            assert_eq!(boards(marks, Motif::Jump).any(is_at_lip), line.lip_is_gap, "{place:?}");
            gaps += u32::from(line.lip_is_gap);
        }
    });
    assert!(gaps > 0);
}

#[test]
fn the_dye_on_a_lip_lies_on_the_run_and_a_banked_slalom_has_lines_on_its_banks() {
    const TOLERANCE: f64 = 1.5;
    each_place(|mountain, place, marks| {
        for mark in marks {
            if let Mark::Paint { corners, .. } = mark {
                let off_run = corners.map(|corner| precise(mountain.terrain().off_run(map_position(corner))));
                assert!(off_run.into_iter().all(|metres| metres < TOLERANCE), "{place:?}: {off_run:?}");
            }
        }
        let on_banks = marks.iter().filter(|mark| matches!(mark, Mark::Bank { .. })).count();
        assert!(on_banks > 50 || place.kind != PlaceKind::BankedSlalom, "{place:?}: {on_banks}");
    });
}

#[test]
fn each_place_is_named_at_its_top_and_a_fork_shows_which_side_is_which() {
    each_place(|mountain, place, marks| {
        let names: Vec<f64> = boards(marks, Motif::Place(place.kind)).map(|centre| centre.z).collect();
        assert_eq!(names, [precise(place.from)]);
        if place.kind.is_fork() {
            let halfway = precise(place.from + place.to) / 2.0;
            let towards_bold = line_offset(mountain, halfway, ForkWay::Bold);
            let [safe, bold] = [Motif::Safe, Motif::Bold].map(|motif| {
                let is_its_own = |centre: &DVec3| (precise(place.from)..halfway).contains(&centre.z);
                boards(marks, motif).filter(is_its_own).collect::<Vec<_>>()
            });
            assert_eq!([safe.len(), bold.len()], [2, 2], "{place:?}");
            assert!(safe.iter().zip(bold).all(|(safe, bold)| (bold.x - safe.x) * towards_bold > 0.0), "{place:?}");
        }
    });
}

#[test]
fn a_line_across_the_run_spans_both_ways_wherever_it_falls() {
    each_place(|mountain, place, _| {
        for progress in every(7, place) {
            let [left, right] = TRACK_SIDES.map(|side| outer_edge(mountain, progress, side));
            for edges in WAYS.map(|way| mountain.racing_line(fixed(progress), way).edges()) {
                assert!(left <= precise(edges.from) && precise(edges.to) <= right, "{place:?} at {progress}");
            }
        }
    });
    let open = Mountain::open(Seed(1));
    assert_eq!(outer_edge(&open, 500.0, -1.0), -precise(open.half_width()));
}

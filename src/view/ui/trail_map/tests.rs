//! Trail maps of real grounds, drawn with no window.

use super::survey::Survey;
use super::{Cartographer, TrailMap};
use crate::RaceView;
use crate::math::{fixed, real};
use crate::ui::test_support::{assert_no_text_overlaps_or_clips, canvas, shows, viewports};
use crate::ui::{Canvas, Rect};
use glam::Vec2;
use powderline_sim::course::CourseDesign;
use powderline_sim::{
    Fx, Ground, GroundSpec, Input, Length, MAX_RIDERS, Mountain, Pilot, Race, RaceSetup, Rules, Seed, step,
};

/// The lowest map, one for a phone, and one that stands beside a menu.
const SIZES: [Vec2; 3] = [Vec2::new(205.0, 96.0), Vec2::new(288.0, 200.0), Vec2::new(280.0, 392.0)];

fn map(seed: u64, ground: GroundSpec) -> TrailMap {
    TrailMap { seed: Seed(seed), ground, ride_of: None }
}

fn drawn(cartographer: &mut Cartographer, map: &TrailMap, size: Vec2) -> Canvas {
    let mut canvas = canvas(&viewports()[0]);
    cartographer.draw(&mut canvas, Rect::from_corner(Vec2::ZERO, size), map);
    canvas
}

/// Shows the cartographer a whole race, and gives its last state.
fn follow_race(cartographer: &mut Cartographer, setup: &RaceSetup) -> Race {
    let built = setup.build_ground();
    let mut frames = [setup.start(&built); 2];
    while !frames[1].is_over() {
        frames[0] = frames[1];
        step(&mut frames[1], built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
        cartographer.follow(&RaceView::new(1, setup, built.ground(), &frames, 1.0));
    }
    frames[1]
}

#[test]
fn a_mountains_map_names_each_place_and_its_ways_lie_on_the_run() {
    for seed in 0..6 {
        let map = map(seed, GroundSpec::Mountain(Length::default()));
        let mountain = Mountain::new(map.seed);
        let places = mountain.terrain().places(Fx::ZERO, Fx::int(1800));
        let canvas = drawn(&mut Cartographer::default(), &map, SIZES[1]);
        assert!(places.len() > 3);
        for place in places.iter().filter(|place| place.to < Fx::int(2000)) {
            assert!(shows(&canvas, place.kind.title()), "{place:?} on seed {seed}");
        }

        let survey = Survey::of(&map, 0.0);
        assert_eq!(survey.bold_ways.len(), survey.landmarks.iter().filter(|landmark| landmark.is_fork).count());
        for way in &survey.bold_ways {
            let aside = |at: &Vec2| (at.x - real(mountain.point(fixed(at.y.into()), Fx::ZERO).x)).abs();
            assert!(way.iter().map(aside).fold(0.0, f32::max) > 5.0, "a fork of seed {seed} does not part");
        }
        for at in survey.run.iter().chain(survey.bold_ways.iter().flatten()) {
            let point = powderline_sim::Vec2::new(fixed(at.x.into()), fixed(at.y.into()));
            assert!(mountain.terrain().off_run(point) < Fx::ZERO, "{at} is off the run of seed {seed}");
        }
    }
}

#[test]
fn every_kind_of_ground_has_a_map_whose_words_stay_apart_and_inside_it_at_any_size() {
    let stages = powderline_assets::STAGES.map(|text| CourseDesign::from_json(text).expect("it is a stage"));
    let shortest = Length::try_from(Length::MIN).expect("it is a length");
    let mut grounds =
        vec![GroundSpec::Park, GroundSpec::Derby, GroundSpec::WHOLE_MOUNTAIN, GroundSpec::WHOLE_OPEN_SLOPE];
    grounds.extend([shortest, Length::CHOICES[2]].map(GroundSpec::Mountain));
    grounds.extend(stages.map(|design| GroundSpec::Course(design.into())));
    for ground in grounds {
        let mut cartographer = Cartographer::default();
        for size in SIZES {
            let canvas = drawn(&mut cartographer, &map(3, ground.clone()), size);
            assert_no_text_overlaps_or_clips(&canvas, &viewports()[0]);
            assert!(shows(&canvas, " KM"));
            let sheet = Rect::from_corner(Vec2::ZERO, size);
            assert!(canvas.lines().iter().all(|(_, line)| sheet.encloses(*line)), "{ground:?} at {size}");
        }
    }
}

#[test]
fn a_ride_is_mapped_with_each_of_its_wipeouts_and_a_rematch_replaces_it() {
    let ground = GroundSpec::Mountain(Length::CHOICES[0]);
    let empty = RaceSetup::new(Seed(2), ground.clone(), Rules::RACE);
    let mut cartographer = Cartographer::default();
    let mut wipeouts = 0;
    for pilots in [[Pilot::Reckless, Pilot::Easy, Pilot::Reckless, Pilot::Reckless], [Pilot::Hard; 4]] {
        let race = follow_race(&mut cartographer, &empty.clone().with_pilots(&pilots));
        for (seat, run) in race.runs().iter().enumerate().filter(|(_, run)| run.finish().is_some()) {
            let ride = cartographer.rides.ride_on(&TrailMap { ride_of: Some(seat), ..map(2, ground.clone()) });
            assert!(ride.last().is_some_and(|step| step.progress > 990.0));
            assert_eq!(ride.iter().filter(|step| step.wiped_out).count(), run.wipeouts as usize);
            wipeouts += run.wipeouts;
        }
    }
    assert!(wipeouts > 0);
    assert!(cartographer.rides.ride_on(&TrailMap { ride_of: Some(0), ..map(3, ground) }).is_empty());
}

//! Riding the shaped mountain: walls, crevasses, landings, deep snow, and what the ground's risks pay.

use crate::support::*;
use powderline_sim::mountain::{GRADE, Landform, LandformKind, Place, PlaceKind, roof};
use powderline_sim::rider::{LandingGrade, RiderMode};
use powderline_sim::{Button::*, *};

/// The first few mountains that have a place of this kind in their first 2 km.
fn having(kind: PlaceKind) -> Vec<(Mountain, Place)> {
    let with_place = |seed| {
        let mountain = Mountain::new(Seed(seed));
        let place = mountain.terrain().places(Fx::ZERO, fx!(1999)).into_iter().find(|place| place.kind == kind)?;
        Some((mountain, place))
    };
    let found: Vec<_> = (0..100).filter_map(with_place).take(8).collect();
    assert_eq!(found.len(), 8);
    found
}

fn first_landform(mountain: &Mountain, place: Place, kind: LandformKind) -> Landform {
    mountain.terrain().landforms(place.from, place.to).into_iter().find(|form| form.kind == kind).unwrap()
}

/// A rider on the bold way's line at `depth`, heading `degrees` to the right of it.
fn on_bold_way(mountain: &Mountain, depth: Fx, degrees: f64, speed: f64) -> LoneRider<'_> {
    let line = mountain.racing_line(depth, ForkWay::Bold);
    LoneRider::new(mountain, mountain.point(depth, line.offset), real(line.forward) * 360.0 + degrees, speed)
}

/// Holds `input` until the rider is past `depth`.
fn ride_to<'a, 'b>(lone: &'a mut LoneRider<'b>, input: Input, depth: Fx) -> &'a mut LoneRider<'b> {
    lone.until(input, |lone| lone.rider().position.z > depth);
    lone
}

#[test]
fn riding_off_a_cliff_is_long_air_that_pays_and_its_steep_landing_adds_speed() {
    for (mountain, place) in having(PlaceKind::CliffBand) {
        let lip = first_landform(&mountain, place, LandformKind::Cliff).along.to;
        let mut lone = on_bold_way(&mountain, lip - fx!(6), 0.0, 23.0);
        lone.until(Input::NONE, |lone| lone.rider().mode() == RiderMode::Air);
        let ticks = lone.land(Input::NONE);
        assert!(ticks > 90 && lone.speed() > 26.0, "{place:?}: {ticks} ticks, {} m/s", lone.speed());
        assert!(lone.all(EventKind::Landing)[0].grade() <= LandingGrade::Clean && lone.count(EventKind::Air) == 1);
    }
}

#[test]
fn the_same_drop_costs_speed_on_the_flat_and_adds_it_on_a_slope() {
    let after_drop = |grade: Fx| {
        let strip = Strip::new(grade);
        let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 20.0);
        lone.adjust(|rider| rider.position.y += fx!(9)).tick(Input::NONE);
        lone.land(Input::NONE);
        (lone.speed(), lone.all(EventKind::Landing)[0].grade())
    };
    let (flat_speed, flat_grade) = after_drop(fx!(0.05));
    let (steep_speed, steep_grade) = after_drop(fx!(0.7));
    assert!(flat_speed < 14.0 && flat_grade == LandingGrade::Sketchy, "{flat_speed}");
    assert!(steep_speed > 24.0 && steep_grade <= LandingGrade::Clean, "{steep_speed}");
}

#[test]
fn a_caves_wall_turns_or_stops_a_rider_and_never_lifts_them() {
    for (mountain, place) in having(PlaceKind::IceCave) {
        let cave = first_landform(&mountain, place, LandformKind::Cave).along;
        for degrees in [-80.0, -45.0, -25.0, 25.0, 45.0, 80.0] {
            let mut lone = on_bold_way(&mountain, cave.from + fx!(16), degrees, 30.0);
            for _ in 0..80 {
                let at = lone.hold(Input::NONE, 1).rider().position.level();
                assert!(mountain.terrain().off_run(at) < fx!(0.6), "{place:?}, {degrees}°: on the wall at {at:?}");
            }
            assert!(lone.count(EventKind::Glance) + lone.count(EventKind::Wipeout) > 0, "{place:?}, {degrees}°");
        }
    }
}

#[test]
fn a_barn_is_ridden_onto_from_above_and_is_a_wall_from_the_side() {
    for (mountain, place) in having(PlaceKind::Village) {
        let mut roofs = Vec::new();
        let village = Area::spanning(Vec2::new(fx!(-100), place.from), Vec2::new(fx!(100), place.to));
        mountain.features(village, &mut |feature| roofs.push(*feature));
        let barn = roofs.into_iter().find(|feature| feature.kind == FeatureKind::Roof).unwrap();
        let above_snow =
            |lone: &LoneRider| lone.rider().position.y - mountain.terrain().height(lone.rider().position.level());

        let mut over = LoneRider::new(&mountain, barn.start.level() - at(0.0, 3.0), 0.0, 20.0);
        ride_to(&mut over, Input::NONE, barn.end.z + Fx::ONE);
        assert!(above_snow(&over) > roof::HEIGHT - Fx::HALF && over.rider().mode() == RiderMode::Air, "{place:?}");

        let beside = barn.end.level() - Vec2::new(roof::HALF_WIDTH + Fx::ONE, fx!(4));
        let mut into = LoneRider::new(&mountain, beside, 80.0, 20.0);
        into.hold(Input::NONE, 10);
        assert!(above_snow(&into) < Fx::ONE && into.count(EventKind::Wipeout) == 1, "{place:?}");
    }
}

#[test]
fn a_crevasse_is_cleared_by_a_jump_and_otherwise_gives_the_rider_back_below_it_within_3_s() {
    for (mountain, place) in having(PlaceKind::Glacier) {
        let slot = first_landform(&mountain, place, LandformKind::Crevasse).along;
        let mut jumper = on_bold_way(&mountain, slot.from - fx!(6), 0.0, 20.0);
        ride_to(&mut jumper, hold(&[Jump]), slot.from - fx!(2)).tick(Input::NONE);
        jumper.land(Input::NONE);
        assert!(jumper.count(EventKind::Wipeout) == 0 && jumper.rider().position.z > slot.to, "{place:?}");

        let mut faller = on_bold_way(&mountain, slot.from - fx!(6), 0.0, 20.0);
        let rim = faller.rider().position.y - fx!(5);
        let ticks = faller.until(Input::NONE, |lone| lone.rider().position.y < rim - fx!(3))
            + faller.until(Input::NONE, |lone| lone.count(EventKind::Reset) == 1);
        assert!(ticks < 180 && faller.count(EventKind::Wipeout) == 1, "{place:?}: {ticks} ticks");
        assert!(faller.rider().position.z > slot.to && faller.speed() > 10.0, "{place:?}");
    }
}

#[test]
fn a_halfpipes_wall_sends_a_rider_up_and_takes_them_back_in() {
    for (mountain, place) in having(PlaceKind::Halfpipe) {
        for degrees in [-55.0, -35.0, 35.0, 55.0] {
            let mut lone = on_bold_way(&mountain, place.from + fx!(56), degrees, 23.0);
            lone.until(Input::NONE, |lone| lone.rider().mode() == RiderMode::Air);
            let lip = lone.track().offset.abs();
            let ticks = lone.land(Input::NONE);
            assert!(ticks > 70 && lone.track().offset.abs() < lip, "{place:?}, {degrees}°: {ticks} ticks");
            assert!(lone.count(EventKind::Air) == 1 && lone.speed() > 15.0, "{place:?}, {degrees}°");
        }
    }
}

#[test]
fn deep_snow_slows_a_rider_and_hopping_is_no_way_through_it() {
    let deep = BareGround(Strip { surface: Surface::Powder, ..Strip::new(GRADE) }, |strip: &Strip, at| {
        let mut snow = strip.patch(at);
        snow.deep = Fx::ONE;
        snow
    });
    let mut tucked = LoneRider::new(&deep, Vec2::ZERO, 0.0, 25.0);
    expect("top speed in deep snow, m/s", tucked.hold(hold(&[Tuck]), 1200).speed(), 10.0..=14.0);
    for load in [1, 10, 32] {
        let mut hopping = LoneRider::new(&deep, Vec2::ZERO, 0.0, 25.0);
        for tick in 0..1200 {
            hopping.tick(hold(&[Tuck]).with(Jump, tick % (load + 1) != 0));
        }
        assert!(hopping.rider().position.z < tucked.rider().position.z, "loading for {load} ticks");
    }
}

#[test]
fn a_carve_pays_through_a_bend_and_weaving_down_a_straight_does_not() {
    for (mountain, place) in having(PlaceKind::BankedSlalom) {
        let mut lone = LoneRider::piloted(&mountain, Pilot::Plain, on_track(&mountain, real(place.from), 0.0, 22.0, 0));
        assert!(ride_to(&mut lone, Input::AUTOPILOT, place.to).count(EventKind::Carve) >= 2, "{place:?}");
    }
    for (mountain, place) in having(PlaceKind::Halfpipe) {
        let mut lone = on_bold_way(&mountain, place.from + fx!(70), -12.0, 18.0);
        for side in [1, -1, 1] {
            lone.hold(Input::NONE.steering(3 * side), 45);
        }
        assert_eq!(lone.rider().tricks.earned, 0, "{place:?}");
    }
}

#[test]
fn the_easy_bot_takes_each_safe_way_and_the_plain_one_each_bold_way() {
    for kind in PlaceKind::FORKS {
        for (mountain, place) in having(kind) {
            for (pilot, way) in [(Pilot::Easy, ForkWay::Safe), (Pilot::Plain, ForkWay::Bold)] {
                let rider = on_track(&mountain, real(place.from) - 20.0, 0.0, 22.0, 0);
                let mut lone = LoneRider::piloted(&mountain, pilot, rider);
                let track = ride_to(&mut lone, Input::AUTOPILOT, (place.from + place.to) / 2).track();
                let edges = mountain.racing_line(track.progress, way).edges();
                assert!(edges.contains(track.offset), "{pilot:?} in {place:?}");
                assert_eq!(ride_to(&mut lone, Input::AUTOPILOT, place.to).count(EventKind::Wipeout), 0);
            }
        }
    }
}

#[test]
fn steering_wins_and_hopping_does_not() {
    let time = |ground: &dyn Ground, seed, pilot| seconds(&ride_out(ground, seed, 2000, &[pilot])).unwrap();
    let against = |build: fn(Seed) -> Mountain, pilot, other| {
        mean((0..30).map(|seed| {
            let mountain = build(Seed(seed));
            time(&mountain, seed, pilot) / time(&mountain, seed, other)
        }))
    };
    expect("tuck against plain", against(Mountain::new, Pilot::Tuck, Pilot::Plain), 1.3..=2.0);
    expect("hopper against hard", against(Mountain::new, Pilot::Hopper, Pilot::Hard), 1.2..=2.0);
    expect("hopper against plain on the open slope", against(Mountain::open, Pilot::Hopper, Pilot::Plain), 1.0..=2.0);
}

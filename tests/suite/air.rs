//! Jumps, rotations, landings and what they pay.

use crate::support::*;
use powderline_sim::mountain::kicker;
use powderline_sim::rider::{Flag, LandingGrade, RiderMode};
use powderline_sim::{Button::*, *};

fn with_kicker() -> Strip {
    let mut strip = slope();
    let on_snow = |z: Fx| Vec2::new(Fx::ZERO, z).at_height(strip.patch(Vec2::new(Fx::ZERO, z)).height);
    let feature =
        Feature { kind: FeatureKind::Kicker, start: on_snow(fx!(20)), end: on_snow(fx!(20) + kicker::LENGTH) };
    strip.features.push(feature);
    strip
}

/// Rides at the kicker and lets go of a full jump `late` ticks after the lip.
fn off_the_kicker(strip: &Strip, late: u32) -> LoneRider<'_> {
    let mut lone = LoneRider::new(strip, Vec2::ZERO, 0.0, 25.0);
    lone.until(hold(&[Jump]), |lone| lone.rider().position.z > fx!(27.5));
    lone.hold(hold(&[Jump]), late).tick(Input::NONE);
    lone
}

/// Brings a popped air down at once with about these errors in degrees, and gives the error that it
/// really landed with, and its grade.
fn touch_down(difficulty: Fx, yaw: f64, pitch: f64) -> (f64, LandingGrade) {
    let strip = Strip { difficulty, ..slope() };
    let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 20.0);
    lone.jump().hold(Input::NONE.steering(1), 1).hold(Input::NONE, 30).adjust(|rider| {
        rider.position.y = rider.footing.height;
        rider.velocity.y -= fx!(5);
        rider.flight.spin = fixed(yaw / 360.0);
        rider.flight.flip = fixed(pitch / 360.0);
    });
    let flight = lone.hold(Input::NONE, 1).rider().flight;
    (real(flight.spin.max(flight.flip)) * 360.0, lone.all(EventKind::Landing)[0].grade())
}

#[test]
fn a_loaded_jump_goes_higher_than_a_tap() {
    let strip = slope();
    let air = |load| {
        let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 22.0);
        f64::from(lone.hold(hold(&[Jump]), load).hold(Input::NONE, 1).land(Input::NONE)) / 60.0
    };
    expect("air from a tap, s", air(1), 0.6..=0.8);
    expect("air from a full load, s", air(40), 0.95..=1.15);
}

#[test]
fn a_kicker_launches_and_a_pop_within_100_ms_of_the_lip_still_counts() {
    let strip = with_kicker();
    let mut plain = LoneRider::new(&strip, Vec2::ZERO, 0.0, 25.0);
    plain.until(Input::NONE, |lone| lone.rider().mode() == RiderMode::Air);
    expect("air from a kicker, s", f64::from(plain.land(Input::NONE)) / 60.0, 1.2..=1.9);
    expect("the same with a pop, s", f64::from(off_the_kicker(&strip, 0).land(Input::NONE)) / 60.0, 2.0..=2.8);
    assert_eq!([5, 14].map(|late| off_the_kicker(&strip, late).count(EventKind::Jump)), [1, 0]);
}

#[test]
fn a_jump_released_just_before_landing_pops_on_the_snow() {
    let strip = slope();
    let air = LoneRider::new(&strip, Vec2::ZERO, 0.0, 22.0).jump().land(Input::NONE);
    for (early, jumps) in [(4, 2), (12, 1)] {
        let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 22.0);
        assert_eq!(lone.jump().hold(hold(&[Jump]), air - early).hold(Input::NONE, 20).count(EventKind::Jump), jumps);
    }
}

#[test]
fn a_control_held_at_take_off_rotates_nothing_until_it_is_pressed_again() {
    let strip = slope();
    let held = hold(&[Tuck]).steering(3);
    let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 15.0);
    let flight = lone.hold(held.with(Jump, true), 32).hold(held, 20).rider().flight;
    assert_eq!((lone.rider().mode(), flight.spin, flight.flip), (RiderMode::Air, Fx::ZERO, Fx::ZERO));
    let flight = lone.hold(Input::NONE, 1).hold(held, 10).rider().flight;
    assert!(flight.spin > Fx::ZERO && flight.flip > Fx::ZERO);
}

#[test]
fn a_held_spin_turns_at_540_degrees_a_second_and_no_faster() {
    let strip = with_kicker();
    let mut lone = off_the_kicker(&strip, 0);
    let spins = [(); 4].map(|()| real(lone.hold(Input::NONE.steering(7), 30).rider().flight.spin));
    for pair in spins.windows(2) {
        expect("degrees a second", (pair[1] - pair[0]) * 360.0 * 2.0, 539.0..=540.5);
    }
}

#[test]
fn a_released_spin_eases_to_the_nearest_half_turn_and_may_land_switch() {
    let strip = slope();
    for (ticks, name, switch) in [(20, "Backside 180", true), (40, "Backside 360", false)] {
        let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 20.0);
        lone.jump().hold(Input::NONE.steering(7), ticks).land(Input::NONE);
        let trick = lone.all(EventKind::Trick)[0];
        assert_eq!(
            (trick.trick.to_string().as_str(), trick.grade(), lone.rider().is(Flag::Switch)),
            (name, LandingGrade::Perfect, switch)
        );
        assert!(lone.rider().tricks.boost > Fx::ZERO);
    }
}

#[test]
fn spins_flips_and_grabs_combine_in_one_name() {
    let strip = with_kicker();
    let mut lone = off_the_kicker(&strip, 0);
    lone.hold(hold(&[Brake, Grab]).steering(-7), 52).hold(Input::NONE.steering(-7), 8).land(Input::NONE);
    assert_eq!(lone.all(EventKind::Trick)[0].trick.to_string(), "Rodeo 540 Tail Grab");
}

#[test]
fn the_assist_levels_an_ordinary_tilt_and_gives_up_past_70_degrees() {
    let strip = with_kicker();
    for (tilt, outcome) in
        [(65.0, LandingGrade::Perfect), (80.0, LandingGrade::Wipeout), (-170.0, LandingGrade::Wipeout)]
    {
        let mut lone = off_the_kicker(&strip, 0);
        lone.hold(hold(&[Tuck]), 1)
            .hold(Input::NONE, 30)
            .adjust(|rider| rider.flight.flip = fixed(tilt / 360.0))
            .land(Input::NONE);
        assert_eq!(lone.all(EventKind::Landing)[0].grade(), outcome, "{tilt}°");
    }
}

#[test]
fn at_depth_the_assist_is_35_to_40_percent_weaker() {
    let levelled = |difficulty| {
        let strip = Strip { difficulty, ..slope() };
        let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 20.0);
        let before =
            lone.jump().adjust(|rider| rider.flight.flip = degrees!(69)).hold(Input::NONE, 4).rider().flight.flip;
        real(before - lone.hold(Input::NONE, 4).rider().flight.flip)
    };
    let deep = Mountain::open(Seed(0)).patch(at(0.0, 4000.0)).difficulty;
    expect("assist lost at 4 km", 1.0 - levelled(deep) / levelled(Fx::ZERO), 0.35..=0.40);
}

#[test]
fn at_depth_the_good_windows_are_a_fifth_narrower_and_the_wipeout_limit_is_not() {
    let mountain = Mountain::open(Seed(0));
    let [top, deep] = [300.0, 4000.0].map(|depth| mountain.patch(at(0.0, depth)).difficulty);
    let limit = |difficulty, worst: LandingGrade, on_yaw: bool| {
        let errors = (1..890).map(|tenth| f64::from(tenth) / 10.0);
        let landings = errors
            .map(|error| if on_yaw { touch_down(difficulty, error, 0.0) } else { touch_down(difficulty, 0.0, error) });
        landings.take_while(|&(_, grade)| grade <= worst).last().unwrap().0
    };
    expect("clean yaw at the top", limit(top, LandingGrade::Clean, true), 24.0..=26.0);
    expect("clean pitch at the top", limit(top, LandingGrade::Clean, false), 14.0..=16.0);
    for on_yaw in [true, false] {
        for (worst, wanted) in [(LandingGrade::Perfect, 0.8), (LandingGrade::Clean, 0.8), (LandingGrade::Sketchy, 1.0)]
        {
            let narrowed = limit(deep, worst, on_yaw) / limit(top, worst, on_yaw);
            expect(&format!("{worst:?} window at 4 km"), narrowed, wanted - 0.03..=wanted + 0.03);
        }
    }
}

#[test]
fn air_that_was_not_asked_for_never_crashes_whatever_is_pressed_in_it() {
    let strip = with_kicker();
    let mut sketchy = 0;
    for ticks in 0..100 {
        let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 25.0);
        lone.until(Input::NONE, |lone| lone.rider().mode() == RiderMode::Air);
        lone.hold(hold(&[Brake]).steering(7), ticks.min(85)).land(Input::NONE);
        assert_eq!(lone.count(EventKind::Wipeout), 0, "{ticks}");
        sketchy += usize::from(lone.all(EventKind::Landing)[0].grade() == LandingGrade::Sketchy);
    }
    assert!(sketchy > 10, "bad landings should still cost speed");
}

/// Pops a full jump off the kicker and spins for this many ticks.
fn spin_off_the_kicker(lone: &mut LoneRider, ticks: u32) -> Event {
    let fresh = Rider::moving(lone.ground, at(0.0, 12.0), Fx::ZERO, fx!(20));
    lone.adjust(|rider| {
        let tricks = rider.tricks;
        *rider = fresh;
        rider.tricks = tricks;
    });
    lone.until(hold(&[Jump]), |lone| lone.rider().position.z > fx!(27.5));
    lone.hold(Input::NONE, 1).hold(Input::NONE.steering(7), ticks).land(Input::NONE);
    *lone.all(EventKind::Trick).last().unwrap()
}

#[test]
fn repeats_pay_less_a_combo_pays_more_and_a_wipeout_spills_boost() {
    let strip = with_kicker();
    let mut lone = LoneRider::new(&strip, at(0.0, 40.0), 0.0, 20.0);
    let pay = [(); 3].map(|()| spin_off_the_kicker(lone.hold(Input::NONE, 120), 40).amount);
    assert!(pay[0] > pay[1] && pay[1] > pay[2], "{pay:?}");

    let alone = spin_off_the_kicker(&mut LoneRider::new(&strip, Vec2::ZERO, 0.0, 20.0), 20);
    let chained = spin_off_the_kicker(&mut lone, 20);
    assert!(alone.combo == 0 && chained.combo == 1 && chained.amount > alone.amount, "{alone:?} {chained:?}");

    let before = lone.rider().tricks.boost;
    lone.jump().hold(hold(&[Tuck]), 25).land(Input::NONE);
    assert!(lone.rider().mode() == RiderMode::Tumble && lone.rider().tricks.boost < before && before > Fx::ZERO);
}

#[test]
fn a_hop_on_open_snow_pays_next_to_nothing_and_neither_starts_nor_extends_a_combo() {
    let strip = with_kicker();
    let hop = |lone: &mut LoneRider| {
        lone.jump().hold(Input::NONE.steering(7), 40).land(Input::NONE);
        *lone.all(EventKind::Trick).last().unwrap()
    };
    let mut lone = LoneRider::new(&strip, at(0.0, 40.0), 0.0, 20.0);
    let hopped = hop(&mut lone);
    assert_eq!(spin_off_the_kicker(&mut lone, 20).combo, 0);
    assert_eq!(hop(&mut lone).combo, 0);
    assert_eq!(spin_off_the_kicker(&mut lone, 20).combo, 0);

    let jumped = spin_off_the_kicker(&mut LoneRider::new(&strip, Vec2::ZERO, 0.0, 20.0), 40);
    assert!(hopped.trick == jumped.trick && hopped.amount * 10 < jumped.amount, "{hopped:?} {jumped:?}");
}

//! Riding on the snow, one mechanic at a time.

use crate::support::*;
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::{Button::*, *};

fn level(surface: Surface) -> Strip {
    Strip { surface, ..Strip::new(Fx::ZERO) }
}

/// The share of speed left after a right angle, against riding straight for as long, and the widest skid.
fn right_angle(surface: Surface, speed: f64, input: Input) -> (f64, f64) {
    let strip = level(surface);
    let mut turning = LoneRider::new(&strip, Vec2::ZERO, -45.0, speed);
    let mut ticks = 0;
    let mut skid = 0.0_f64;
    while turning.degrees() < 45.0 {
        skid = skid.max(real(turning.hold(input, 1).rider().skid).abs() * 360.0);
        ticks += 1;
    }
    (turning.speed() / LoneRider::new(&strip, Vec2::ZERO, 0.0, speed).hold(input.steering(0), ticks).speed(), skid)
}

#[test]
fn a_clean_carve_keeps_its_speed_and_a_skid_does_not() {
    let (kept, skid) = right_angle(Surface::Snow, 26.0, Input::NONE.steering(4));
    expect("speed kept by a carve", kept, 0.98..=1.01);
    assert_eq!(skid, 0.0);
    assert_eq!(right_angle(Surface::Snow, 26.0, hold(&[Tuck]).steering(7)).1, 0.0, "a tucked turn is within the grip");
    let (kept, skid) = right_angle(Surface::Snow, 30.0, Input::NONE.steering(7));
    expect("speed kept by a skid", kept, 0.6..=0.9);
    expect("its angle", skid, 5.0..=45.0);
}

#[test]
fn easing_off_ends_a_skid() {
    let strip = slope();
    let mut lone = LoneRider::new(&strip, Vec2::ZERO, -30.0, 30.0);
    assert!(lone.hold(Input::NONE.steering(7), 60).rider().skid > degrees!(5));
    assert!(lone.hold(Input::NONE, 36).rider().skid.abs() < degrees!(1));
}

#[test]
fn ice_lowers_the_ceiling_and_costs_no_speed_and_powder_drags_and_steers_slowly() {
    let after_a_second = |surface, speed, input| {
        let strip = level(surface);
        let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, speed);
        (lone.hold(input, 60).degrees(), lone.speed())
    };
    let turn = Input::NONE.steering(7);
    let straight = Input::NONE;
    assert!(after_a_second(Surface::Ice, 26.0, turn).0 < 0.7 * after_a_second(Surface::Snow, 26.0, turn).0);
    assert!(after_a_second(Surface::Ice, 26.0, turn).1 >= after_a_second(Surface::Snow, 26.0, straight).1);
    assert!(after_a_second(Surface::Powder, 12.0, turn).0 < 0.8 * after_a_second(Surface::Snow, 12.0, turn).0);
    assert!(after_a_second(Surface::Powder, 20.0, straight).1 < after_a_second(Surface::Snow, 20.0, straight).1 - 0.5);
}

#[test]
fn a_key_answers_on_the_next_tick_and_reaches_full_edge_in_a_fifth_of_a_second() {
    let strip = slope();
    let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 20.0);
    assert!(lone.hold(Input::NONE.steering(7), 1).rider().velocity.x > Fx::ZERO);
    let ticks = 1 + lone.until(Input::NONE.steering(7), |lone| lone.rider().edge == Fx::ONE);
    assert!((11..=13).contains(&ticks), "{ticks}");
}

#[test]
fn left_mirrors_right_to_the_last_bit() {
    let strip = slope();
    let [left, right] = [-1, 1].map(|side| {
        let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 28.0);
        *lone.hold(Input::NONE.steering(7 * side), 70).jump().hold(Input::NONE.steering(-5 * side), 200).rider()
    });
    assert_eq!((left.position.x, left.position.z, left.skid), (-right.position.x, right.position.z, -right.skid));
}

#[test]
fn a_tuck_from_the_gate_reaches_80_within_10_seconds() {
    let strip = slope();
    let mut race = Race::new(&strip, Seed(0), metres(2000), &[Pilot::Idle]);
    for tick in 0..tuning::COUNTDOWN_TICKS + 600 {
        step(&mut race, &strip, &[Input::NONE.with(Tuck, tick >= tuning::COUNTDOWN_TICKS); MAX_RIDERS]);
    }
    expect("km/h after 10 s with no pull", real(race.riders()[0].speed()) * 3.6, 80.0..=95.0);
}

#[test]
fn the_brake_sheds_15_on_every_surface_and_holds_the_rider_on_the_hill() {
    for surface in [Surface::Snow, Surface::Powder, Surface::Ice] {
        let strip = Strip { surface, ..slope() };
        let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 26.0);
        expect(
            &format!("braking on {surface:?}, m/s²"),
            26.0 - lone.hold(hold(&[Brake, Tuck]), 60).speed(),
            14.5..=15.5,
        );
        let stopped = lone.hold(hold(&[Brake]), 60).rider().position;
        assert!((lone.hold(hold(&[Brake]), 300).rider().position - stopped).length() < fx!(0.5));
    }
}

#[test]
fn a_rider_who_is_stopped_or_faces_uphill_skates_off() {
    for strip in [slope(), level(Surface::Powder)] {
        for (degrees, speed) in [(0.0, 0.0), (180.0, 0.0), (180.0, 6.0), (-130.0, 10.0)] {
            let mut lone = LoneRider::new(&strip, Vec2::ZERO, degrees, speed);
            assert!(lone.hold(Input::NONE, 180).rider().velocity.z > fx!(2), "{degrees}° at {speed} m/s");
        }
    }
}

#[test]
fn a_banked_curve_is_ridden_by_the_same_rider_and_bot() {
    let strip = Strip { radius: Some(fx!(150)), bank: fx!(0.2), ..Strip::new(fx!(0.25)) };
    for (progress, offset) in [(10.0, 0.0), (200.0, -12.0), (400.0, 20.0)] {
        let track = strip.track(strip.point(fixed(progress), fixed(offset)));
        assert!(
            (real(track.progress) - progress).abs() < 0.1 && (real(track.offset) - offset).abs() < 0.1,
            "{track:?}"
        );
    }
    let mut race = Race::new(&strip, Seed(1), metres(400), &[Pilot::Plain]);
    while race.runs()[0].finish().is_none() {
        step(&mut race, &strip, &[Input::AUTOPILOT; MAX_RIDERS]);
        assert!(!race.is_over() && strip.track(race.riders()[0].position.level()).offset.abs() < strip.half_width());
    }
}

#[test]
fn boost_is_spent_for_speed_and_runs_out() {
    let strip = slope();
    let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 26.4);
    assert!(lone.hold(hold(&[Tuck, Boost]), 60).speed() < 26.6, "an empty meter gives nothing");
    lone.adjust(|rider| rider.tricks.boost = Fx::ONE).tick(hold(&[Tuck, Boost]));
    let ticks = lone.until(hold(&[Tuck, Boost]), |lone| !lone.rider().is(Flag::Boosting));
    assert!((235..=242).contains(&ticks), "{ticks}");
    expect("km/h after a full meter", lone.speed() * 3.6, 130.0..=160.0);
}

#[test]
fn a_reset_returns_to_clear_snow_in_the_corridor_no_further_down_and_no_faster() {
    let mut rng = Rng::new(5);
    for seed in 0..500 {
        let mountain = Mountain::open(Seed(seed));
        let from = Vec2::new(rng.around(fx!(200)), rng.between(fx!(100), fx!(6000)));
        let mut lone = LoneRider::new(&mountain, from, real(rng.around(fx!(180))), real(rng.between(fx!(0), fx!(30))));
        let before = lone.speed();
        let rider = *lone.hold(hold(&[Reset]), 1).rider();
        assert!(rider.position.z < from.z && rider.position.x.abs() < fx!(30), "seed {seed}");
        assert!(rider.mode() == RiderMode::Carve && (3.0..=before.max(3.501)).contains(&lone.speed()), "seed {seed}");
        lone.hold(hold(&[Reset]), 50);
        assert!(lone.events.iter().map(Event::kind).eq([EventKind::Reset]), "seed {seed}: {:?}", lone.events);
    }
}

#[test]
fn a_stick_that_trembles_between_two_steps_keeps_one() {
    let mut input = Input::NONE.following(fx!(0.5));
    let first = input;
    for axis in [0.47, 0.53, 0.48, 0.52] {
        input = input.following(fixed(axis));
        assert_eq!(input, first);
    }
    assert_eq!([1.0, 0.0, -1.0].map(|axis| input.following(fixed(axis)).steer_steps()), [7, 0, -7]);
}

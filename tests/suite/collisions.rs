//! Meeting trees, rocks, buildings and other riders.

use crate::support::*;
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::{EventKind::*, ObstacleKind::*, *};

const SOLIDS: [(ObstacleKind, f64, f64); 6] = [
    (Pine, 2.0, 8.0),
    (Boulder, 1.1, 1.5),
    (Stander, 0.45, 1.75),
    (Hiker, 0.42, 1.75),
    (Tower, 0.6, 22.0),
    (Terminal, 5.5, 7.0),
];

fn slope_with(kind: ObstacleKind, radius: f64, height: f64) -> Strip {
    let mut strip = slope();
    stand(&mut strip, kind, 0.0, 30.0, radius, height);
    strip
}

/// Rides straight down past the obstacle, `aside` of it.
fn pass(strip: &Strip, aside: f64) -> LoneRider<'_> {
    let mut lone = LoneRider::new(strip, at(aside, 0.0), 0.0, 26.4);
    lone.until(hold(&[Button::Tuck]), |lone| lone.rider().position.z > fx!(42));
    lone
}

fn event_kinds(lone: &LoneRider) -> Vec<EventKind> {
    lone.events.iter().map(Event::kind).collect()
}

#[test]
fn nobody_passes_through_a_solid_at_any_speed_or_angle() {
    let mut rng = Rng::new(3);
    for (kind, radius, height) in SOLIDS {
        let strip = slope_with(kind, radius, height);
        let solid = strip.obstacles[0];
        let core = real(solid.base_radius()) * 0.8 + 0.29;
        for case in 0..3000 {
            let angle = rng.unit();
            let speed = real(rng.between(fx!(8), fx!(70)));
            let from = solid.foot.level() - angle.direction() * (solid.reach() + rng.between(fx!(0.6), fx!(2)))
                + angle.direction().right() * rng.around(fixed(core));
            let mut lone = LoneRider::new(&strip, from, real(angle) * 360.0, speed);
            lone.adjust(|rider| rider.grace = 60 * rng.below(2));
            for _ in 0..150 {
                let start = lone.rider().position.level() - solid.foot.level();
                let path = lone.hold(Input::NONE, 1).rider().position.level() - solid.foot.level() - start;
                let nearest = (0..=8).map(|step| real((start + path * step / 8).length())).fold(f64::MAX, f64::min);
                assert!(nearest >= core, "{kind:?}, case {case}: {nearest} m from its middle");
            }
            assert!(lone.until(Input::NONE, |lone| lone.speed() > 2.0) < 60, "{kind:?}, case {case}: stuck");
        }
    }
}

#[test]
fn a_square_hit_is_a_wipeout_of_under_2_s_that_keeps_55_percent_whatever_the_boost() {
    for (kind, radius, height) in &SOLIDS[..5] {
        for input in [hold(&[Button::Tuck]), hold(&[Button::Tuck, Button::Boost])] {
            let strip = slope_with(*kind, *radius, *height);
            let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 26.0);
            lone.adjust(|rider| rider.tricks.boost = Fx::ONE);
            let mut before = 0.0;
            while lone.rider().mode() != RiderMode::Tumble {
                before = lone.speed();
                lone.tick(input);
            }
            assert!(lone.until(input, |lone| lone.rider().mode() != RiderMode::Tumble) < 120);
            assert!((lone.speed() / before - 0.55).abs() < 0.015, "{kind:?} keeps {}", lone.speed() / before);
            assert!(lone.rider().position.z > fx!(40) && lone.degrees().abs() < 15.0, "{kind:?}: {:?}", lone.rider());
            assert_eq!(lone.race.runs()[0].wipeouts, 1);
        }
    }
}

#[test]
fn a_glancing_touch_deflects_and_what_looks_clear_is_a_near_miss() {
    let strip = slope_with(Boulder, 2.0, 2.8);
    let glanced = pass(&strip, 1.75);
    assert_eq!(event_kinds(&glanced), [Glance]);
    assert!(glanced.speed() > 22.0 && glanced.degrees() > 5.0);
    let missed = pass(&strip, 2.0);
    assert_eq!(event_kinds(&missed), [NearMiss]);
    assert!(missed.rider().tricks.boost > Fx::ZERO);
    assert_eq!(event_kinds(&pass(&strip, 3.0)), []);
}

#[test]
fn a_terminals_wedge_turns_a_rider_aside() {
    let strip = slope_with(Terminal, 5.5, 7.0);
    for aside in [-4.0, 0.0, 0.1, 3.0] {
        let lone = pass(&strip, aside);
        assert!(lone.count(Wipeout) == 0 && lone.speed() > 15.0, "{aside} m aside: {:?}", event_kinds(&lone));
        assert!(lone.count(Glance) > 0 && lone.rider().position.x.abs() > fx!(5.5), "{aside} m aside");
    }
}

#[test]
fn a_low_rock_halves_the_speed_and_a_second_inside_the_stun_is_a_wipeout() {
    let mut strip = slope_with(Rock, 1.0, 0.5);
    let mut lone = LoneRider::new(&strip, Vec2::ZERO, 0.0, 26.4);
    lone.until(hold(&[Button::Tuck]), |lone| lone.rider().stun > 0);
    expect("speed after a rock", lone.speed() / 26.4, 0.48..=0.52);
    assert_eq!(lone.until(Input::NONE, |lone| lone.rider().stun == 0), 48);
    stand(&mut strip, Rock, 0.0, 36.0, 1.0, 0.5);
    assert_eq!(event_kinds(&pass(&strip, 0.0)), [Stun, Wipeout]);
}

#[test]
fn a_bush_only_slows() {
    let strip = slope_with(Bush, 1.0, 1.0);
    let lone = pass(&strip, 0.0);
    assert!(event_kinds(&lone) == [Brush] && (21.0..24.5).contains(&lone.speed()));
}

#[test]
fn a_tap_of_the_jump_clears_the_biggest_low_rock() {
    let strip = slope_with(Rock, 1.6, 0.55);
    let mut lone = LoneRider::new(&strip, at(0.0, 20.0), 0.0, 25.0);
    lone.hold(hold(&[Button::Jump]), 1).hold(Input::NONE, 90);
    assert_eq!(event_kinds(&lone), [Jump, Landing]);
}

#[test]
fn a_canopy_lets_a_rider_under_it_and_stops_one_in_the_air() {
    let strip = slope_with(Pine, 3.0, 12.0);
    assert_eq!(event_kinds(&pass(&strip, 1.8)), []);
    let mut lone = LoneRider::new(&strip, at(1.8, 5.0), 0.0, 25.0);
    assert_eq!(lone.jump().hold(Input::NONE, 60).count(Wipeout), 1);
}

#[test]
fn in_the_grace_after_a_wipeout_a_solid_only_deflects() {
    let strip = slope_with(Boulder, 1.5, 2.0);
    let mut lone = LoneRider::new(&strip, at(0.0, 20.0), 0.0, 20.0);
    lone.adjust(|rider| rider.grace = tuning::GRACE_TICKS).hold(Input::NONE, 60);
    assert_eq!(event_kinds(&lone), [Glance]);
}

/// Two riders, each at a place, on a course in degrees, at 20 m/s.
fn pair(strip: &Strip, riders: [(Vec2, f64); 2]) -> Race {
    let mut race = Race::new(strip, Seed(0), metres(2000), &[Pilot::Idle; 2]);
    for (index, (from, degrees)) in riders.into_iter().enumerate() {
        race.drop_in(strip, index, Rider::moving(strip, from, fixed(degrees / 360.0), fx!(20)));
    }
    race
}

#[test]
fn a_shoulder_bump_is_soft_symmetric_and_only_sideways() {
    let strip = slope();
    let mut race = pair(&strip, [(at(-2.0, 0.0), 8.0), (at(2.0, 0.0), -8.0)]);
    let mut alone = LoneRider::new(&strip, at(-2.0, 0.0), 8.0, 20.0);
    for _ in 0..120 {
        step(&mut race, &strip, &[Input::NONE; MAX_RIDERS]);
        let [a, b] = race.riders() else { unreachable!() };
        assert!(a.position.x == -b.position.x && a.position.z == b.position.z && a.position.x < fx!(-0.2));
    }
    assert!(race.events().iter().map(|event| (event.kind(), event.rider())).eq([(Bump, 0), (Bump, 1)]));
    assert!((race.riders()[0].position.z - alone.hold(Input::NONE, 120).rider().position.z).abs() < fx!(0.3));
}

#[test]
fn a_bump_never_pushes_anybody_into_a_solid() {
    let strip = slope_with(Terminal, 5.5, 7.0);
    let mut race = pair(&strip, [(at(5.9, 24.6), 0.0), (at(6.6, 24.6), -25.0)]);
    for _ in 0..30 {
        step(&mut race, &strip, &[Input::NONE.steering(-7); MAX_RIDERS]);
        assert!(race.riders().iter().all(|rider| rider.position.z > fx!(35.5) || rider.position.x >= fx!(5.79)));
    }
    assert!(race.events().iter().any(|event| event.kind() == Bump));
}

#[test]
fn following_2_to_14_m_behind_gives_a_draft() {
    let strip = slope();
    for (behind, aside, towed) in
        [(1.5, 0.0, false), (3.0, 0.0, true), (13.0, 1.0, true), (15.0, 0.0, false), (8.0, 2.5, false)]
    {
        let mut race = pair(&strip, [(at(0.0, behind), 0.0), (at(aside, 0.0), 0.0)]);
        for _ in 0..30 {
            step(&mut race, &strip, &[Input::NONE; MAX_RIDERS]);
        }
        let [leader, follower] = race.riders() else { unreachable!() };
        assert_eq!((leader.is(Flag::Drafting), follower.is(Flag::Drafting)), (false, towed), "{behind} m behind");
        assert_eq!(follower.speed() > leader.speed() + fx!(0.1), towed, "{behind} m behind");
    }
}

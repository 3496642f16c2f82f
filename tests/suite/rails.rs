//! Grinding.

use crate::support::*;
use powderline_sim::rider::RiderMode;
use powderline_sim::*;

fn with_rail() -> Strip {
    let mut strip = slope();
    let above = |z: f64, height: f64| at(0.0, z).at_height(strip.patch(at(0.0, z)).height + fixed(height));
    let rail = Feature { kind: FeatureKind::Rail, start: above(25.0, 0.3), end: above(60.0, 0.65) };
    strip.features.push(rail);
    strip
}

fn balance(lone: &mut LoneRider) {
    while lone.rider().mode() == RiderMode::Grind {
        lone.tick(Input::NONE.steering((-lone.rider().grind.lean * 14).round()));
    }
}

#[test]
fn a_balanced_grind_pays_and_an_unminded_one_slips_off_without_a_crash() {
    let strip = with_rail();
    for minded in [true, false] {
        let mut lone = LoneRider::new(&strip, at(0.2, 0.0), 0.0, 18.0);
        lone.until(Input::NONE, |lone| lone.rider().mode() == RiderMode::Grind);
        if minded {
            balance(&mut lone);
        }
        lone.hold(Input::NONE, 200);
        let counts =
            [EventKind::Rail, EventKind::Trick, EventKind::Slip, EventKind::Wipeout].map(|kind| lone.count(kind));
        assert_eq!(counts, [1, usize::from(minded), usize::from(!minded), 0]);
        assert_eq!(lone.rider().tricks.boost > Fx::ZERO, minded);
    }
}

#[test]
fn a_rail_catches_a_board_that_lands_near_it_and_no_other() {
    let strip = with_rail();
    for (aside, catches) in [(0.0, 1), (0.8, 1), (-0.8, 1), (1.3, 0)] {
        let mut lone = LoneRider::new(&strip, at(aside, 5.0), 0.0, 20.0);
        lone.jump().land(Input::NONE);
        assert_eq!(lone.count(EventKind::Rail), catches, "{aside} m aside");
    }
}

#[test]
fn a_spin_on_a_grind_and_a_spin_off_chain_into_one_combo() {
    let strip = with_rail();
    let mut lone = LoneRider::new(&strip, at(0.0, 5.0), 0.0, 20.0);
    lone.jump().hold(Input::NONE.steering(7), 20).land(Input::NONE);
    for _ in 0..20 {
        lone.tick(hold(&[Button::Jump]).steering((-lone.rider().grind.lean * 14).round()));
    }
    lone.hold(Input::NONE, 2).hold(Input::NONE.steering(-7), 38).land(Input::NONE);
    let tricks: Vec<_> =
        lone.all(EventKind::Trick).iter().map(|event| (event.combo, event.trick.to_string())).collect();
    assert_eq!(tricks, [(0, "Backside 180".into()), (1, "50-50".into()), (2, "Switch Backside 360".to_string())]);
}

#[test]
fn crossing_a_rail_on_the_snow_trips_the_rider() {
    let strip = with_rail();
    let mut lone = LoneRider::new(&strip, at(-8.0, 35.0), 60.0, 18.0);
    lone.hold(Input::NONE, 60);
    assert_eq!([EventKind::Rail, EventKind::Stun].map(|kind| lone.count(kind)), [0, 1]);
}

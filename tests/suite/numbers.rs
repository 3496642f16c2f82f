//! Fixed-point arithmetic, against floats.

use crate::rig::*;
use powderline_sim::*;
use std::f64::consts::TAU;

#[test]
fn sines_and_angles_agree_with_floats() {
    let mut dice = Rng::new(1);
    for _ in 0..100_000 {
        let turns = dice.around(fx!(40));
        assert!((real(turns.sin()) - (real(turns) * TAU).sin()).abs() < 4e-5, "sin {turns:?}");
        assert!((real(turns.cos()) - (real(turns) * TAU).cos()).abs() < 4e-5, "cos {turns:?}");
        let vector = turns.direction() * dice.between(fx!(1), fx!(500));
        assert!(real((vector.angle() - turns).wrapped()).abs() * 360.0 < 0.02, "angle {turns:?}");
    }
}

#[test]
fn arithmetic_mirrors_left_and_right_and_is_within_a_step_of_exact() {
    let mut dice = Rng::new(2);
    for _ in 0..100_000 {
        let (a, b) = (dice.around(fx!(30000)), dice.between(fx!(0.01), fx!(30000)));
        assert_eq!(
            (-a * b, -a / b, (-a).sin(), (-a).round()),
            (-(a * b), -(a / b), -a.sin(), -a.round()),
            "{a:?} {b:?}"
        );
        for (ours, exact) in [(a * b, real(a) * real(b)), (a / b, real(a) / real(b)), (b.sqrt(), real(b).sqrt())] {
            assert!((real(ours) - exact).abs() < 1.01 / 65536.0, "{a:?} {b:?}");
        }
    }
}

#[test]
fn a_seed_is_the_same_however_it_is_typed() {
    let seed = |text: &str| text.parse::<Seed>();
    assert_eq!(seed(" 42 "), Ok(Seed(42)));
    assert_eq!(seed("Pöwder\n"), seed("pÖWDER"));
    assert_ne!(seed("powder"), seed("powdery"));
    assert!(seed("-3").is_ok() && seed("99999999999999999999999").is_ok());
    assert_eq!(seed("  "), Err(SetupError::EmptySeed));
    assert_eq!(seed(&"x".repeat(201)), Err(SetupError::LongSeed));
}

#[test]
fn a_length_outside_its_limits_is_refused() {
    for text in ["99", "1000001", "2.5", "-1", "", "far"] {
        assert_eq!(text.parse::<Length>(), Err(SetupError::Length), "{text}");
    }
    assert_eq!(" 2000".parse(), Ok(Length::default()));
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

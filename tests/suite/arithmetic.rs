//! Fixed-point arithmetic, against floats.

use crate::support::*;
use powderline_sim::*;
use std::f64::consts::TAU;

#[test]
fn sines_and_angles_agree_with_floats() {
    let mut rng = Rng::new(1);
    for _ in 0..100_000 {
        let turns = rng.around(fx!(40));
        assert!((real(turns.sin()) - (real(turns) * TAU).sin()).abs() < 4e-5, "sin {turns:?}");
        assert!((real(turns.cos()) - (real(turns) * TAU).cos()).abs() < 4e-5, "cos {turns:?}");
        let vector = turns.direction() * rng.between(fx!(1), fx!(500));
        assert!(real((vector.angle() - turns).wrapped()).abs() * 360.0 < 0.02, "angle {turns:?}");
    }
}

#[test]
fn arithmetic_mirrors_left_and_right_and_is_within_a_step_of_exact() {
    let mut rng = Rng::new(2);
    for _ in 0..100_000 {
        let a = rng.around(fx!(30000));
        let b = rng.between(fx!(0.01), fx!(30000));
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

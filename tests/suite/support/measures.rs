//! Going between floats and the game's numbers, and checking what is measured.

use powderline_sim::{Fx, Length, Vec2};

pub fn real(value: Fx) -> f64 {
    value.bits() as f64 / 65536.0
}

pub fn fixed(value: f64) -> Fx {
    Fx::from_bits((value * 65536.0).round() as i64)
}

pub fn at(x: f64, z: f64) -> Vec2 {
    Vec2::new(fixed(x), fixed(z))
}

pub fn metres(length: u32) -> Length {
    Length::try_from(length).unwrap()
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    assert!(count > 0, "nothing was measured");
    sum / f64::from(count)
}

/// Prints a figure, for `--nocapture`, and checks it.
#[track_caller]
pub fn expect(what: &str, value: f64, range: std::ops::RangeInclusive<f64>) {
    println!("{what}: {value:.3}");
    assert!(range.contains(&value), "{what} is {value:.3}, outside {range:?}");
}

/// The time that this thread spends on `work`. Unlike the clock's, it does not grow on a busy machine.
pub fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let began = cpu_time::ThreadTime::now();
    work();
    began.elapsed().as_secs_f64()
}

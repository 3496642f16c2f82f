//! Loudness, true peak, clicks and spectrum.

use super::RATE;
use crate::audio::filter::Filter;
use ebur128::{EbuR128, Mode};
use glam::Vec2;
use std::ops::RangeInclusive;

/// In dBTP.
const HIGHEST_TRUE_PEAK: f64 = -1.0;
/// A jump in the wave of this share of full scale is a click.
pub const CLICK: f32 = 0.02;

/// Checks that the loudness is within `lufs`, that nothing clips and that nothing clicks.
pub fn assert_is_clean(name: &str, samples: &[Vec2], lufs: RangeInclusive<f64>) {
    let meter = measure(samples, Mode::I | Mode::TRUE_PEAK);
    let loudness = meter.loudness_global().unwrap();
    let peak = 20.0 * meter.true_peak(0).unwrap().max(meter.true_peak(1).unwrap()).log10();
    let jump = largest_jump(samples);
    let figures = format!("{name}: {loudness:.1} LUFS, {peak:.1} dBTP, largest jump {jump:.4}");
    println!("{figures}");
    assert!(lufs.contains(&loudness) && peak <= HIGHEST_TRUE_PEAK && jump < CLICK, "{figures}");
}

/// In LUFS.
pub fn loudness(samples: &[Vec2]) -> f64 {
    measure(samples, Mode::I).loudness_global().unwrap()
}

pub fn peak_db(samples: &[Vec2]) -> f32 {
    20.0 * samples.iter().map(|sample| sample.abs().max_element()).fold(0.0, f32::max).log10()
}

/// The size of the largest discontinuity. A jump has energy at every pitch, and no instrument has much near half the
/// sample rate, so this looks there: through a difference of high order, scaled so that a jump of 1 gives 1.
pub fn largest_jump(samples: &[Vec2]) -> f32 {
    const ORDER: usize = 48;
    let highest_residue = |mut wave: Vec<Vec2>| {
        for _ in 0..ORDER {
            for index in 1..wave.len() {
                wave[index - 1] = (wave[index] - wave[index - 1]) * 0.5;
            }
            wave.pop();
        }
        wave.iter().map(|sample| sample.abs().max_element()).fold(0.0, f32::max)
    };
    highest_residue(samples.to_vec()) / highest_residue([[Vec2::ZERO; 2 * ORDER], [Vec2::ONE; 2 * ORDER]].concat())
}

/// The power of the left ear in each of seven octaves from 100 Hz up, in dB.
pub fn octaves(samples: &[Vec2]) -> [f32; 7] {
    const DAMPING: f32 = 0.5;
    std::array::from_fn(|octave| {
        let mut filter = Filter::default();
        filter.tune(100.0 * (1 << octave) as f32, DAMPING, RATE as f32);
        let power: f32 = samples.iter().map(|sample| (filter.pass(sample.x).band * DAMPING).powi(2)).sum();
        10.0 * (power / samples.len() as f32).log10()
    })
}

fn measure(samples: &[Vec2], mode: Mode) -> EbuR128 {
    let mut meter = EbuR128::new(2, RATE, mode).unwrap();
    meter.add_frames_f32(bytemuck::cast_slice(samples)).unwrap();
    meter
}

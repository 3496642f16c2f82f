//! A number that changes smoothly down a leg.

use crate::Fx;
use alloc::vec::Vec;
use core::ops::Range;

/// Metres between the points at which curves are sampled.
pub(super) const SPACING: i32 = 2;

/// A starting value, and changes to it that each ease in and out. Changes may overlap, and then add up.
#[derive(Clone, Debug, Default)]
pub(super) struct Curve {
    start: Fx,
    changes: Vec<Change>,
}

#[derive(Clone, Debug)]
struct Change {
    /// In metres from the top of the leg.
    over: Range<i32>,
    by: Fx,
}

impl Curve {
    pub fn starting_at(start: Fx) -> Self {
        Self { start, changes: Vec::new() }
    }

    /// Its value after every change so far.
    pub fn last(&self) -> Fx {
        self.changes.iter().fold(self.start, |value, change| value + change.by)
    }

    pub fn change_by(&mut self, over: Range<i32>, by: Fx) {
        if by != Fx::ZERO {
            self.changes.push(Change { over, by });
        }
    }

    pub fn change_to(&mut self, over: Range<i32>, value: Fx) {
        self.change_by(over, value - self.last());
    }

    /// Its first `count` samples.
    pub fn samples(&self, count: usize) -> Vec<Fx> {
        let mut steps = alloc::vec![Fx::ZERO; count];
        steps[0] = self.start;
        for Change { over, by } in &self.changes {
            let first = (over.start / SPACING).max(0) as usize;
            let last = ((over.end / SPACING + 1) as usize).min(count - 1);
            let mut done = Fx::ZERO;
            for (index, step) in steps.iter_mut().enumerate().take(last + 1).skip(first) {
                let share = Fx::ratio(index as i32 * SPACING - over.start, over.end - over.start).unit();
                let now = eased(*by, share);
                *step += now - done;
                done = now;
            }
        }
        running_sums(steps)
    }
}

/// As much of `change` as is done `share` of the way through it. It is two parabolas, so that a swing of the run
/// is one even bend and then the other, and an edge can be held through each.
fn eased(change: Fx, share: Fx) -> Fx {
    let rest = Fx::ONE - share;
    if share < Fx::HALF { change * share * share * 2 } else { change - change * rest * rest * 2 }
}

/// Each value added to all those before it.
pub(super) fn running_sums(mut values: Vec<Fx>) -> Vec<Fx> {
    for index in 1..values.len() {
        values[index] = values[index] + values[index - 1];
    }
    values
}

/// Each sample averaged with those that are up to `metres` away. The ends are taken to go on level.
pub(super) fn smoothed(samples: &[Fx], metres: i32) -> Vec<Fx> {
    let reach = metres / SPACING;
    let at = |index: i32| samples[index.clamp(0, samples.len() as i32 - 1) as usize];
    let mut sum = (-reach - 1..reach).fold(Fx::ZERO, |sum, index| sum + at(index));
    let mut averages = Vec::with_capacity(samples.len());
    for index in 0..samples.len() as i32 {
        sum += at(index + reach) - at(index - reach - 1);
        averages.push(sum / (2 * reach + 1));
    }
    averages
}

/// The change per metre at each sample.
pub(super) fn slopes(samples: &[Fx]) -> Vec<Fx> {
    let last = samples.len() - 1;
    (0..=last).map(|index| (samples[(index + 1).min(last)] - samples[index.max(1) - 1]) / (2 * SPACING)).collect()
}

/// A line down the mountain, as seen from above.
pub(super) struct Path {
    /// Metres to the right.
    pub x: Vec<Fx>,
    /// Metres to the right for each metre down.
    pub slope: Vec<Fx>,
    /// The cosine of its angle from the fall line.
    pub cosine: Vec<Fx>,
    /// One over its radius; positive turns right.
    pub curvature: Vec<Fx>,
}

impl Path {
    pub fn new(x: Vec<Fx>) -> Self {
        let slope = slopes(&x);
        let cosine: Vec<Fx> = slope.iter().map(|slope| Fx::ONE / (Fx::ONE + slope.squared()).sqrt()).collect();
        let curvature = slopes(&slope).iter().zip(&cosine).map(|(&bend, &cos)| bend * cos * cos.squared()).collect();
        Self { x, slope, cosine, curvature }
    }
}

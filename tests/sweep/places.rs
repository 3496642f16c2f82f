//! How many places a race has, in what order, and over what range of pitch.

use crate::measures::{mean, real};
use crate::report::{Aim, Report};
use crate::ride::RACE_METRES;
use powderline_sim::mountain::PlaceKind;
use powderline_sim::{Fx, Ground, Mountain, Seed, Vec3};
use std::collections::BTreeSet;

/// A pitch is the mean over this many metres of the run's middle, as in a survey.
const PITCH_METRES: f64 = 20.0;

pub fn measure(seeds: &[Seed], report: &mut Report) {
    let finish = Fx::int(RACE_METRES as i32);
    let mut orders: Vec<Vec<PlaceKind>> = Vec::new();
    let mut gentlest = Vec::new();
    let mut steepest = Vec::new();
    for &seed in seeds {
        let mountain = Mountain::new(seed);
        // A place that the finish cuts short is not counted.
        let whole = mountain.terrain().places(Fx::ZERO, finish).into_iter().filter(|place| place.to <= finish);
        orders.push(whole.map(|place| place.kind).collect());
        let pitches = pitches(&mountain);
        gentlest.push(least(pitches.iter().copied()));
        steepest.push(most(pitches));
    }
    let counts = orders.iter().map(|order| order.len() as f64);
    report.note("places in a race, mean", mean(counts.clone()));
    report.judge("places in a race, fewest", least(counts), Aim::AtLeast(5.0));
    let forks = orders.iter().map(|order| order.iter().filter(|kind| kind.is_fork()).count() as f64);
    report.judge("forks in a race, mean", mean(forks), Aim::AtLeast(3.0));
    let kinds: BTreeSet<_> = orders.iter().flatten().collect();
    report.judge("kinds of place", kinds.len() as f64, Aim::AtLeast(12.0));
    let distinct: BTreeSet<_> = orders.iter().collect();
    report.judge("seeds that repeat another's order", (orders.len() - distinct.len()) as f64, Aim::AtMost(0.0));
    report.judge("gentlest pitch on the seed where it is steepest, degrees", most(gentlest), Aim::AtMost(14.0));
    report.judge("steepest pitch on the seed where it is gentlest, degrees", least(steepest), Aim::AtLeast(33.0));
}

/// The pitch from every metre of the race, in degrees, measured level and round the bends.
fn pitches(mountain: &Mountain) -> Vec<f64> {
    let middle = (0..=RACE_METRES as i32).map(|depth| mountain.point(Fx::int(depth), Fx::ZERO));
    let points: Vec<Vec3> = middle.map(|at| at.at_height(mountain.terrain().height(at))).collect();
    let pitch_from = |top: usize| {
        let mut along = 0.0;
        for pair in points[top..].windows(2) {
            along += real((pair[1] - pair[0]).level().length());
            if along >= PITCH_METRES {
                return Some(real(points[top].y - pair[1].y).atan2(along).to_degrees());
            }
        }
        None
    };
    (0..points.len()).filter_map(pitch_from).collect()
}

fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, f64::min)
}

fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::NEG_INFINITY, f64::max)
}

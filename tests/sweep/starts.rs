//! Whether any of sixteen start slots wins more than chance allows.

use crate::measures::metres;
use crate::report::{Aim, Report};
use powderline_sim::*;

/// The shortest race on offer, in which the start counts for most.
const METRES: u32 = 1000;
/// With fifteen degrees of freedom, chance passes this once in a hundred.
const CHI_SQUARED_LIMIT: f64 = 30.58;

pub fn measure(seeds: &[Seed], report: &mut Report) {
    let mut wins = [0.0; MAX_RIDERS];
    for &seed in seeds {
        let setup = RaceSetup::new(seed, GroundSpec::Mountain(metres(METRES)), Rules::RACE.with_close_racing(true));
        let race = setup.with_pilots(&[Pilot::Hard; MAX_RIDERS]).ride_out();
        wins[race.runs()[race.standings()[0]].slot as usize] += 1.0;
    }
    println!("  wins by slot, from the left: {wins:?}");
    let fair = seeds.len() as f64 / MAX_RIDERS as f64;
    let chi_squared = wins.iter().map(|won: &f64| (won - fair).powi(2) / fair).sum();
    report.judge("chi-squared of those", chi_squared, Aim::Under(CHI_SQUARED_LIMIT));
}

//! `powderline sim`: one race with no window, at full speed.

use super::{Course, print_report};
use crate::app::report::Report;
use crate::app::solo::random_seed;
use anyhow::{Result, ensure};
use powderline_sim::{Input, MAX_RIDERS, Mountain, Pilot, Race, step};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    course: Course,
    /// Up to eight, with commas between: idle, tuck, random, reckless, easy, medium, hard, or plain (hard without tricks)
    #[arg(long, value_name = "LIST", required = true, value_delimiter = ',', value_parser = pilot)]
    riders: Vec<Pilot>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

fn pilot(text: &str) -> Result<Pilot, String> {
    let named = |pilot: &Pilot| pilot.name().eq_ignore_ascii_case(text.trim());
    Pilot::ALL
        .into_iter()
        .find(named)
        .ok_or_else(|| format!("a rider is one of {}", Pilot::ALL.map(Pilot::name).join(", ")))
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        options.riders.len() <= MAX_RIDERS,
        "--riders names {} riders, and a race has at most {MAX_RIDERS}",
        options.riders.len()
    );
    let seed = options.course.seed.unwrap_or_else(|| {
        let seed = random_seed();
        eprintln!("seed {}", seed.0);
        seed
    });
    let mountain = Mountain::new(seed);
    let mut race = Race::new(&mountain, seed, options.course.length.unwrap_or_default(), &options.riders);
    while !race.is_over() {
        step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
    }
    print_report(&Report::new(&race, options.riders.iter().map(|pilot| pilot.name()), None), options.json)
}

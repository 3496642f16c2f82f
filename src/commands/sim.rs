//! `powderline sim`: one race with no window, at full speed.

use super::{Course, print_report};
use crate::app::report::Report;
use crate::platform::files;
use anyhow::{Result, ensure};
use powderline_sim::replay::Replay;
use powderline_sim::{Input, Look, MAX_RIDERS, Pilot};
use powderline_sim::{RaceSetup, RiderSetup};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    course: Course,
    /// Up to eight, with commas between: idle, tuck, random, reckless, easy, medium, hard, plain (hard without tricks), or the derby's rival
    #[arg(long, value_name = "LIST", required = true, value_delimiter = ',', value_parser = pilot)]
    riders: Vec<Pilot>,
    /// Write the race's replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

fn pilot(text: &str) -> Result<Pilot, String> {
    let named = |pilot: &Pilot| pilot.name().eq_ignore_ascii_case(text.trim());
    Pilot::ALL
        .into_iter()
        .chain([Pilot::Rival])
        .find(named)
        .ok_or_else(|| format!("a rider is one of {}, rival", Pilot::ALL.map(Pilot::name).join(", ")))
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        options.riders.len() <= MAX_RIDERS,
        "--riders names {} riders, and a race has at most {MAX_RIDERS}",
        options.riders.len()
    );
    let (plan, design) = options.course.plan()?;
    let (seed, word) = (plan.seed, options.course.seed.clone().and_then(|typed| typed.word));
    if options.course.seed.is_none() && design.is_none() {
        eprintln!("seed {}", seed.0);
    }
    let venue = plan.ground_spec(|_| design).expect("a plan comes with its course");
    let entry = |(&pilot, look): (&Pilot, Look)| RiderSetup {
        name: pilot.name().parse().expect("it is a word"),
        look,
        pilot,
        human: false,
    };
    let riders = options.riders.iter().zip(Look::HOUSE).map(entry).collect();
    let setup = RaceSetup { seed, word, rules: venue.race_rules(), ground: venue, riders, seat: 0 };
    let race = match &options.record {
        None => setup.ride_out(),
        Some(file) => {
            let (replay, race) = Replay::record(setup, std::iter::repeat([Input::AUTOPILOT; MAX_RIDERS]))?;
            files::write(file, &replay.to_bytes())?;
            race
        }
    };
    print_report(&Report::new(&race, options.riders.iter().map(|pilot| pilot.name()), None), options.json)
}

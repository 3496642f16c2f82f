//! `powderline sim`: one race with no window, at full speed.

use super::flags::GroundFlags;
use super::output::print_report;
use super::trace;
use anyhow::{Result, ensure};
use powderline_app::modes::Mode;
use powderline_app::report::RaceReport;
use powderline_platform::files;
use powderline_sim::replay::Replay;
use powderline_sim::{Input, MAX_RIDERS, Pilot};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct SimFlags {
    #[command(flatten)]
    ground: GroundFlags,
    /// Up to sixteen, with commas between: idle, tuck, random, reckless, easy, medium, hard, plain (hard without
    /// tricks), hopper, or the derby's rival
    #[arg(long, value_name = "LIST", required = true, value_delimiter = ',', value_parser = pilot)]
    riders: Vec<Pilot>,
    /// Ride by the rule that rooms have: tracks are quicker snow, and boost fills, for those behind
    #[arg(long)]
    close_racing: bool,
    /// Write the race's replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write what each rider does, ten times a second, to this CSV file
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(flags: &SimFlags) -> Result<()> {
    let count = flags.riders.len();
    ensure!(count <= MAX_RIDERS, "--riders names {count} riders, and a race has at most {MAX_RIDERS}");
    let mut setup = flags.ground.race_setup()?.with_pilots(&flags.riders);
    if count == 1 {
        // A lone bot rides by the rules that a lone player would.
        setup.rules = Mode::alone_on(&setup.ground, setup.rules).rules.unwrap_or(setup.rules);
    }
    setup.rules = setup.rules.with_close_racing(flags.close_racing);
    if flags.ground.seed.is_none() && flags.ground.course.is_none() {
        eprintln!("seed {}", setup.seed.0);
    }
    if let Some(file) = &flags.trace {
        files::write(file, trace::csv(&setup).as_bytes())?;
    }
    let race = match &flags.record {
        None => setup.ride_out(),
        Some(file) => {
            let (replay, race) = Replay::record(setup.clone(), std::iter::repeat([Input::AUTOPILOT; MAX_RIDERS]))?;
            files::write(file, &replay.to_bytes())?;
            race
        }
    };
    print_report(&RaceReport::new(&setup, &race), flags.json)
}

fn pilot(text: &str) -> Result<Pilot, String> {
    let mut pilots = Pilot::ALL.into_iter().chain([Pilot::Rival]);
    let named = pilots.find(|pilot| pilot.name().eq_ignore_ascii_case(text.trim()));
    named.ok_or_else(|| format!("a rider is one of {}, rival", Pilot::ALL.map(Pilot::name).join(", ")))
}

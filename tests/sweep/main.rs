//! `cargo xtask mountain`: rides the shaped mountain on many seeds, and prints each figure beside its aim.

mod blind;
mod close_racing;
mod forks;
mod human;
#[expect(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/support/measures.rs"]
mod measures;
mod pilots;
mod places;
mod report;
mod ride;
mod soundness;
mod starts;
mod trouble;

use clap::{Parser, ValueEnum};
use powderline_sim::Seed;
use report::Report;
use std::process::ExitCode;

/// Measures the shaped mountain against its aims, and fails if a figure falls short
#[derive(Parser)]
#[command(bin_name = "cargo xtask mountain")]
struct Arguments {
    /// Measure only these
    parts: Vec<Part>,
    /// The first seed
    #[arg(long, default_value_t = 10_000)]
    first: u32,
    /// How many seeds [default: 200, and 1,000 for soundness]
    #[arg(long, value_parser = clap::value_parser!(u32).range(2..))]
    count: Option<u32>,
    /// How many blind patterns are tried on each ground
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    patterns: u32,
    /// Cargo passes this to every benchmark
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    /// Whether steering wins, how the bots ride, and whether hopping pays
    Pilots,
    /// How many places there are, their order, and the pitch
    Places,
    /// What each bold way saves, and what failing it costs
    Forks,
    /// The best input pattern that sees nothing of the ground
    Blind,
    /// A rider with human limits, and where they come to grief
    Human,
    /// Whether aimless riders finish, stall or pass through anything
    Soundness,
    /// Whether close racing keeps riders together, and whether it can be played
    Close,
    /// Whether any of sixteen start slots is favoured
    Starts,
}

fn main() -> ExitCode {
    let Arguments { parts, first, count, patterns, .. } = Arguments::parse();
    let mut report = Report::default();
    for part in Part::value_variants().iter().filter(|part| parts.is_empty() || parts.contains(part)) {
        let count = count.unwrap_or(if *part == Part::Soundness { 1000 } else { 200 });
        let seeds: Vec<Seed> = (u64::from(first)..).take(count as usize).map(Seed).collect();
        println!("\n{part:?}, on {count} seeds from {first}");
        match part {
            Part::Pilots => pilots::measure(&seeds, &mut report),
            Part::Places => places::measure(&seeds, &mut report),
            Part::Forks => forks::measure(&seeds, &mut report),
            Part::Blind => blind::measure(&seeds, patterns, &mut report),
            Part::Human => human::measure(&seeds, &mut report),
            Part::Close => close_racing::measure(&seeds, &mut report),
            Part::Starts => starts::measure(&seeds, &mut report),
            Part::Soundness => soundness::measure(&seeds, &mut report),
        }
    }
    report.conclude()
}

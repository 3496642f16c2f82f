//! `cargo xtask bench`: the figures of docs/performance.md, each beside its budget or its peer.

use crate::check::{node_with_builds, probe};
use crate::shell::{Run, cargo, command, program, target};
use crate::{build_programs, setup, shots};
use anyhow::{Context, Result};
use serde_json::Value;

/// The game and its peer are run alternately, this many times each.
const ROUNDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Part {
    /// A tick of eight riders, and a rollback, natively and in wasm
    Sim,
    /// Streaming and memory over 20 km
    Streaming,
    /// CPU time for each frame on llvmpipe, beside Extreme Tux Racer
    Frames,
    /// The page's size, its load time, and its time for each frame
    Page,
}

/// Measures `parts`, or all of them.
pub fn run(parts: &[Part]) -> Result<()> {
    let all = <Part as clap::ValueEnum>::value_variants();
    all.iter().filter(|part| parts.is_empty() || parts.contains(part)).try_for_each(|part| match part {
        Part::Sim => {
            cargo("bench --quiet --package powderline-tests --bench sim").run()?;
            command("node tests/bench/rollback.js").arg(probe()?).run()
        }
        Part::Streaming => shots::studio()?.arg("endurance").run(),
        Part::Frames => frames(),
        Part::Page => node_with_builds("tests/bench/page.js")?.run(),
    })
}

fn frames() -> Result<()> {
    setup::packages(&format!("{} extremetuxracer gcc python3", setup::SCREEN))?;
    build_programs()?;
    let ride = |quality: &str, seed: usize| {
        let mut game = command("bash tests/bench/frames.sh 15");
        game.arg(program("powderline")).args([
            "ride",
            "--autopilot",
            "--uncapped",
            "--size=1280x720",
            "--bots=7",
            "--quality",
            quality,
        ]);
        // The warm-up lets the countdown pass, and no settings of the developer's are read or written.
        game.arg(format!("--seed={}", 101 + seed))
            .env("WARMUP", "5")
            .env("XDG_CONFIG_HOME", target().join("bench-settings"));
        game
    };
    let names = ["Extreme Tux Racer", "low", "medium", "high"];
    let mut runs: [Vec<Value>; 4] = Default::default();
    for round in 0..ROUNDS {
        for (name, runs) in names.iter().zip(&mut runs) {
            let mut program = if *name == names[0] { command("bash tests/bench/etr.sh 15") } else { ride(name, round) };
            runs.push(serde_json::from_str(&program.output_text()?)?);
        }
    }
    let median = |runs: &[Value], key: &str| {
        let mut values: Vec<f64> = runs.iter().filter_map(|run| run[key].as_f64()).collect();
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied().with_context(|| format!("no run measured {key}"))
    };
    println!(
        "{:<18} {:>14} {:>8} {:>9} {:>15} {:>10}",
        "1280x720", "CPU ms a frame", "of peer", "p99 / p50", "first frame, ms", "peak MiB"
    );
    for (name, own) in names.iter().zip(&runs) {
        let (cpu, spread) = (median(own, "cpu_ms_per_frame")?, median(own, "cpu_ms_p99")? / median(own, "cpu_ms_p50")?);
        let (share, first, memory) =
            (cpu / median(&runs[0], "cpu_ms_per_frame")?, median(own, "first_frame_ms")?, median(own, "peak_rss_mib")?);
        println!("{name:<18} {cpu:>14.1} {share:>8.2} {spread:>9.2} {first:>15.0} {memory:>10.0}");
    }
    Ok(())
}

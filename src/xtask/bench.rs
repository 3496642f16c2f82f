//! `cargo xtask bench`: the figures of docs/performance.md, each beside its budget or its peer.

use crate::browser::node_with_builds;
use crate::check::probe;
use crate::shell::{Run, cargo, command};
use crate::{bench_commands, frames, shots};
use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Part {
    /// A tick of sixteen riders, and a rollback, natively and in wasm
    Sim,
    /// A chunk's heights, beside the noise crate's Perlin
    Heights,
    /// Upload, speed and corrections in a race of sixteen, over a simulated network
    Net,
    /// Each command that needs no window
    Commands,
    /// Streaming over 20 km, and memory over 100
    Streaming,
    /// CPU time for each frame on llvmpipe, beside Extreme Tux Racer
    Frames,
    /// The frame in which a solo ride starts again
    Restart,
    /// The slowest frames of a 10 km ride, which takes six minutes
    Distance,
    /// The page's size, its load time, and its time for each frame
    Page,
    /// From a key to the first frame that shows it
    Latency,
    /// CPU in a menu that nobody touches, and in a hidden tab
    Idle,
    /// How soon an edit shows in the page's course editor
    Editor,
}

/// Measures `parts`, or all of them.
pub fn run(parts: &[Part]) -> Result<()> {
    let all = <Part as clap::ValueEnum>::value_variants();
    for &part in all.iter().filter(|part| parts.is_empty() || parts.contains(part)) {
        measure(part)?;
    }
    Ok(())
}

fn measure(part: Part) -> Result<()> {
    match part {
        Part::Sim => {
            cargo("bench --quiet --package powderline-tests --bench sim").run()?;
            command("node tests/bench/rollback.js").arg(probe()?).run()
        }
        Part::Heights => cargo("bench --quiet --package powderline-tests --bench heights").run(),
        Part::Net => cargo("bench --quiet --profile checked --package powderline-tests --bench net").run(),
        Part::Commands => bench_commands::commands(),
        Part::Streaming => {
            shots::studio()?.arg("endurance").run()?;
            shots::studio()?.args(["endurance", "--kilometres=100", "--ticks-a-frame=12"]).run()
        }
        Part::Frames => frames::beside_the_peer(),
        Part::Restart => frames::restarts(),
        Part::Distance => frames::over_ten_kilometres(),
        Part::Page => node_with_builds("tests/bench/page.js")?.env("POWDERLINE_PROBE", probe()?).run(),
        Part::Latency => node_with_builds("tests/bench/latency.js")?.run(),
        Part::Idle => node_with_builds("tests/bench/idle.js")?.run(),
        Part::Editor => node_with_builds("tests/bench/editor.js")?.run(),
    }
}

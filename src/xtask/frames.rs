//! What a frame of the desktop game costs on llvmpipe, beside Extreme Tux Racer.

use crate::shell::{Run, command, program, root, target};
use crate::{build_programs, setup};
use anyhow::{Context, Result};
use serde_json::Value;
use std::process::Command;

/// The game and its peer are run alternately, this many times each.
const ROUNDS: usize = 3;
const MEASURED_SECONDS: u32 = 15;
const FIRST_SEED: usize = 4001;
const PEER: &str = "Extreme Tux Racer";
const CASES: [(&str, &str); 6] = [
    (PEER, ""),
    ("low", "--quality=low --bots=7"),
    ("medium", "--quality=medium --bots=7"),
    ("high", "--quality=high --bots=7"),
    ("low, derby", "--quality=low --bots=7 --derby"),
    ("medium, derby", "--quality=medium --bots=7 --derby"),
];

fn prepare() -> Result<()> {
    setup::packages(&format!("{} extremetuxracer gcc python3", setup::SCREEN))?;
    build_programs()
}

/// A ride that is measured for `seconds`, once its countdown has passed.
fn ride(seconds: u32, flags: &str) -> Command {
    let mut game = command(&format!("bash tests/bench/frames.sh {seconds}"));
    game.arg(program("powderline")).args(format!("ride --autopilot --uncapped --size=1280x720 {flags}").split(' '));
    // No settings of the developer's are read or written.
    game.env("WARMUP", "5").env("XDG_CONFIG_HOME", target().join("bench-settings"));
    game
}

fn measure(mut program: Command) -> Result<Value> {
    Ok(serde_json::from_str(&program.output_text()?)?)
}

fn median(runs: &[Value], key: &str) -> Result<f64> {
    let mut values: Vec<f64> = runs.iter().filter_map(|run| run[key].as_f64()).collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().with_context(|| format!("no run measured {key}"))
}

pub fn beside_the_peer() -> Result<()> {
    prepare()?;
    let mut runs: [Vec<Value>; CASES.len()] = Default::default();
    for round in 0..ROUNDS {
        for ((name, flags), runs) in CASES.into_iter().zip(&mut runs) {
            let game = if name == PEER {
                command(&format!("bash tests/bench/etr.sh {MEASURED_SECONDS}"))
            } else {
                ride(MEASURED_SECONDS, &format!("{flags} --seed={}", FIRST_SEED + round))
            };
            runs.push(measure(game)?);
        }
    }
    println!(
        "{:<18} {:>14} {:>8} {:>9} {:>10} {:>10}",
        "1280x720", "CPU ms a frame", "of peer", "p99 / p50", "riding, ms", "peak MiB"
    );
    for ((name, _), own) in CASES.into_iter().zip(&runs) {
        let cpu = median(own, "cpu_ms_per_frame")?;
        let spread = median(own, "cpu_ms_p99")? / median(own, "cpu_ms_p50")?;
        // Our first frame is of the start gate. The peer has menus to be taken through.
        let riding = median(own, if name == PEER { "driver_done_ms" } else { "first_frame_ms" })?;
        let share = cpu / median(&runs[0], "cpu_ms_per_frame")?;
        let memory = median(own, "peak_rss_mib")?;
        println!("{name:<18} {cpu:>14.1} {share:>8.2} {spread:>9.2} {riding:>10.0} {memory:>10.0}");
    }
    Ok(())
}

pub fn restarts() -> Result<()> {
    prepare()?;
    for flags in ["--mode=trial --seed=4001", "--mode=stage", "--mode=derby --seed=4001"] {
        let mut game = ride(42, &format!("--quality=low {flags}"));
        game.env("DRIVER", root().join("tests/bench/restart-driver.sh"));
        let run = [measure(game)?];
        println!(
            "{flags}: the slowest frame, with three restarts, {:.0} ms; the median {:.0}",
            median(&run, "wall_ms_max")?,
            median(&run, "wall_ms_p50")?
        );
    }
    Ok(())
}

/// The hard bot takes about 350 s over 10 km, and passes through every region.
pub fn over_ten_kilometres() -> Result<()> {
    prepare()?;
    let run = [measure(ride(365, "--quality=low --bots=7 --level=hard --seed=4001 --length=20000"))?];
    let usual = median(&run, "cpu_ms_p50")?;
    let worst = median(&run, "cpu_ms_p99")?;
    let peak = median(&run, "peak_rss_mib")?;
    let ratio = worst / usual;
    println!("low, over 10 km: median {usual:.1} ms, 99th percentile {worst:.1}: {ratio:.2}×; peak {peak:.0} MiB");
    Ok(())
}

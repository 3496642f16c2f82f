//! Prints the result of a race or of a cup, and what has gone wrong with the player's files.

use anyhow::Result;
use powderline_app::report::{CupReport, RaceReport};
use powderline_app::store::Files;
use powderline_app::text::printable;
use powderline_view::ui::stopwatch;
use std::io::Write;

/// As a table or, with `json`, as one line for a script.
pub fn print_report(report: &RaceReport, json: bool) -> Result<()> {
    let mut out = std::io::stdout().lock();
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(report)?)?);
    }
    let mut riders: Vec<_> = report.riders.iter().collect();
    riders.sort_by_key(|rider| rider.place);
    for rider in riders {
        let time = rider.finish_ms.map_or("no finish".into(), stopwatch);
        writeln!(
            out,
            "{}. {:<20} {time:>9}  top {:>5.1} km/h  wipeouts {}",
            rider.place,
            printable(&rider.name),
            rider.top_speed_kmh,
            rider.wipeouts
        )?;
    }
    let doubt = if report.net.as_ref().is_some_and(|net| !net.confirmed) { ", unconfirmed" } else { "" };
    Ok(writeln!(out, "hash {} after {} ticks{doubt}", report.hash, report.ticks)?)
}

/// As one line of JSON and, unless `json` asks for nothing else, as a table before that.
pub fn print_cup(report: &CupReport, json: bool) -> Result<()> {
    let mut out = std::io::stdout().lock();
    if !json {
        writeln!(out, "The cup")?;
        for line in &report.cup {
            writeln!(out, "{}. {:<20} {:>3} points", line.place, printable(&line.name), line.points)?;
        }
    }
    Ok(writeln!(out, "{}", serde_json::to_string(report)?)?)
}

pub fn print_troubles(files: &Files) {
    for trouble in files.take_troubles() {
        eprintln!("{trouble}");
    }
}

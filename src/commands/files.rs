//! `powderline verify`, `export` and `import`.

use super::output::{print_report, print_troubles};
use anyhow::{Context, Result};
use powderline_app::document::read_replay;
use powderline_app::report::RaceReport;
use powderline_app::store::{self, Export, Files};
use powderline_platform::files::{self, FileStorage};
use powderline_ports::Storage;
use powderline_sim::Race;
use powderline_sim::replay::{Replay, ReplayCheck, ReplayError};
use std::io::IsTerminal;
use std::path::Path;
use std::time::{Duration, Instant};

/// The clock is looked at after each slice of this many ticks.
const SLICE_TICKS: u32 = 100;
/// A check that takes longer than this shows its progress, and shows it again this often.
const PROGRESS_GAP: Duration = Duration::from_millis(300);
const BAR_CHARACTERS: u32 = 30;

pub fn verify(file: &str, json: bool) -> Result<()> {
    let replay = read_replay(&files::resolve(file, Replay::MAX_BYTES)?)?;
    let (replay, race) = check_with_progress(replay).context("that replay is not verified")?;
    print_report(&RaceReport::new(&replay.setup, &race), json)
}

pub fn export(file: &Path) -> Result<()> {
    let exported = store::export(&Files::new(Box::new(FileStorage)))?;
    files::write(file, &exported.bytes)?;
    eprintln!("{} to {}.", exported.summary(), file.display());
    Ok(())
}

pub fn import(file: &str) -> Result<()> {
    let text = files::resolve(file, Export::MAX_BYTES)?.text;
    let export = Export::parse(&text, &|bytes| FileStorage.decode(bytes));
    let export = export.with_context(|| format!("{file} cannot be imported"))?;
    let stored = Files::new(Box::new(FileStorage));
    let imported = store::import(&stored, &export);
    print_troubles(&stored);
    eprintln!("{}", imported?);
    Ok(())
}

/// On a terminal, a long check shows a bar.
fn check_with_progress(replay: Replay) -> Result<(Replay, Race), ReplayError> {
    let mut check = ReplayCheck::new(replay)?;
    let mut shown_at = Instant::now();
    let mut has_bar = false;
    loop {
        if let Some(outcome) = check.advance(SLICE_TICKS) {
            if has_bar {
                eprintln!();
            }
            return outcome;
        }
        if shown_at.elapsed() > PROGRESS_GAP && std::io::stderr().is_terminal() {
            let (done, whole) = check.progress();
            let filled = "#".repeat((done * BAR_CHARACTERS / whole) as usize);
            eprint!("\rChecking [{filled:<width$}] Ctrl+C cancels", width = BAR_CHARACTERS as usize);
            shown_at = Instant::now();
            has_bar = true;
        }
    }
}

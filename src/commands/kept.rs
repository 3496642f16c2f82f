//! `powderline verify`, `export` and `import`.

use super::print_report;
use crate::app::offer;
use crate::app::report::Report;
use crate::app::store::archive::{self, Archive};
use crate::platform::files;
use anyhow::{Context, Result};
use powderline_sim::replay::Replay;
use std::path::Path;

pub fn verify(file: &str, json: bool) -> Result<()> {
    let replay = offer::replay_in(&files::resolve(file, Replay::MAX_BYTES)?)?;
    let (_, race) = replay.check().context("that replay is not verified")?;
    print_report(&Report::new(&race, replay.setup.riders.iter().map(|entry| entry.name.as_str()), None), json)
}

pub fn export(file: &Path) -> Result<()> {
    let (bytes, count) = archive::export()?;
    files::write(file, &bytes)?;
    eprintln!("Exported {count} files to {}.", file.display());
    Ok(())
}

pub fn import(file: &str) -> Result<()> {
    let archive = Archive::parse(&files::resolve(file, archive::MAX_BYTES)?.text);
    let archive = archive.with_context(|| format!("{file} cannot be imported"))?;
    eprintln!("Imported: {} of its {} files were new.", archive.import()?, archive.count());
    Ok(())
}

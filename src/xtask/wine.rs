//! `cargo xtask wine`: packs the Windows build on Linux, and runs what is in the archive under Wine.

use crate::browser::node_with_builds;
use crate::shell::{Run, cargo, command, target};
use crate::{dist, setup};
use anyhow::{Context, Result};
use serde_json::Value;

const WINDOWS: &str = "x86_64-pc-windows-gnu";
const PACKAGES: &str = "gcc-mingw-w64-x86-64-win32 wine wine64";

pub fn run() -> Result<()> {
    setup::packages(PACKAGES)?;
    command(&format!("rustup target add {WINDOWS}")).run()?;
    let outside = tempfile::tempdir()?;
    dist::unpack(&dist::pack(Some(WINDOWS))?, outside.path())?;
    node_with_builds("--test --test-reporter=spec tests/browser/wine.js")?
        .env("POWDERLINE_INSTALLED", outside.path())
        .env("POWDERLINE_WINDOWS_SUITE", build_suite()?)
        .env("WINEPREFIX", target().join("wine"))
        .run()
}

/// Gives the Windows program that holds the test of the pins.
fn build_suite() -> Result<String> {
    let build = format!("test --no-run --release --package powderline-tests --test suite --target {WINDOWS}");
    let messages = cargo(&build).arg("--message-format=json-render-diagnostics").output_text()?;
    let program = |line: &str| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.to_string());
    messages.lines().find_map(program).context("cargo has named no test program")
}

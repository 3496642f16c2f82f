//! `cargo xtask rehearse`: installs the release in each way that a stranger might, outside the checkout,
//! and races with each.

use crate::check::node_with_builds;
use crate::dist;
use crate::shell::{Run, cargo, command, root, target};
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Command;

const PROGRAMS: [&str; 2] = ["powderline", "powderline-signalling"];
const CRATES: [&str; 4] = ["powderline-sim", "powderline-net", "powderline-signalling", "powderline"];
const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-gnu", "aarch64-apple-darwin"];

pub fn run() -> Result<()> {
    let outside = tempfile::tempdir()?;
    let folder = |name: &str| outside.path().join(name);
    unpack(&dist::pack()?, &folder("archive"))?;

    for program in PROGRAMS {
        install(&folder("git"))?
            .arg("--git")
            .arg(format!("file://{}", root().display()))
            .args(["--locked", program])
            .run()?;
    }

    cargo("package --no-verify").args(CRATES.map(|name| format!("--package={name}"))).run()?;
    let versioned = |name: &str| format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    for name in CRATES {
        unpack(&target().join(format!("package/{}.crate", versioned(name))), &folder("sources"))?;
    }
    // They are in no registry, so each is told where the others are.
    let source = |name: &str| folder("sources").join(versioned(name));
    let patches =
        CRATES[..3].iter().map(|name| format!("--config=patch.crates-io.{name}.path='{}'", source(name).display()));
    install(&folder("crates"))?.args(patches).arg("--path").arg(source("powderline")).run()?;
    install(&folder("crates"))?.arg("--path").arg(source("powderline-signalling")).run()?;

    node_with_builds("--test --test-reporter=spec tests/browser/release.js")?
        .env("POWDERLINE_INSTALLED", outside.path())
        .run()?;
    OTHER_SYSTEMS.into_iter().try_for_each(type_check)
}

fn unpack(archive: &Path, folder: &Path) -> Result<()> {
    let file = std::fs::File::open(archive).with_context(|| format!("could not open {}", archive.display()))?;
    Ok(tar::Archive::new(flate2::read::GzDecoder::new(file)).unpack(folder)?)
}

/// `cargo install` into `folder`, and run from there. Only built dependencies are kept between installs.
fn install(folder: &Path) -> Result<Command> {
    std::fs::create_dir_all(folder)?;
    let mut install = cargo("install --root .");
    install.current_dir(folder).arg("--target-dir").arg(target().join("rehearsal"));
    Ok(install)
}

fn type_check(system: &str) -> Result<()> {
    if !command(&format!("rustup target add {system}")).works() {
        eprintln!("Skipped {system}: rustup could not add it.");
        return Ok(());
    }
    // Nothing is linked, so the C in the dependencies need not be compiled.
    let tools = ["CC", "AR"].map(|tool| (format!("{tool}_{}", system.replace('-', "_")), "true"));
    cargo(&format!("check --package powderline --package powderline-signalling --target {system}")).envs(tools).run()
}

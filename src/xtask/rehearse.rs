//! `cargo xtask rehearse`: installs the release in each way that a stranger might, outside the checkout,
//! and races with each.

use crate::PROGRAMS;
use crate::browser::node_with_builds;
use crate::dist::{self, unpack};
use crate::shell::{Run, cargo, command, packages, root, target};
use anyhow::Result;
use std::path::Path;
use std::process::Command;

const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-gnu", "aarch64-apple-darwin"];

pub fn run() -> Result<()> {
    let outside = tempfile::tempdir()?;
    let folder = |name: &str| outside.path().join(name);
    unpack(&dist::pack(None)?, &folder("archive"))?;

    for program in PROGRAMS {
        install(&folder("git"))?
            .arg("--git")
            .arg(format!("file://{}", root().display()))
            .args(["--locked", program])
            .run()?;
    }

    install_from_packages(&folder("sources"), &folder("crates"))?;

    node_with_builds("--test --test-reporter=spec tests/browser/release.js")?
        .env("POWDERLINE_INSTALLED", outside.path())
        .run()?;
    for system in OTHER_SYSTEMS {
        type_check(system)?;
    }
    Ok(())
}

/// Packs every crate that would be published, unpacks them in `sources`, and installs the programs from those alone.
fn install_from_packages(sources: &Path, installed: &Path) -> Result<()> {
    let shipped = packages().into_iter().filter(|package| package.is_shipped);
    let names: Vec<String> = shipped.map(|package| package.name).collect();
    cargo("package --no-verify").args(names.iter().map(|name| format!("--package={name}"))).run()?;
    let versioned = |name: &str| format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    for name in &names {
        unpack(&target().join(format!("package/{}.crate", versioned(name))), sources)?;
    }
    let source = |name: &str| sources.join(versioned(name));
    // They are in no registry, so the game is told where its libraries are.
    let libraries = names.iter().filter(|name| *name != "powderline");
    let patches = libraries.map(|name| format!("--config=patch.crates-io.{name}.path='{}'", source(name).display()));
    install(installed)?.args(patches).arg("--path").arg(source("powderline")).run()?;
    install(installed)?.arg("--path").arg(source("powderline-signalling")).run()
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

//! `cargo xtask rehearse`: installs the release in each way that a stranger might, outside the checkout,
//! and races with each.

use crate::browser::node_without_builds;
use crate::dist::{self, unpack};
use crate::setup::{WASM, use_wasm_toolchain};
use crate::shell::{Run, cargo, command, packages, root, target};
use crate::{PROGRAMS, workflows};
use anyhow::Result;
use powderline_bundler::{BUILD_DIR_VARIABLE, PAGE_VARIABLE};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-gnu", "aarch64-apple-darwin"];

pub fn run() -> Result<()> {
    workflows::check()?;
    let outside = tempfile::tempdir()?;
    let folder = |name: &str| outside.path().join(name);
    unpack(&dist::pack(None)?, &folder("archive"))?;
    // The programs must need no folder beside them, and pass over one that an older release has left.
    fs::remove_dir_all(folder("archive/powderline/web/assets"))?;
    fs::write(folder("archive/powderline/web/index.html"), "<html>An older page</html>")?;

    install(&folder("git"))?.arg("--git").arg(format!("file://{}", root().display())).args(PROGRAMS).run()?;

    unpack_packages(&folder("sources"))?;
    let source = |program: &str| folder("sources").join(versioned(program));
    for program in PROGRAMS {
        // The lock file names our libraries as a registry's. This turns it to the unpacked ones, and changes no more.
        cargo("update --workspace").current_dir(source(program)).run()?;
        install(&folder("crates"))?.arg("--path").arg(source(program)).run()?;
    }
    let mut without_wasm = install(&folder("no-wasm"))?;
    without_wasm.env("RUSTC", rustc_without_wasm(outside.path())?).arg("--path").arg(source("powderline")).run()?;

    node_without_builds("--test --test-reporter=spec tests/browser/release.js")?
        .env("POWDERLINE_INSTALLED", outside.path())
        .run()?;
    for system in OTHER_SYSTEMS {
        type_check(system)?;
    }
    Ok(())
}

fn versioned(package: &str) -> String {
    format!("{package}-{}", env!("CARGO_PKG_VERSION"))
}

/// Packs every crate that would be published, and unpacks them in `sources`, where they stand in for a registry.
fn unpack_packages(sources: &Path) -> Result<()> {
    let shipped = packages().into_iter().filter(|package| package.is_shipped);
    let names: Vec<String> = shipped.map(|package| package.name).collect();
    cargo("package --no-verify").args(names.iter().map(|name| format!("--package={name}"))).run()?;
    // In a file, since the Cargo that builds the page would not hear of a flag.
    let mut config = String::from("[patch.crates-io]\n");
    for name in &names {
        unpack(&target().join(format!("package/{}.crate", versioned(name))), sources)?;
        if name != "powderline" {
            config += &format!("{name}.path = '{}'\n", versioned(name));
        }
    }
    fs::create_dir_all(sources.join(".cargo"))?;
    Ok(fs::write(sources.join(".cargo/config.toml"), config)?)
}

/// `cargo install` into `folder`, and run from there. Only built dependencies are kept between installs.
fn install(folder: &Path) -> Result<Command> {
    fs::create_dir_all(folder)?;
    let builds = target().join("rehearsal");
    let mut install = cargo("install --locked --root .");
    use_wasm_toolchain(&mut install)?;
    install.current_dir(folder).arg("--target-dir").arg(&builds).env("CARGO_BUILD_BUILD_DIR", &builds);
    // The checkout's configuration has set this, and a stranger has no checkout.
    install.env_remove(PAGE_VARIABLE).env(BUILD_DIR_VARIABLE, builds.join("page"));
    Ok(install)
}

/// The usual compiler, but for one answer: asked for its wasm library, it names a folder that is not there.
fn rustc_without_wasm(folder: &Path) -> Result<PathBuf> {
    let path = folder.join("rustc");
    let script = format!("#!/bin/sh\ncase \"$*\" in *{WASM}*) echo /missing ;; *) exec rustc \"$@\" ;; esac\n");
    fs::write(&path, script)?;
    command("chmod +x").arg(&path).run()?;
    Ok(path)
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

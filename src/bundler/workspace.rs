//! Asks Cargo where things are, since that differs between a checkout and published crates.

use crate::WASM;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The folders that a build of the page reads and writes.
pub struct Workspace {
    pub target: PathBuf,
    /// The page's own files.
    pub sources: PathBuf,
    /// The locked version of miniquad. Its loader must match the code that was compiled.
    pub miniquad: PathBuf,
}

impl Workspace {
    /// The one in which `build` runs.
    pub fn of(build: &Command) -> Result<Self> {
        let mut cargo = Command::new(build.get_program());
        cargo.args(["metadata", "--format-version=1", "--filter-platform", WASM]);
        cargo.current_dir(build.get_current_dir().unwrap_or(Path::new(".")));
        let output = cargo.stderr(Stdio::inherit()).output().context("could not start cargo")?;
        ensure!(output.status.success(), "`cargo metadata` failed ({})", output.status);
        let metadata: Value = serde_json::from_slice(&output.stdout)?;
        Ok(Self {
            target: metadata["target_directory"].as_str().context("cargo names no target folder")?.into(),
            sources: package_folder(&metadata, "powderline-assets")?.join("web"),
            miniquad: package_folder(&metadata, "miniquad")?,
        })
    }
}

fn package_folder(metadata: &Value, name: &str) -> Result<PathBuf> {
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let package = packages.iter().find(|package| package["name"] == name);
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.with_context(|| format!("{name} is not a dependency"))?).with_file_name(""))
}

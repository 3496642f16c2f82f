//! `cargo xtask web`.

use crate::setup::wasm_cargo;
use anyhow::Result;
use std::path::PathBuf;

/// Builds the game into `target/web-game`, and returns that folder.
pub fn bundle() -> Result<PathBuf> {
    powderline_bundler::bundle(wasm_cargo("build")?)
}

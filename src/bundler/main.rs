//! Builds the web game of the package in the current folder, and prints the folder that holds it.

use powderline_bundler::{WASM, bundle};
use std::process::Command;

fn main() -> anyhow::Result<()> {
    let mut build = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    build.args(["build", "--target", WASM]).current_dir(std::env::current_dir()?);
    println!("{}", bundle(build)?.display());
    Ok(())
}

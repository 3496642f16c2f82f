//! Builds the web game, and puts it inside the programs that serve it.
//!
//! `cargo xtask` calls `bundle` itself. A program's build script calls [`embed_page`], which runs this crate's
//! program only when there is a page to build: no other build compiles wasm-bindgen and Brotli.

#[cfg(feature = "bundle")]
mod bundle;
mod embed;
#[cfg(feature = "bundle")]
mod shrink;
#[cfg(feature = "bundle")]
mod workspace;

#[cfg(feature = "bundle")]
pub use bundle::bundle;
pub use embed::{BUILD_DIR_VARIABLE, PAGE_VARIABLE, embed_page};

use std::path::Path;
use std::process::Command;

/// The target for which the page is built.
pub const WASM: &str = "wasm32-unknown-unknown";

/// Whether this compiler has the standard library for [`WASM`].
pub fn has_wasm_library(rustc: &Path) -> bool {
    let folder = Command::new(rustc).args(["--print", "target-libdir", "--target", WASM]).output();
    folder.is_ok_and(|folder| Path::new(String::from_utf8_lossy(&folder.stdout).trim()).is_dir())
}

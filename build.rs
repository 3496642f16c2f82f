//! Puts the page inside the desktop game, which serves it when it hosts.

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    powderline_bundler::embed_page(Some(Path::new(env!("CARGO_MANIFEST_DIR"))))
}

//! Puts the page inside the server's program.

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    // In the repository, the game is the package above this one. A published crate comes alone.
    let above = Path::new(env!("CARGO_MANIFEST_DIR")).parent();
    let game = above.filter(|folder| folder.join("assets/web/index.html").is_file());
    // The game uses this crate as a library, and builds the page for itself.
    powderline_bundler::embed_page(game.filter(|_| cfg!(feature = "page")))
}

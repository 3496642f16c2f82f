//! Powderline: a peer-to-peer snowboard racer for the browser and the desktop.

mod app;
mod audio;
#[cfg(not(target_arch = "wasm32"))]
mod commands;
#[cfg(target_arch = "wasm32")]
mod page;
#[path = "app/platform.rs"]
mod platform;

use powderline_view as view;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    platform::system::keep_freed_memory();
    match commands::run() {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            std::process::ExitCode::FAILURE
        }
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {
    page::run();
}

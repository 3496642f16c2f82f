//! Powderline: a peer-to-peer snowboard racer for the browser and the desktop.
//!
//! The program has two ways in, the command line and the page. Both end in the shell, which runs the app.

// Windows would otherwise open a console behind the game.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod audio;
mod shell;

#[cfg(not(target_arch = "wasm32"))]
mod commands;
#[cfg(target_arch = "wasm32")]
mod page;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    use powderline_platform::{system, terminal};
    powderline_signalling::set_built_in_page(include!(concat!(env!("OUT_DIR"), "/page.rs")));
    terminal::attach();
    system::keep_freed_memory();
    match commands::run() {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            terminal::print_error(&powderline_app::text::printable(&format!("error: {error:#}")));
            std::process::ExitCode::FAILURE
        }
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {
    page::run();
}

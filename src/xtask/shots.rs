//! `cargo xtask shots`: every scene and screen at three sizes, on a screen that nobody sees.

use crate::setup;
use crate::shell::{Run, cargo, command, program, target};
use anyhow::Result;
use std::process::Command;

const SIZES: [&str; 3] = ["1280x720", "390x843", "320x568"];

pub fn render(only: Option<&str>) -> Result<()> {
    for size in SIZES {
        let folder = target().join("shots").join(size);
        let mut shots = studio()?;
        shots.arg("shots").arg(&folder).args(size.split('x'));
        if let Some(only) = only {
            shots.args(["--only", only]);
        }
        shots.run()?;
    }
    eprintln!("The pictures are in {}", target().join("shots").display());
    Ok(())
}

/// The program that renders scenes and screens, under Xvfb where there is one to be had.
pub fn studio() -> Result<Command> {
    setup::packages(setup::DESKTOP)?;
    // With the programs, so that it shares the features of their dependencies.
    cargo("build --release --package powderline --package powderline-signalling --package powderline-studio").run()?;
    let mut studio = Command::new(program("powderline-studio"));
    if cfg!(target_os = "linux") {
        setup::packages(setup::SCREEN)?;
        studio = command("xvfb-run --auto-servernum");
        studio.arg("--server-args=-screen 0 1280x900x24 -nolisten tcp").arg(program("powderline-studio"));
    }
    Ok(studio)
}

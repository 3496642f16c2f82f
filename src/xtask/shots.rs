//! `cargo xtask shots`: every scene and screen at three sizes, on a screen that nobody sees.

use crate::shell::{Run, command, program, target};
use crate::{build_programs, setup};
use anyhow::Result;
use std::process::Command;

const SIZES: [&str; 3] = ["1280x720", "390x843", "320x568"];

pub fn render(only: Option<&str>) -> Result<()> {
    for size in SIZES {
        let folder = target().join("shots").join(size);
        studio()?
            .args(["shots", "--size", size])
            .arg(&folder)
            .args(only.iter().flat_map(|only| ["--only", only]))
            .run()?;
    }
    eprintln!("The pictures are in {}", target().join("shots").display());
    Ok(())
}

/// The game's tools for developers, under Xvfb where there is one to be had.
pub fn studio() -> Result<Command> {
    build_programs()?;
    let mut game = Command::new(program("powderline"));
    if cfg!(target_os = "linux") {
        setup::packages(setup::SCREEN)?;
        game = command("xvfb-run --auto-servernum");
        game.arg("--server-args=-screen 0 1280x900x24 -nolisten tcp").arg(program("powderline"));
    }
    game.arg("studio");
    Ok(game)
}

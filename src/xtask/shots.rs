//! `cargo xtask shots`: every scene and screen at three sizes, on a screen that nobody sees.

use crate::setup;
use crate::shell::{Run, cargo, command, program, target};
use anyhow::Result;
use std::process::Command;

const DESKTOP_SIZE: &str = "1280x720";
const PHONE_SIZE: &str = "390x843";
const SMALLEST_SIZE: &str = "320x568";
/// Parts of the names of the shots that show words of their own, which a small screen might clip.
const WITH_WORDS: &str = "hud-,map-,screen-,start,finish,trick,crash,sling,warning,megaphone";

/// Renders every shot, or those whose names hold one of the parts in `only`, at every size.
pub fn render(only: Option<&str>) -> Result<()> {
    [DESKTOP_SIZE, PHONE_SIZE, SMALLEST_SIZE].iter().try_for_each(|size| render_at(size, only))
}

/// Renders every shot on a desktop, and those with words on the smallest phone.
pub fn render_for_test() -> Result<()> {
    render_at(DESKTOP_SIZE, None)?;
    render_at(SMALLEST_SIZE, Some(WITH_WORDS))
}

fn render_at(size: &str, only: Option<&str>) -> Result<()> {
    let folder = target().join("shots").join(size);
    let mut shots = studio()?;
    shots.arg("shots").arg(&folder).args(size.split('x'));
    if let Some(only) = only {
        shots.args(["--only", only]);
    }
    shots.run()?;
    eprintln!("The pictures are in {}", folder.display());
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

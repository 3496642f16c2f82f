//! Renders each scene and screen to a file.

use crate::scene::{Film, LEAD_IN, Scene};
use crate::take::TICK_SECONDS;
use crate::{course_scenes, hud_scenes, mountain_scenes, screenshot};
use anyhow::{Result, ensure};
use powderline_app_tests::{Player, screens};
use powderline_sim::{Look, LookPart};
use powderline_view::{FrameContents, Framing, Quality, Renderer};
use std::path::Path;

const STILL: Film = Film { frames: 1, ticks_apart: 0, ticks_early: 0 };

/// Fails if any shot has a fault.
pub async fn render(renderer: &mut Renderer, folder: &Path, only: Option<&str>) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    // A film has many frames, so it must be asked for as one.
    let names = |part: &str, name: &str| name.contains(part) && name.starts_with("film") == part.starts_with("film");
    let is_wanted = |name: &str| only.unwrap_or_default().split(',').any(|part| names(part, name));
    let mut faults = Vec::new();
    screenshot::print_headings();
    for scene in mountain_scenes::all().into_iter().chain(course_scenes::all()) {
        if is_wanted(&scene.name) {
            faults.extend(shoot_scene(renderer, folder, &scene).await?);
        }
    }
    for scene in hud_scenes::all().iter().filter(|scene| is_wanted(scene.name)) {
        faults.extend(scene.shoot(renderer, folder).await?);
    }
    for (name, seed, ground) in hud_scenes::maps().into_iter().filter(|(name, ..)| is_wanted(name)) {
        hud_scenes::draw_map(renderer, seed, ground);
        faults.extend(screenshot::take(renderer, folder, name, false).await?);
    }
    for (name, reach) in screens::ALL {
        let name = format!("screen-{name}");
        if is_wanted(&name) {
            draw_screen(renderer, reach(Renderer::viewport([0.0; 4])));
            faults.extend(screenshot::take(renderer, folder, &name, false).await?);
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

async fn shoot_scene(renderer: &mut Renderer, folder: &Path, scene: &Scene) -> Result<Vec<String>> {
    let mut take = scene.find();
    take.roll(renderer, LEAD_IN);
    let film = scene.film.unwrap_or(STILL);
    let daytime_still = scene.film.is_none() && take.picture().race.conditions.time.is_daytime();
    let mut faults = Vec::new();
    for frame in 0..film.frames {
        if take.framing == Framing::Wardrobe {
            let parts = [LookPart::Pattern, LookPart::Graphic, LookPart::Crest];
            take.dress(parts.into_iter().fold(Look::HOUSE[1], |look, part| look.with(part, frame as u8)));
        }
        renderer.draw(&take.picture(), 0.0);
        let name = if scene.film.is_some() { format!("{}-{frame:03}", scene.name) } else { scene.name.clone() };
        faults.extend(screenshot::take(renderer, folder, &name, daytime_still).await?);
        take.roll(renderer, film.ticks_apart);
    }
    Ok(faults)
}

/// Draws the real app's picture, once the camera has settled. The scenes cover high quality, which takes far longer.
fn draw_screen(renderer: &mut Renderer, player: Player) {
    for _ in 0..LEAD_IN {
        player.wait_frames(1);
        player.with_picture(|picture| {
            renderer.animate(&FrameContents { quality: Quality::Low, ..picture }, TICK_SECONDS)
        });
    }
    player.with_picture(|picture| renderer.draw(&FrameContents { quality: Quality::Low, ..picture }, 0.0));
}

//! Renders each scene and screen to a file, and measures it.

use super::scenes::{self, LEAD_IN};
use super::{Take, menus};
use crate::app::solo::Solo;
use crate::commands::survey_map::save_png;
use crate::view::Framing;
use crate::view::Renderer;
use crate::view::hud::HudInfo;
use crate::view::palette::TimeOfDay;
use crate::view::ui::Rect;
use anyhow::{Result, ensure};
use glam::Vec2;
use powderline_sim::{Look, LookPart, Seed};
use std::ops::RangeInclusive;
use std::path::Path;

/// The most that high quality may draw: calls, and triangles.
const BUDGET: (u32, u32) = (100, 500_000);

/// By day, the mean L* of the foreground snow, and the least that it may vary.
const DAYTIME_SNOW: (RangeInclusive<f32>, f32) = (70.0..=88.0, 6.0);

/// Fails if any text is clipped or overlaps, any frame is over budget, or the snow in a still from a daytime
/// race is too dark, too bright or too flat.
pub async fn render(painter: &mut Renderer, folder: &Path, only: Option<&str>) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    let wanted =
        |name: &str| only.map_or(!name.starts_with("film"), |part| part.split(',').any(|part| name.contains(part)));
    let mut faults = Vec::new();
    println!(
        "{:<28} {:>5} {:>6} {:>9} {:>9} {:>12}",
        "shot", "draws", "chunks", "instances", "triangles", "snow L* ± sd"
    );
    for scene in scenes::all().iter().filter(|scene| wanted(&scene.name)) {
        let mut take = scene.find();
        take.hud = take
            .hud
            .filter(|_| take.framing == Framing::Chase)
            .map(|hud| HudInfo { touch: Renderer::viewport([0.0; 4]).size.x < 500.0, ..hud });
        take.roll(painter, LEAD_IN);
        let (frames, stride, _) = scene.film.unwrap_or((1, 0, 0));
        let daytime_still = scene.film.is_none() && take.solo.stage(1.0).time_of_day() != TimeOfDay::Dusk;
        for frame in 0..frames {
            if take.framing == Framing::Wardrobe && frames > 1 {
                let patterned = |look: Look, part| look.with(part, frame as u8);
                take.solo.dress(
                    [LookPart::Pattern, LookPart::Graphic, LookPart::Crest].into_iter().fold(Look::HOUSE[1], patterned),
                );
            }
            take.draw(painter, None, None);
            let name = if frames > 1 { format!("{}-{frame:03}", scene.name) } else { scene.name.clone() };
            faults.extend(develop(painter, folder, &name, daytime_still).await?);
            take.roll(painter, stride);
        }
    }

    let seed = Seed(7);
    let mut take = Take { framing: Framing::Poster, ..Take::new(Solo::attract(seed, Default::default())) };
    take.roll(painter, LEAD_IN);
    for (name, menu) in menus::all(seed)
        .into_iter()
        .map(|(name, menu)| (format!("screen-{name}"), menu))
        .filter(|(name, _)| wanted(name))
    {
        let framing = if name.contains("locker") { Framing::Wardrobe } else { Framing::Poster };
        if std::mem::replace(&mut take.framing, framing) != framing {
            take.roll(painter, LEAD_IN);
        }
        take.draw(painter, Some(menu), (name == "screen-lobby").then_some("The link is copied. Send it to a friend."));
        faults.extend(develop(painter, folder, &name, false).await?);
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

/// Saves and measures the frame that has just been drawn, and returns its faults.
async fn develop(painter: &mut Renderer, folder: &Path, name: &str, daytime_still: bool) -> Result<Vec<String>> {
    let (screen, tally) = (Renderer::viewport([0.0; 4]).size, painter.stats());
    let pixels = painter.read_pixels();
    save_png(&folder.join(format!("{name}.png")), screen.x as u32, &pixels)?;
    let (mean, deviation) = foreground_lightness(&pixels, screen.x as usize);
    println!(
        "{name:<28} {:>5} {:>6} {:>9} {:>9} {mean:>6.1} ± {deviation:.1}",
        tally.draws, tally.chunks, tally.instances, tally.triangles
    );

    let whole = Rect { min: Vec2::ZERO, max: screen };
    let lines: Vec<_> = painter.text_drawn().iter().filter(|(text, _)| !text.is_empty()).collect();
    let mut faults = Vec::new();
    for (index, (text, rect)) in lines.iter().enumerate() {
        faults.extend(
            (!whole.contains(rect.min) || !whole.contains(rect.max)).then(|| format!("{name}: {text:?} is clipped")),
        );
        faults.extend(
            lines[..index]
                .iter()
                .filter(|(_, other)| other.overlaps(*rect))
                .map(|(other, _)| format!("{name}: {text:?} overlaps {other:?}")),
        );
    }
    faults.extend(
        (tally.draws > BUDGET.0 || tally.triangles > BUDGET.1).then(|| format!("{name}: over budget, with {tally:?}")),
    );
    let well_lit = DAYTIME_SNOW.0.contains(&mean) && deviation >= DAYTIME_SNOW.1;
    faults.extend((daytime_still && !well_lit).then(|| {
        format!(
            "{name}: its snow has L* {mean:.1} ± {deviation:.1}, where {:?} ± {} or more is wanted",
            DAYTIME_SNOW.0, DAYTIME_SNOW.1
        )
    }));
    macroquad::window::next_frame().await;
    Ok(faults)
}

/// The mean and deviation of CIE L* between 60% and 85% of the way down the picture, to either side of
/// the rider. Pixels darker than any snow (trees, rocks, riders) are left out.
fn foreground_lightness(rgb: &[u8], width: usize) -> (f32, f32) {
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        value @ ..0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    let lightness = |pixel: &[u8]| {
        116.0 * (0.2126 * linear(pixel[0]) + 0.7152 * linear(pixel[1]) + 0.0722 * linear(pixel[2])).cbrt() - 16.0
    };
    let rows: Vec<&[u8]> = rgb.chunks(width * 3).collect();
    let beside = |(column, _): &(usize, _)| {
        (10..40).contains(&(column * 100 / width)) || (60..90).contains(&(column * 100 / width))
    };
    let pixels = rows[rows.len() * 60 / 100..rows.len() * 85 / 100]
        .iter()
        .flat_map(|row| row.chunks(3).enumerate().filter(beside));
    let snow: Vec<f32> = pixels.map(|(_, pixel)| lightness(pixel)).filter(|&value| value > 42.0).collect();
    let mean = snow.iter().sum::<f32>() / snow.len() as f32;
    (mean, (snow.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / snow.len() as f32).sqrt())
}

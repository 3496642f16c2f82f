//! Saves the frame that has just been drawn, and finds its faults.

use anyhow::Result;
use glam::Vec2;
use powderline_view::Renderer;
use powderline_view::ui::Rect;
use std::ops::RangeInclusive;
use std::path::Path;

/// The most that high quality may draw.
const MAX_DRAWS: u32 = 100;
const MAX_TRIANGLES: u32 = 500_000;
/// By day, the mean L* of the foreground snow, and the least that it may vary.
const DAYTIME_LIGHTNESS: RangeInclusive<f32> = 70.0..=88.0;
const LEAST_DEVIATION: f32 = 6.0;

pub fn print_headings() {
    println!(
        "{:<28} {:>5} {:>6} {:>9} {:>9} {:>12}",
        "shot", "draws", "chunks", "instances", "triangles", "snow L* ± sd"
    );
}

/// Saves the frame and prints its figures. Gives its faults: text that is clipped or overlaps, a frame that is over
/// budget and, in a `daytime_still`, snow that is too dark, too bright or too flat.
pub async fn take(renderer: &mut Renderer, folder: &Path, name: &str, daytime_still: bool) -> Result<Vec<String>> {
    let size = Renderer::viewport([0.0; 4]).size;
    let stats = renderer.stats();
    let pixels = renderer.read_pixels();
    let mut png =
        png::Encoder::new(std::fs::File::create(folder.join(format!("{name}.png")))?, size.x as u32, size.y as u32);
    png.set_color(png::ColorType::Rgb);
    png.write_header()?.write_image_data(&pixels)?;
    let (mean, deviation) = foreground_lightness(&pixels, size.x as usize);
    println!(
        "{name:<28} {:>5} {:>6} {:>9} {:>9} {mean:>6.1} ± {deviation:.1}",
        stats.draws, stats.chunks, stats.instances, stats.triangles
    );

    let mut faults = text_faults(renderer.text_drawn(), Rect { min: Vec2::ZERO, max: size });
    if stats.draws > MAX_DRAWS || stats.triangles > MAX_TRIANGLES {
        faults.push(format!("over budget, with {stats:?}"));
    }
    if daytime_still && !(DAYTIME_LIGHTNESS.contains(&mean) && deviation >= LEAST_DEVIATION) {
        let wanted = format!("{DAYTIME_LIGHTNESS:?} ± {LEAST_DEVIATION} or more");
        faults.push(format!("its snow has L* {mean:.1} ± {deviation:.1}, where {wanted} is wanted"));
    }
    macroquad::window::next_frame().await;
    Ok(faults.into_iter().map(|fault| format!("{name}: {fault}")).collect())
}

fn text_faults(lines: &[(String, Rect)], screen: Rect) -> Vec<String> {
    let lines: Vec<_> = lines.iter().filter(|(text, _)| !text.is_empty()).collect();
    let mut faults = Vec::new();
    for (index, (text, rect)) in lines.iter().enumerate() {
        if !screen.contains(rect.min) || !screen.contains(rect.max) {
            faults.push(format!("{text:?} is clipped"));
        }
        for (other, _) in lines[..index].iter().filter(|(_, other)| other.overlaps(*rect)) {
            faults.push(format!("{text:?} overlaps {other:?}"));
        }
    }
    faults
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

//! Saves the frame that has just been drawn, and finds its faults.

use anyhow::Result;
use glam::Vec2;
use powderline_view::Renderer;
use powderline_view::ui::Rect;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

/// The most that high quality may draw.
const MAX_DRAWS: u32 = 100;
const MAX_TRIANGLES: u32 = 500_000;
/// By day, the mean L* of the foreground snow, and the least that it may vary.
const DAYTIME_LIGHTNESS: RangeInclusive<f32> = 70.0..=88.0;
const LEAST_DEVIATION: f32 = 6.0;
/// The foreground, in hundredths of the picture: these rows, and the columns to either side of the rider.
const FOREGROUND_ROWS: Range<usize> = 60..85;
const FOREGROUND_COLUMNS: [Range<usize>; 2] = [10..40, 60..90];
/// A pixel with no more L* than this is a tree, a rock or a rider.
const DARKEST_SNOW: f32 = 42.0;

/// Of the foreground snow, in CIE L*.
struct Lightness {
    mean: f32,
    deviation: f32,
}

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
    let Lightness { mean, deviation } = foreground_lightness(&pixels, size.x as usize);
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

fn foreground_lightness(rgb: &[u8], width: usize) -> Lightness {
    let rows: Vec<&[u8]> = rgb.chunks(width * 3).collect();
    let mut snow = Vec::new();
    for row in &rows[rows.len() * FOREGROUND_ROWS.start / 100..rows.len() * FOREGROUND_ROWS.end / 100] {
        for (column, pixel) in row.chunks(3).enumerate() {
            if FOREGROUND_COLUMNS.iter().any(|side| side.contains(&(column * 100 / width))) {
                snow.push(cie_lightness(pixel));
            }
        }
    }
    snow.retain(|&lightness| lightness > DARKEST_SNOW);
    let mean = snow.iter().sum::<f32>() / snow.len() as f32;
    let variance = snow.iter().map(|lightness| (lightness - mean).powi(2)).sum::<f32>() / snow.len() as f32;
    Lightness { mean, deviation: variance.sqrt() }
}

/// The L* of an sRGB pixel that is not nearly black. The numbers are those of the two standards.
fn cie_lightness(pixel: &[u8]) -> f32 {
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        value @ ..0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    let luminance = 0.2126 * linear(pixel[0]) + 0.7152 * linear(pixel[1]) + 0.0722 * linear(pixel[2]);
    116.0 * luminance.cbrt() - 16.0
}

//! The map that `powderline survey` draws: one pixel to the metre, with the top of the mountain at the top.

use super::survey::{HALF_WIDTH, lifts, stretch};
use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};
use powderline_sim::mountain::{CORRIDOR, ChunkId, GRADE, Region, kicker};
use powderline_sim::{self as sim, FeatureKind, Fx, Mountain, ObstacleKind, Surface};
use powderline_view::palette::{self, TimeOfDay};
use powderline_view::real;
use std::path::Path;

/// The longest stretch that is mapped, in metres.
const LIMIT: i32 = 30_000;
const WIDTH: i32 = 2 * HALF_WIDTH;

struct Sheet {
    from: i32,
    pixels: Vec<Vec3>,
}

pub fn draw(mountain: &Mountain, from: i32, to: i32, path: &Path) -> Result<()> {
    ensure!(to - from <= LIMIT, "a map covers at most {LIMIT} m, and this one would cover {} m", to - from);
    let mut sheet = Sheet { from, pixels: ground(mountain, from, to) };
    for id in ChunkId::covering(stretch(from, to)) {
        let chunk = mountain.chunk(id);
        for thing in &chunk.obstacles {
            let (colour, least) = match thing.kind {
                ObstacleKind::Pine => (palette::NEEDLES[1], 0.0),
                ObstacleKind::Bush => (palette::BUSH[1], 0.0),
                ObstacleKind::Rock | ObstacleKind::Boulder => (palette::ROCK[0], 1.2),
                ObstacleKind::Stander | ObstacleKind::Hiker => (palette::CLOTHS[3].1, 2.2),
                ObstacleKind::Tower | ObstacleKind::Terminal => (palette::NIGHT, 2.5),
            };
            sheet.stroke(thing.foot.level(), thing.foot.level(), real(thing.radius).max(least), colour);
        }
        for feature in &chunk.features {
            let (radius, colour) = if feature.kind == FeatureKind::Kicker {
                (real(kicker::HALF_WIDTH), palette::DYE)
            } else {
                (1.2, palette::GOLD * 0.9)
            };
            sheet.stroke(feature.start.level(), feature.end.level(), radius, colour);
        }
        chunk
            .hiker
            .iter()
            .for_each(|hiker| sheet.stroke(hiker.line().min, hiker.line().max, 0.7, palette::CLOTHS[3].1));
    }
    for lift in lifts(mountain, from, to) {
        sheet.stroke(sim::Vec2::new(lift.x, lift.from), sim::Vec2::new(lift.x, lift.to), 0.8, palette::NIGHT);
    }
    let bytes: Vec<u8> =
        sheet.pixels.iter().flat_map(|pixel| (*pixel * 255.0).to_array().map(|channel| channel as u8)).collect();
    save_png(path, WIDTH as u32, &bytes)
}

/// Writes rows of RGB.
fn save_png(path: &Path, width: u32, rgb: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let mut encoder = png::Encoder::new(
            std::io::BufWriter::new(std::fs::File::create(path)?),
            width,
            rgb.len() as u32 / 3 / width,
        );
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(rgb)?;
        Ok(writer.finish()?)
    };
    write().with_context(|| format!("could not write {}", path.display()))
}

/// Shaded snow, with the corridor's edges dashed and a line where each region begins.
fn ground(mountain: &Mountain, from: i32, to: i32) -> Vec<Vec3> {
    let (terrain, light) = (mountain.terrain(), TimeOfDay::Morning.daylight());
    let row = |z: i32| (-HALF_WIDTH..HALF_WIDTH).map(move |x| sim::Vec2::new(Fx::int(x), Fx::int(z)));
    let mut above: Vec<Fx> = row(from - 1).map(|at| terrain.height(at)).collect();
    let mut pixels = Vec::new();
    for z in from..to {
        let boundary = z > 0 && Region::at(terrain, Fx::int(z)).from == Fx::int(z);
        for (at, above) in row(z).zip(&mut above) {
            let height = terrain.height(at);
            let relief = real(height - std::mem::replace(above, height) + GRADE);
            let colour = match terrain.cover(at).surface() {
                _ if boundary => palette::NIGHT,
                _ if at.x.abs() == CORRIDOR && z % 10 < 5 => palette::SIGNAL,
                Surface::Snow => light.shade.lerp(Vec3::ONE, 0.8),
                Surface::Powder => light.sunlit,
                Surface::Ice => light.ice.lerp(Vec3::ONE, 0.35),
            };
            pixels.push(colour * (0.98 - relief * 0.45));
        }
    }
    pixels
}

impl Sheet {
    /// A line with round ends.
    fn stroke(&mut self, a: sim::Vec2, b: sim::Vec2, radius: f32, colour: Vec3) {
        let [a, b] = [a, b].map(|at| Vec2::new(real(at.x) + HALF_WIDTH as f32, real(at.z - Fx::int(self.from))));
        let last = Vec2::new(WIDTH as f32, (self.pixels.len() / WIDTH as usize) as f32);
        let [min, max] =
            [a.min(b) - radius - 1.0, a.max(b) + radius + 2.0].map(|corner| corner.clamp(Vec2::ZERO, last).as_uvec2());
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            let point = Vec2::new(x as f32, y as f32);
            let nearest = a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b).max(1e-6)).clamp(0.0, 1.0));
            let pixel = &mut self.pixels[(y * WIDTH as u32 + x) as usize];
            *pixel = pixel.lerp(colour, (radius + 0.5 - point.distance(nearest)).clamp(0.0, 1.0));
        }
    }
}

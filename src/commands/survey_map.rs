//! The map that `powderline survey` draws: one pixel to the metre, with the top of the mountain at the top.

use super::stretch::{Stretch, point};
use anyhow::{Result, ensure};
use glam::{Vec2, Vec3};
use powderline_platform::files;
use powderline_sim::mountain::{CORRIDOR, Chunk, ChunkId, GRADE, Region, kicker};
use powderline_sim::{self as sim, FeatureKind, Fx, Mountain, ObstacleKind, Surface};
use powderline_view::palette::{self, TimeOfDay};
use powderline_view::real;
use std::path::Path;

const LONGEST_METRES: i32 = 30_000;
const WIDTH: usize = 2 * Stretch::HALF_WIDTH as usize;
/// The radii in metres at which small things are drawn, so that they can be seen.
const ROCK_RADIUS: f32 = 1.2;
const PERSON_RADIUS: f32 = 2.2;
const TOWER_RADIUS: f32 = 2.5;
const RAIL_RADIUS: f32 = 1.2;
const WALK_RADIUS: f32 = 0.7;
const CABLE_RADIUS: f32 = 0.8;
/// The length of each dash of the corridor's edges, and of each gap.
const DASH_METRES: i32 = 5;
/// The brightness of snow that falls at the mountain's usual grade, and what it loses for each unit that it rises.
const USUAL_BRIGHTNESS: f32 = 0.98;
const SHADE_PER_RISE: f32 = 0.45;

struct Map {
    stretch: Stretch,
    /// Row by row.
    pixels: Vec<Vec3>,
}

pub fn draw(mountain: &Mountain, stretch: Stretch, path: &Path) -> Result<()> {
    let metres = stretch.metres();
    ensure!(metres <= LONGEST_METRES, "a map covers at most {LONGEST_METRES} m, and this one would cover {metres} m");
    let mut map = Map::of_snow(mountain, stretch);
    for id in ChunkId::covering(stretch.area()) {
        map.draw_chunk(&mountain.chunk(id));
    }
    for lift in stretch.lifts(mountain) {
        map.stroke(sim::Vec2::new(lift.x, lift.from), sim::Vec2::new(lift.x, lift.to), CABLE_RADIUS, palette::NIGHT);
    }
    files::write(path, &map.to_png()?)
}

impl Map {
    /// Shaded snow, with the corridor's edges dashed and a line where each region begins.
    fn of_snow(mountain: &Mountain, stretch: Stretch) -> Self {
        let terrain = mountain.terrain();
        let light = TimeOfDay::Morning.daylight();
        let row = |z| (-Stretch::HALF_WIDTH..Stretch::HALF_WIDTH).map(move |x| point(x, z));
        let mut heights_above: Vec<Fx> = row(stretch.from - 1).map(|at| terrain.height(at)).collect();
        let mut pixels = Vec::new();
        for z in stretch.from..stretch.to {
            let begins_region = z > 0 && Region::at(terrain, Fx::int(z)).from == Fx::int(z);
            let has_dash = z % (2 * DASH_METRES) < DASH_METRES;
            for (at, above) in row(z).zip(&mut heights_above) {
                let height = terrain.height(at);
                let rise = real(height - *above + GRADE);
                *above = height;
                let colour = match terrain.cover(at).surface() {
                    _ if begins_region => palette::NIGHT,
                    _ if has_dash && at.x.abs() == CORRIDOR => palette::SIGNAL,
                    Surface::Snow => light.shade.lerp(Vec3::ONE, 0.8),
                    Surface::Powder => light.sunlit,
                    Surface::Ice => light.ice.lerp(Vec3::ONE, 0.35),
                };
                pixels.push(colour * (USUAL_BRIGHTNESS - rise * SHADE_PER_RISE));
            }
        }
        Self { stretch, pixels }
    }

    fn draw_chunk(&mut self, chunk: &Chunk) {
        let people = palette::CLOTHS[3].1;
        for obstacle in &chunk.obstacles {
            let foot = obstacle.foot.level();
            let mut dot = |least: f32, colour| self.stroke(foot, foot, real(obstacle.radius).max(least), colour);
            match obstacle.kind {
                ObstacleKind::Pine => dot(0.0, palette::NEEDLES[1]),
                ObstacleKind::Bush => dot(0.0, palette::BUSH[1]),
                ObstacleKind::Rock | ObstacleKind::Boulder => dot(ROCK_RADIUS, palette::ROCK[0]),
                ObstacleKind::Stander | ObstacleKind::Hiker => dot(PERSON_RADIUS, people),
                ObstacleKind::Tower | ObstacleKind::Terminal => dot(TOWER_RADIUS, palette::NIGHT),
            }
        }
        for feature in &chunk.features {
            let mut line = |radius, colour| self.stroke(feature.start.level(), feature.end.level(), radius, colour);
            if feature.kind == FeatureKind::Kicker {
                line(real(kicker::HALF_WIDTH), palette::DYE);
            } else {
                line(RAIL_RADIUS, palette::GOLD * 0.9);
            }
        }
        if let Some(hiker) = &chunk.hiker {
            self.stroke(hiker.line().min, hiker.line().max, WALK_RADIUS, people);
        }
    }

    /// A line with round ends and a soft edge.
    fn stroke(&mut self, start: sim::Vec2, end: sim::Vec2, radius: f32, colour: Vec3) {
        let start = self.place(start);
        let end = self.place(end);
        let size = Vec2::new(WIDTH as f32, self.stretch.metres() as f32);
        let min = (start.min(end) - radius - 1.0).clamp(Vec2::ZERO, size).as_uvec2();
        let max = (start.max(end) + radius + 2.0).clamp(Vec2::ZERO, size).as_uvec2();
        let length_squared = start.distance_squared(end).max(f32::EPSILON);
        for y in min.y..max.y {
            for x in min.x..max.x {
                let here = Vec2::new(x as f32, y as f32);
                let along = ((here - start).dot(end - start) / length_squared).clamp(0.0, 1.0);
                let coverage = (radius + 0.5 - here.distance(start.lerp(end, along))).clamp(0.0, 1.0);
                let pixel = &mut self.pixels[y as usize * WIDTH + x as usize];
                *pixel = pixel.lerp(colour, coverage);
            }
        }
    }

    /// Where a point of the mountain is on the map.
    fn place(&self, at: sim::Vec2) -> Vec2 {
        Vec2::new(real(at.x) + Stretch::HALF_WIDTH as f32, real(at.z - Fx::int(self.stretch.from)))
    }

    fn to_png(&self) -> Result<Vec<u8>> {
        let channels = self.pixels.iter().flat_map(Vec3::to_array);
        let rgb: Vec<u8> = channels.map(|channel| (channel * 255.0) as u8).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, self.stretch.metres() as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()?;
        Ok(bytes)
    }
}

//! A picture of the ground from above, at one pixel to the metre, with the top of the mountain at the top.

use anyhow::{Result, ensure};
use glam::{IVec2, Vec2, Vec3};
use powderline_ports::Glyph;
use powderline_sim::{self as sim, Fx};
use powderline_view::palette::{NIGHT, PAPER};
use powderline_view::real;
use powderline_view::ui::Face;

/// A sheet of this many pixels takes about 500 MB to draw.
const MOST_PIXELS: i64 = 32_000_000;
const LABEL_PIXELS_PER_EM: f32 = 17.0;
/// A label's height, where its baseline is in that, and the room at either end, in pixels.
const LABEL_HEIGHT: i32 = 24;
const LABEL_BASELINE: i32 = 18;
const LABEL_PADDING: i32 = 6;

pub struct MapSheet {
    /// The metres across and down of its first pixel.
    corner: IVec2,
    size: IVec2,
    /// Row by row.
    pixels: Vec<Vec3>,
}

impl MapSheet {
    pub fn new(corner: IVec2, size: IVec2, colour: Vec3) -> Result<Self> {
        let count = i64::from(size.x) * i64::from(size.y);
        let IVec2 { x: width, y: height } = size;
        ensure!(count <= MOST_PIXELS, "the map would be {width} by {height} pixels: ask for a shorter stretch");
        Ok(Self { corner, size, pixels: vec![colour; count as usize] })
    }

    /// Gives a colour to the pixel that a point is in, if there is one.
    pub fn dot(&mut self, at: sim::Vec2, colour: Vec3) {
        self.blend(self.place(at).round().as_ivec2(), colour, 1.0);
    }

    /// A line with round ends and a soft edge.
    pub fn stroke(&mut self, start: sim::Vec2, end: sim::Vec2, radius: f32, colour: Vec3) {
        let start = self.place(start);
        let end = self.place(end);
        let min = (start.min(end) - radius - 1.0).as_ivec2().max(IVec2::ZERO);
        let max = (start.max(end) + radius + 2.0).as_ivec2().min(self.size);
        let length_squared = start.distance_squared(end).max(f32::EPSILON);
        for y in min.y..max.y {
            for x in min.x..max.x {
                let here = Vec2::new(x as f32, y as f32);
                let along = ((here - start).dot(end - start) / length_squared).clamp(0.0, 1.0);
                let coverage = (radius + 0.5 - here.distance(start.lerp(end, along))).clamp(0.0, 1.0);
                self.blend(IVec2::new(x, y), colour, coverage);
            }
        }
    }

    /// Light text on a dark plate, whose left edge has its middle at `at`, or as near as keeps it whole.
    pub fn label(&mut self, at: sim::Vec2, text: &str) {
        let glyph = |character| Glyph::of(Face::Plain.font(), character, LABEL_PIXELS_PER_EM);
        let glyphs: Vec<Glyph> = text.chars().map(glyph).collect();
        let text_width: f32 = glyphs.iter().map(|glyph| glyph.advance).sum();
        let plate = IVec2::new(text_width as i32 + 2 * LABEL_PADDING, LABEL_HEIGHT);
        let wanted = self.place(at).as_ivec2() - IVec2::new(0, LABEL_HEIGHT / 2);
        let corner = wanted.min(self.size - plate).max(IVec2::ZERO);
        for y in 0..plate.y {
            for x in 0..plate.x {
                self.blend(corner + IVec2::new(x, y), NIGHT, 1.0);
            }
        }
        let mut pen = (corner + IVec2::new(LABEL_PADDING, LABEL_BASELINE)).as_vec2();
        for glyph in glyphs {
            let glyph_corner = (pen + glyph.offset).round().as_ivec2();
            let width = glyph.size.x as i32;
            for (index, coverage) in (0..).zip(glyph.coverage) {
                self.blend(glyph_corner + IVec2::new(index % width, index / width), PAPER, f32::from(coverage) / 255.0);
            }
            pen.x += glyph.advance;
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let channels = self.pixels.iter().flat_map(Vec3::to_array);
        let rgb: Vec<u8> = channels.map(|channel| (channel * 255.0) as u8).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x as u32, self.size.y as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()?;
        Ok(bytes)
    }

    fn blend(&mut self, pixel: IVec2, colour: Vec3, coverage: f32) {
        if pixel.cmpge(IVec2::ZERO).all() && pixel.cmplt(self.size).all() {
            let below = &mut self.pixels[(pixel.y * self.size.x + pixel.x) as usize];
            *below = below.lerp(colour, coverage);
        }
    }

    /// Where a point of the ground is on the sheet.
    fn place(&self, at: sim::Vec2) -> Vec2 {
        Vec2::new(real(at.x - Fx::int(self.corner.x)), real(at.z - Fx::int(self.corner.y)))
    }
}

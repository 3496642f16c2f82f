//! The flat shapes that a canvas draws.

use super::{Canvas, UNIT_SQUARE, Vertex};
use crate::ui::Rect;
use glam::{Vec2, Vec3, Vec4};
use std::f32::consts::TAU;

/// Panels lean as the bold type does: this far across for each unit up.
const SLANT: f32 = 0.13;
/// A panel taller than this leans no further.
const MAX_SLANTED_HEIGHT: f32 = 60.0;
/// Keeps the smoothed edge from growing a spike at a sharp corner.
const MITRE_FLOOR: f32 = 0.3;
const STROKE_MITRE_FLOOR: f32 = 0.8;
/// A disc has this many sides, and one more for every few pixels of its radius.
const DISC_SIDES: usize = 14;
const DISC_PIXELS_PER_SIDE: f32 = 3.0;
/// How fast the middle of a vignette fills, for each unit of depth past a half.
const VIGNETTE_FILL_RATE: f32 = 7.0;

/// A polygon's corner, half a pixel to either side of its edge.
struct SoftCorner {
    inner: Vertex,
    outer: Vertex,
}

impl Canvas {
    /// A rectangle on whole pixels.
    pub fn fill(&mut self, rect: Rect, colour: Vec4) {
        let pixels = self.space.to_pixels(rect);
        let snapped = Rect { min: pixels.min.round(), max: pixels.max.round() };
        self.quads.push(UNIT_SQUARE.map(|corner| Vertex::solid(snapped.at(corner.x, corner.y), colour)));
    }

    /// A leaning rectangle.
    pub fn panel(&mut self, rect: Rect, colour: Vec4) {
        let lean = lean(rect) * self.space.scale;
        let pixels = self.space.to_pixels(rect);
        // The top and the bottom lie on whole pixels, so only the two sides need smoothing.
        let side = |x: f32, colour: Vec4| {
            let top = Vertex::solid(Vec2::new(x + lean, pixels.min.y.round()), colour);
            let bottom = Vertex::solid(Vec2::new(x - lean, pixels.max.y.round()), colour);
            [top, bottom]
        };
        let clear = colour.truncate().extend(0.0);
        let left = pixels.min.x;
        let right = pixels.max.x;
        let sides =
            [side(left - 0.5, clear), side(left + 0.5, colour), side(right - 0.5, colour), side(right + 0.5, clear)];
        for pair in sides.windows(2) {
            self.quads.push([pair[0][0], pair[1][0], pair[1][1], pair[0][1]]);
        }
    }

    /// A leaning frame, `thickness` wide, just inside `rect`.
    pub fn panel_outline(&mut self, rect: Rect, thickness: f32, colour: Vec4) {
        let lean = Vec2::X * lean(rect);
        let top = Rect::new(rect.min.x, rect.min.y, rect.width(), thickness);
        let bottom = Rect::new(rect.min.x, rect.max.y - thickness, rect.width(), thickness);
        self.fill(top.translated(lean), colour);
        self.fill(bottom.translated(-lean), colour);
        for x in [rect.min.x, rect.max.x - thickness] {
            self.panel(Rect::new(x, rect.min.y, thickness, rect.height()), colour);
        }
    }

    /// A convex shape with smooth edges. Its corners run clockwise.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Vec4) {
        let clear = colour.truncate().extend(0.0);
        let corner = |index: usize| corners[index % corners.len()] * self.space.scale;
        let outward = |side: usize| -(corner(side + 1) - corner(side)).normalize_or_zero().perp();
        let soften = |index: usize| {
            let before = outward(index - 1);
            let after = outward(index);
            let half_pixel = (before + after) * 0.5 / (1.0 + before.dot(after)).max(MITRE_FLOOR);
            SoftCorner {
                inner: Vertex::solid(corner(index) - half_pixel, colour),
                outer: Vertex::solid(corner(index) + half_pixel, clear),
            }
        };
        let rim: Vec<SoftCorner> = (1..=corners.len()).map(soften).collect();
        for (from, to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            self.quads.push([from.inner, from.outer, to.outer, to.inner]);
        }
        let last = rim.len() - 1;
        for index in (1..last).step_by(2) {
            self.quads.push([0, index, index + 1, last.min(index + 2)].map(|corner| rim[corner].inner));
        }
    }

    /// A line through `points`, with smooth sides and square ends.
    pub fn stroke(&mut self, points: &[Vec2], width: f32, colour: Vec4) {
        let scale = self.space.scale;
        let half_width = (width * scale / 2.0).max(0.5);
        let clear = colour.truncate().extend(0.0);
        let across = [
            (-half_width - 0.5, clear),
            (-half_width + 0.5, colour),
            (half_width - 0.5, colour),
            (half_width + 0.5, clear),
        ];
        let joint = |index: usize| {
            let before = (points[index] - points[index.saturating_sub(1)]).normalize_or_zero();
            let after = (points[(index + 1).min(points.len() - 1)] - points[index]).normalize_or_zero();
            let mitre = (before + after).perp() / (1.0 + before.dot(after)).max(STROKE_MITRE_FLOOR);
            across.map(|(distance, colour)| Vertex::solid(points[index] * scale + mitre * distance, colour))
        };
        let joints: Vec<[Vertex; 4]> = (0..points.len()).map(joint).collect();
        for pair in joints.windows(2) {
            for strip in 0..3 {
                self.quads.push([pair[0][strip], pair[1][strip], pair[1][strip + 1], pair[0][strip + 1]]);
            }
        }
    }

    /// The shape between an upper and a lower edge, each from left to right, shaded from one colour to the other.
    /// Its edges are not smoothed, so that two of them meet without a seam.
    pub fn gradient(&mut self, top: [Vec2; 2], bottom: [Vec2; 2], [top_colour, bottom_colour]: [Vec3; 2]) {
        let corners =
            [(top[0], top_colour), (top[1], top_colour), (bottom[1], bottom_colour), (bottom[0], bottom_colour)];
        self.quads.push(corners.map(|(corner, colour)| Vertex::solid(corner * self.space.scale, colour.extend(1.0))));
    }

    /// A regular polygon, whose first corner is at `centre + tip`.
    pub fn regular_polygon(&mut self, centre: Vec2, tip: Vec2, sides: usize, colour: Vec4) {
        let corner = |side: usize| centre + Vec2::from_angle(side as f32 / sides as f32 * TAU).rotate(tip);
        let corners: Vec<Vec2> = (0..sides).map(corner).collect();
        self.polygon(&corners, colour);
    }

    /// A triangle that points along `tip`.
    pub fn arrowhead(&mut self, centre: Vec2, tip: Vec2, colour: Vec4) {
        self.regular_polygon(centre, tip, 3, colour);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Vec4) {
        let sides = DISC_SIDES + (radius * self.space.scale / DISC_PIXELS_PER_SIDE) as usize;
        self.regular_polygon(centre, Vec2::X * radius, sides, colour);
    }

    /// A colour at the screen's edges, which fades out over the share `depth` of the way across. Past a half, the
    /// middle fills too.
    pub fn vignette(&mut self, depth: f32, colour: Vec4) {
        let size = self.space.to_pixels(self.space.screen).size();
        let middle_opacity = ((depth - 0.5) * VIGNETTE_FILL_RATE).clamp(0.0, 1.0);
        let middle_colour = colour.truncate().extend(colour.w * middle_opacity);
        let inward = |corner: Vec2| corner.lerp(Vec2::splat(0.5), (depth * 2.0).min(1.0));
        let outer = UNIT_SQUARE.map(|corner| Vertex::solid(corner * size, colour));
        let inner = UNIT_SQUARE.map(|corner| Vertex::solid(inward(corner) * size, middle_colour));
        for from in 0..4 {
            let to = (from + 1) % 4;
            self.quads.push([outer[from], outer[to], inner[to], inner[from]]);
        }
    }
}

/// How far the top of a panel stands to the right of its middle.
fn lean(panel: Rect) -> f32 {
    panel.height().min(MAX_SLANTED_HEIGHT) * SLANT / 2.0
}

//! Paints small flat pictures of mountains and riders, for trail maps and cards.
//!
//! A point is given in shares of the picture's width and height. A size is given in shares of its height.

use super::{Canvas, Rect};
use crate::conditions::Daylight;
use crate::math::CosmeticRng;
use crate::palette::{NIGHT, PAPER};
use glam::{Vec2, Vec3};

/// A ridge's edge is smoothed by a line of this width, in layout units.
const RIDGE_LINE_WIDTH: f32 = 1.0;

pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub frame: Rect,
    pub rng: CosmeticRng,
}

/// The colours of a mountainside.
#[derive(Clone, Copy)]
pub struct Slopes {
    /// Along the ridge, and at the bottom of the picture.
    pub top: Vec3,
    pub bottom: Vec3,
    /// The faces that are turned from the sun.
    pub shade: Vec3,
}

/// A snowboarder, seen from the side and riding to the right.
#[derive(Clone, Copy)]
pub struct Pictogram {
    /// The middle of the board.
    pub at: Vec2,
    pub height: f32,
    /// Clockwise, in radians.
    pub tilt: f32,
    pub jacket: Vec3,
    pub trousers: Vec3,
}

impl Painter<'_> {
    /// In layout units.
    pub fn point(&self, at: Vec2) -> Vec2 {
        self.frame.at(at.x, at.y)
    }

    /// The sky, which has the horizon's colour from `horizon` down.
    pub fn sky(&mut self, light: &Daylight, horizon: f32) {
        let across = |y: f32| [Vec2::new(0.0, y), Vec2::new(1.0, y)];
        self.band(across(0.0), across(horizon), [light.zenith, light.horizon]);
        self.band(across(horizon), across(1.0), [light.horizon; 2]);
        let stars = if light.darkness > 0.5 { 14 } else { 0 };
        for _ in 0..stars {
            let at = Vec2::new(self.rng.within(0.03..0.97), self.rng.within(0.03..horizon * 0.7));
            self.canvas.fill(Rect::from_centre(self.point(at), Vec2::ONE), PAPER.extend(self.rng.within(0.4..1.0)));
        }
    }

    /// A ridge across the picture, whose peaks and notches by turns stand up to `roughness` from `outline`.
    pub fn ridge(&mut self, peaks: usize, roughness: f32, outline: impl Fn(f32) -> f32) -> Vec<Vec2> {
        let last = 2 * peaks;
        let corner = |index: usize| {
            let shift = if index == 0 || index == last { 0.0 } else { self.rng.jitter(0.3) };
            let x = (index as f32 + shift) / last as f32;
            let rise = if index % 2 == 1 { self.rng.within(0.35..1.0) } else { self.rng.within(-0.2..0.1) };
            Vec2::new(x, (outline(x) - rise * roughness).max(0.02))
        };
        (0..=last).map(corner).collect()
    }

    /// All that lies under `ridge`. The sun is at the left, so each face that falls to the right is in shade, down
    /// to `shade_depth` beneath its foot.
    pub fn mountainside(&mut self, ridge: &[Vec2], slopes: Slopes, shade_depth: f32) {
        for pair in ridge.windows(2) {
            let top = [pair[0], pair[1]];
            self.band(top, top.map(|corner| corner.with_y(1.0)), [slopes.top, slopes.bottom]);
        }
        let edge: Vec<Vec2> = ridge.iter().map(|&corner| self.point(corner)).collect();
        self.canvas.stroke(&edge, RIDGE_LINE_WIDTH, slopes.top.extend(1.0));
        for pair in ridge.windows(2).filter(|pair| pair[1].y > pair[0].y && shade_depth > 0.0) {
            let [peak, foot] = [pair[0], pair[1]];
            let spur_x = peak.x + (foot.x - peak.x) * self.rng.within(0.1..0.6);
            let spur = Vec2::new(spur_x, foot.y + shade_depth * self.rng.within(0.5..1.0));
            self.shape([peak, foot, spur], slopes.shade, 1.0);
        }
    }

    /// A pine whose foot is at `at`, dark on its right.
    pub fn pine(&mut self, at: Vec2, height: f32, needles: Vec3) {
        const HALF_WIDTH: f32 = 0.3;
        const SHADE: f32 = 0.3;
        let foot = self.point(at);
        let height = height * self.frame.height();
        let tip = foot - Vec2::Y * height;
        let side = Vec2::X * height * HALF_WIDTH;
        self.canvas.polygon(&[tip, foot + side, foot - side], needles.extend(1.0));
        self.canvas.polygon(&[tip, foot + side, foot], needles.lerp(NIGHT, SHADE).extend(1.0));
    }

    pub fn rider(&mut self, rider: Pictogram) {
        // In the rider's heights from the middle of the board, with `y` up.
        const BOARD: [[f32; 2]; 4] = [[-0.55, 0.05], [-0.42, 0.0], [0.42, 0.0], [0.58, 0.07]];
        const LEGS: [[f32; 2]; 5] = [[-0.24, 0.04], [-0.08, 0.25], [-0.1, 0.44], [0.2, 0.3], [0.22, 0.04]];
        const BODY: [[f32; 2]; 2] = [[-0.1, 0.42], [0.1, 0.76]];
        const ARMS: [[f32; 2]; 5] = [[-0.42, 0.76], [-0.2, 0.7], [0.07, 0.72], [0.3, 0.6], [0.5, 0.62]];
        const HEAD: [f32; 2] = [0.19, 0.9];
        let height = rider.height * self.frame.height();
        let origin = self.point(rider.at);
        let place = |[x, y]: [f32; 2]| origin + Vec2::from_angle(rider.tilt).rotate(Vec2::new(x, -y)) * height;
        self.canvas.stroke(&BOARD.map(place), 0.08 * height, rider.jacket.extend(1.0));
        self.canvas.stroke(&LEGS.map(place), 0.15 * height, rider.trousers.extend(1.0));
        self.canvas.stroke(&ARMS.map(place), 0.11 * height, rider.jacket.extend(1.0));
        self.canvas.stroke(&BODY.map(place), 0.27 * height, rider.jacket.extend(1.0));
        self.canvas.disc(place(HEAD), 0.125 * height, rider.trousers.extend(1.0));
    }

    /// A convex shape, whose corners run clockwise.
    pub fn shape<const CORNERS: usize>(&mut self, corners: [Vec2; CORNERS], colour: Vec3, opacity: f32) {
        self.canvas.polygon(&corners.map(|corner| self.point(corner)), colour.extend(opacity));
    }

    pub fn disc(&mut self, at: Vec2, radius: f32, colour: Vec3) {
        self.canvas.disc(self.point(at), radius * self.frame.height(), colour.extend(1.0));
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, colour: Vec3) {
        let points: Vec<Vec2> = points.iter().map(|&at| self.point(at)).collect();
        self.canvas.stroke(&points, width * self.frame.height(), colour.extend(1.0));
    }

    fn band(&mut self, top: [Vec2; 2], bottom: [Vec2; 2], colours: [Vec3; 2]) {
        self.canvas.gradient(top.map(|at| self.point(at)), bottom.map(|at| self.point(at)), colours);
    }
}

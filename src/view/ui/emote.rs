//! The few things that riders can say to each other, and the picture of each.

use super::Canvas;
use crate::palette::{DYE, GOLD, NIGHT, PAPER, SIGNAL};
use glam::{Vec2, Vec3};
use std::f32::consts::PI;

/// Something said with one press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emote {
    Horn,
    Cheer,
    Laugh,
    Gasp,
}

/// Draws in a circle of radius 1, with `y` running down.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    centre: Vec2,
    radius: f32,
}

impl Emote {
    /// In the order of their buttons and their keys.
    pub const ALL: [Self; 4] = [Self::Horn, Self::Cheer, Self::Laugh, Self::Gasp];

    /// What it says.
    pub fn word(self) -> &'static str {
        match self {
            Self::Horn => "Honk!",
            Self::Cheer => "Nice!",
            Self::Laugh => "Ha ha!",
            Self::Gasp => "Oh no!",
        }
    }

    pub(crate) fn draw(self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        let mut pen = Pen { canvas, centre, radius };
        match self {
            Self::Horn => pen.horn(),
            Self::Cheer => pen.thumb(),
            Self::Laugh => pen.laughing_face(),
            Self::Gasp => pen.gasping_face(),
        }
    }
}

impl Pen<'_> {
    fn horn(&mut self) {
        self.disc(0.0, 0.0, 1.0, SIGNAL);
        self.disc(-0.5, 0.0, 0.24, PAPER);
        self.shape([[-0.4, -0.08], [0.05, -0.14], [0.05, 0.14], [-0.4, 0.08]], PAPER);
        self.shape([[0.0, -0.13], [0.58, -0.5], [0.58, 0.5], [0.0, 0.13]], PAPER);
    }

    fn thumb(&mut self) {
        self.disc(0.0, 0.0, 1.0, DYE);
        self.shape([[-0.6, -0.1], [-0.36, -0.1], [-0.36, 0.52], [-0.6, 0.52]], PAPER);
        self.shape([[-0.27, -0.14], [0.6, -0.14], [0.42, 0.52], [-0.27, 0.52]], PAPER);
        self.shape([[-0.27, -0.1], [-0.02, -0.68], [0.2, -0.6], [0.12, -0.05]], PAPER);
    }

    fn laughing_face(&mut self) {
        const MOUTH_CORNERS: usize = 7;
        self.disc(0.0, 0.0, 1.0, GOLD);
        for x in [-0.36, 0.36] {
            self.shape([[x, -0.5], [x + 0.22, -0.2], [x - 0.22, -0.2]], NIGHT);
        }
        let mouth: [[f32; 2]; MOUTH_CORNERS] = std::array::from_fn(|corner| {
            let round = Vec2::from_angle(PI * corner as f32 / (MOUTH_CORNERS - 1) as f32);
            (round * 0.6 + Vec2::Y * 0.08).into()
        });
        self.shape(mouth, NIGHT);
    }

    fn gasping_face(&mut self) {
        self.disc(0.0, 0.0, 1.0, PAPER);
        for x in [-0.36, 0.36] {
            self.disc(x, -0.3, 0.16, NIGHT);
        }
        self.disc(0.0, 0.38, 0.3, NIGHT);
    }

    fn disc(&mut self, x: f32, y: f32, radius: f32, colour: Vec3) {
        let centre = self.centre + Vec2::new(x, y) * self.radius;
        self.canvas.disc(centre, radius * self.radius, colour.extend(1.0));
    }

    fn shape<const CORNERS: usize>(&mut self, corners: [[f32; 2]; CORNERS], colour: Vec3) {
        let corners = corners.map(|corner| self.centre + Vec2::from(corner) * self.radius);
        self.canvas.polygon(&corners, colour.extend(1.0));
    }
}

//! A small picture of each way to ride. Its numbers are where things stand in it: see [`Painter`].

use super::painter::{Painter, Pictogram, Slopes};
use super::{Canvas, Rect};
use crate::conditions::{Conditions, Daylight, TimeOfDay, Weather};
use crate::math::CosmeticRng;
use crate::palette::{BYSTANDERS, CLOTHS, COIN, DYE, FLAME, GOLD, NEEDLES, NIGHT, PAPER, SIGNAL, SPECTRE};
use glam::{Vec2, Vec3, vec2};
use powderline_sim::Seed;
use std::f32::consts::PI;

/// The slope that is ridden falls from the first of these heights at the left to the second at the right.
const SLOPE: [f32; 2] = [0.62, 0.92];
const RIDER_HEIGHT: f32 = 0.42;
const JACKETS: [Vec3; 4] = [CLOTHS[0].1, CLOTHS[1].1, CLOTHS[2].1, CLOTHS[3].1];

/// What a card shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    /// Three riders making for the line.
    Race,
    /// A rider, their ghost and a stopwatch.
    Stopwatch,
    Sunrise,
    /// A rider ahead of an avalanche.
    Avalanche,
    /// A long track through the pines.
    Woods,
    /// A jump through an arc of coins.
    Coins,
    /// A rocket passing the crowd.
    Crowd,
    /// An avalanche taking the last of three.
    Knockout,
    /// A flip off a kicker.
    Kicker,
}

struct Picture<'a> {
    painter: Painter<'a>,
    light: Daylight,
}

impl Motif {
    pub(crate) fn paint(self, canvas: &mut Canvas, frame: Rect) {
        let time = match self {
            Self::Race | Self::Woods => TimeOfDay::Morning,
            Self::Coins | Self::Avalanche => TimeOfDay::Noon,
            Self::Sunrise | Self::Crowd => TimeOfDay::GoldenHour,
            Self::Stopwatch | Self::Knockout => TimeOfDay::Dusk,
            Self::Kicker => TimeOfDay::Night,
        };
        let light = Conditions::of(Seed(0)).with(Some(time), Some(Weather::Clear)).prevailing_light();
        let mut picture = Picture { painter: Painter { canvas, frame, rng: CosmeticRng::new(self as u64) }, light };
        picture.painter.sky(&light, 0.6);
        if self == Self::Sunrise {
            picture.sun();
        }
        picture.mountains();
        match self {
            Self::Race => picture.race(),
            Self::Stopwatch => picture.time_trial(),
            Self::Sunrise => picture.rider(0.27, JACKETS[0]),
            Self::Avalanche => {
                picture.avalanche();
                picture.rider(0.7, JACKETS[0]);
            }
            Self::Woods => picture.woods(),
            Self::Coins => picture.stage(),
            Self::Crowd => picture.derby(),
            Self::Knockout => picture.knockout(),
            Self::Kicker => picture.big_air(),
        }
    }
}

impl Picture<'_> {
    fn mountains(&mut self) {
        let light = self.light;
        let range = self.painter.ridge(4, 0.3, |_| 0.62);
        let far =
            Slopes { top: light.sunlit_ranges.lerp(light.valley, 0.45), bottom: light.valley, shade: light.shade };
        self.painter.mountainside(&range, far, 0.2);
        let snow = light.sunlit.lerp(PAPER, 0.5);
        let near = Slopes { top: snow, bottom: snow.lerp(light.shade, 0.35), shade: light.shade };
        self.painter.mountainside(&[on_slope(0.0), on_slope(1.0)], near, 0.0);
    }

    fn sun(&mut self) {
        for (radius, share) in [(0.4, 0.3), (0.32, 0.6), (0.24, 1.0)] {
            self.painter.disc(vec2(0.68, 0.42), radius, self.light.horizon.lerp(GOLD, share));
        }
    }

    fn race(&mut self) {
        let foot = on_slope(0.8);
        self.painter.line(&[foot, foot.with_y(0.14)], 0.035, NIGHT);
        let square = self.square(0.09);
        for cell in 0..9 {
            let corner = foot.with_y(0.14) + vec2((cell % 3) as f32, (cell / 3) as f32) * square;
            let rect = Rect { min: self.painter.point(corner), max: self.painter.point(corner + square) };
            self.painter.canvas.fill(rect, if cell % 2 == 0 { NIGHT } else { PAPER }.extend(1.0));
        }
        for (x, jacket) in [(0.15, JACKETS[2]), (0.37, JACKETS[1]), (0.61, JACKETS[0])] {
            self.rider(x, jacket);
        }
    }

    fn time_trial(&mut self) {
        let dial = vec2(0.79, 0.38);
        self.painter.line(&[dial, dial - Vec2::Y * 0.32], 0.11, PAPER);
        self.painter.disc(dial, 0.25, PAPER);
        self.painter.disc(dial, 0.2, NIGHT);
        self.painter.line(&[dial, dial + self.square(0.11) * vec2(1.0, -1.2)], 0.04, GOLD);
        self.painter.rider(Pictogram { trousers: SPECTRE, ..self.riding(0.18, SPECTRE) });
        self.rider(0.45, JACKETS[0]);
    }

    fn avalanche(&mut self) {
        let puffs = [(0.0, 0.3, 0.27), (0.3, 0.38, 0.2), (0.0, 0.58, 0.24), (0.3, 0.6, 0.2), (0.56, 0.62, 0.13)];
        for (shrink, colour) in [(1.0, self.light.shade.lerp(PAPER, 0.45)), (0.82, PAPER)] {
            for (along, y, radius) in puffs {
                let centre = vec2(self.square(0.28 + along).x, y - radius * (1.0 - shrink));
                self.painter.disc(centre, radius * shrink, colour);
            }
        }
    }

    fn woods(&mut self) {
        for (x, height) in [(0.09, 0.5), (0.2, 0.38), (0.68, 0.42), (0.79, 0.68), (0.9, 0.52)] {
            self.painter.pine(on_slope(x) + Vec2::Y * 0.04, height, NEEDLES[2]);
        }
        self.rider(0.45, JACKETS[3]);
    }

    fn stage(&mut self) {
        let rail = [0.0, 1.0].map(|x| on_slope(x) - Vec2::Y * 0.07);
        self.painter.line(&rail, 0.05, DYE);
        for (x, y) in [(0.55, 0.22), (0.71, 0.28), (0.86, 0.44)] {
            self.painter.disc(vec2(x, y), 0.105, COIN[0]);
            self.painter.disc(vec2(x, y), 0.08, GOLD);
        }
        self.painter.rider(Pictogram { at: vec2(0.27, 0.52), tilt: -0.2, ..self.riding(0.0, JACKETS[0]) });
    }

    fn derby(&mut self) {
        for index in 0..9 {
            let x = 0.08 + index as f32 * 0.105;
            let foot = on_slope(x);
            let jacket = BYSTANDERS[index % BYSTANDERS.len()].jacket;
            self.painter.line(&[foot, foot - Vec2::Y * 0.13], 0.1, jacket);
            self.painter.disc(foot - Vec2::Y * 0.18, 0.045, NIGHT);
            let string = vec2(x, 0.02 + 0.1 * (x * PI).sin());
            let pennant = [string - Vec2::X * 0.05, string + Vec2::X * 0.05, string + Vec2::Y * 0.15];
            self.painter.shape(pennant, [SIGNAL, GOLD, DYE][index % 3], 1.0);
        }
        let rider = Pictogram { at: on_slope(0.62) + Vec2::Y * 0.06, height: 0.52, ..self.riding(0.0, JACKETS[1]) };
        let nozzle = rider.at + self.square(1.0) * vec2(-0.02, -0.31);
        for (size, colour) in [(1.0, FLAME[0]), (0.55, FLAME[1])] {
            let flame = [vec2(0.0, -0.1), vec2(0.0, 0.1), vec2(-0.75, -0.12)];
            self.painter.shape(flame.map(|corner| nozzle + corner * self.square(size)), colour, 1.0);
        }
        self.painter.rider(rider);
    }

    fn knockout(&mut self) {
        self.avalanche();
        self.painter.rider(Pictogram { at: vec2(0.2, 0.3), tilt: 2.2, ..self.riding(0.0, JACKETS[3]) });
        self.rider(0.6, JACKETS[1]);
        self.rider(0.83, JACKETS[0]);
    }

    fn big_air(&mut self) {
        let lip = vec2(0.3, 0.5);
        self.painter.shape([on_slope(0.03), lip, on_slope(0.34)], PAPER, 1.0);
        self.painter.line(&[on_slope(0.03), lip], 0.035, DYE);
        self.painter.line(&[vec2(0.34, 0.44), vec2(0.41, 0.32), vec2(0.49, 0.25)], 0.025, GOLD);
        self.painter.rider(Pictogram {
            at: vec2(0.68, 0.17),
            tilt: -2.7,
            height: 0.48,
            jacket: JACKETS[2],
            trousers: PAPER,
        });
    }

    fn rider(&mut self, x: f32, jacket: Vec3) {
        self.painter.rider(self.riding(x, jacket));
    }

    fn riding(&self, x: f32, jacket: Vec3) -> Pictogram {
        let fall = self.painter.point(on_slope(1.0)) - self.painter.point(on_slope(0.0));
        Pictogram { at: on_slope(x), height: RIDER_HEIGHT, tilt: fall.to_angle(), jacket, trousers: NIGHT }
    }

    /// The shares of the width and the height that make a square, `side` of the height across.
    fn square(&self, side: f32) -> Vec2 {
        side * self.painter.frame.height() / self.painter.frame.size()
    }
}

fn on_slope(x: f32) -> Vec2 {
    vec2(x, SLOPE[0] + (SLOPE[1] - SLOPE[0]) * x)
}

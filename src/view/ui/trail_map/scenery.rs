//! The painted mountain of a trail map, in its race's own light. Lifts and what stands round each place are where the
//! ground has them; the summit, the spurs and the single trees are only in its character.

use super::projection::Projection;
use super::survey::{Surroundings, Survey};
use crate::conditions::Daylight;
use crate::math::ascending;
use crate::palette::{BLUE_ICE, DARK_STEEL, LAMPLIGHT, NEEDLES, NIGHT, PAPER, RED_OXIDE, STEEL, Scenery, TIMBER};
use crate::ui::painter::{Painter, Slopes};
use glam::{Vec2, Vec3};
use powderline_sim::mountain::Character;
use std::f32::consts::TAU;

/// Shares of the picture's height: where the sky meets the far range, and how far the ridge stays above the run.
const HORIZON: f32 = 0.27;
const RIDGE_CLEARANCE: f32 = 0.05;
/// The ridge falls this far from the summit for each share of the width, but no lower than `LOWEST_SHOULDER`.
const RIDGE_FALL: f32 = 0.55;
const LOWEST_SHOULDER: f32 = 0.4;
/// The snow is kept this share of the way from its true colours to white, so that lines can be read on it by night.
const SNOW_WHITENING: f32 = 0.55;
const SPURS: usize = 14;
/// The spurs stand to the left and the right of the run by turns, between these shares of the height.
const SPUR_LEVELS: [f32; 2] = [0.3, 0.8];
const TREES_IN_A_GROVE: usize = 7;
/// A tree's height, as a share of the side of a square as large as the map. So every map has about as many.
const TREE_HEIGHT_SHARE: f32 = 0.038;
/// How far things keep from the run, in layout units.
const RUN_CLEARANCE: f32 = 9.0;
/// A lift that is further off than the map is wide is drawn this share of the way in from its edge.
const LIFT_MARGIN: f32 = 0.2;
const LIFT_TOWERS: usize = 6;

struct Mountainside<'a, 'b> {
    painter: &'a mut Painter<'b>,
    /// Every point of every way, in layout units.
    ways: Vec<Vec2>,
    ridge: Vec<Vec2>,
    slopes: Slopes,
    /// A tree's size, by which everything else is measured, as shares of the picture's width and height.
    unit: Vec2,
    rock: Vec3,
    trees: Vec<Vec2>,
}

pub fn paint(painter: &mut Painter, survey: &Survey, projection: &Projection) {
    let light = survey.conditions.prevailing_light();
    paint_distance(painter, &light);

    let run = projection.line(&survey.run);
    let (peaks, roughness) = match survey.character {
        Some(Character::HighRock) => (9, 0.1),
        Some(Character::Glacier) => (4, 0.08),
        Some(Character::Forest) => (6, 0.03),
        _ => (5, 0.065),
    };
    let ridge = painter.ridge(peaks, roughness, |x| {
        let over = |point: &Vec2| point.y - RIDGE_CLEARANCE + (x - point.x).abs() * RIDGE_FALL;
        run.iter().map(over).fold(LOWEST_SHOULDER, f32::min)
    });
    let sunlit = light.sunlit.lerp(PAPER, SNOW_WHITENING);
    let shade = light.shade.lerp(PAPER, SNOW_WHITENING * light.darkness.max(0.5));
    let slopes = Slopes { top: sunlit, bottom: sunlit.lerp(shade, 0.6), shade };
    painter.mountainside(&ridge, slopes, 0.13);

    let all_ways = survey.run.iter().chain(survey.bold_ways.iter().flatten());
    let ways = all_ways.map(|&position| painter.point(projection.point(position))).collect();
    let tree_height = painter.frame.size().element_product().sqrt() * TREE_HEIGHT_SHARE;
    let unit = tree_height / painter.frame.size();
    let colours = Scenery::of(survey.character);
    let mut side = Mountainside { painter, ways, ridge, slopes, unit, rock: colours.rock, trees: Vec::new() };
    side.spurs(survey.character);
    for landmark in &survey.landmarks {
        side.surround(projection.point(landmark.at), landmark.surroundings);
    }
    side.woods(survey.character, colours.needle_tints);
    for stations in &survey.lifts {
        side.lift(stations.map(|station| projection.point(station)));
    }
}

fn paint_distance(painter: &mut Painter, light: &Daylight) {
    painter.sky(light, HORIZON);
    let range = painter.ridge(8, 0.09, |_| HORIZON);
    let hazy = |colour: Vec3| colour.lerp(light.valley, 0.5);
    let slopes = Slopes { top: hazy(light.sunlit_ranges), bottom: light.valley, shade: hazy(light.shade) };
    painter.mountainside(&range, slopes, 0.08);
}

impl Mountainside<'_, '_> {
    /// Folds in the slope. On a rocky mountain, crags break through them.
    fn spurs(&mut self, character: Option<Character>) {
        let has_crags = matches!(character, Some(Character::HighRock | Character::Glacier));
        for index in 0..SPURS {
            let y = SPUR_LEVELS[0] + (SPUR_LEVELS[1] - SPUR_LEVELS[0]) * index as f32 / SPURS as f32;
            let top = Vec2::new(self.painter.rng.within(0.14..0.36) + 0.5 * (index % 2) as f32, y);
            let size = Vec2::new(self.painter.rng.within(0.09..0.14), self.painter.rng.within(0.07..0.11));
            let corner = |x: f32, y: f32| top + size * Vec2::new(x, y);
            if self.is_on_mountain(top) {
                let sunlit = self.slopes.top;
                self.painter.shape([top, corner(0.15, 1.3), corner(-1.0, 0.9)], sunlit, 0.8);
                self.painter.shape([top, corner(1.0, 1.0), corner(0.15, 1.3)], self.slopes.shade, 0.6);
            }
            if has_crags {
                for spot in self.scatter(corner(0.3, 0.8), Vec2::new(1.2, 0.6), 3) {
                    self.crag(spot);
                }
            }
        }
    }

    fn surround(&mut self, at: Vec2, surroundings: Surroundings) {
        match surroundings {
            Surroundings::Snow => {}
            Surroundings::Woods => {
                for spot in self.scatter(at, Vec2::new(4.0, 1.6), 4 * TREES_IN_A_GROVE) {
                    self.trees.push(spot);
                }
            }
            Surroundings::Crags => {
                for spot in self.scatter(at, Vec2::new(3.5, 0.6), 7) {
                    self.crag(spot);
                }
            }
            Surroundings::Chalets => {
                for spot in self.scatter(at, Vec2::new(4.0, 1.2), 14) {
                    self.chalet(spot);
                }
            }
            Surroundings::Ice => {
                let shore: [Vec2; 10] = std::array::from_fn(|corner| {
                    at + Vec2::from_angle(corner as f32 / 10.0 * TAU) * Vec2::new(2.6, 0.9) * self.unit
                });
                self.painter.shape(shore, BLUE_ICE[0], 0.9);
            }
            Surroundings::Road => {
                let bends = [-1.0, -0.6, -0.25, 0.25, 0.6, 1.0f32];
                let road = bends.map(|along| at + Vec2::new(along * 0.2, (along * 3.0).sin() * self.unit.y * 0.4));
                self.painter.line(&road, self.unit.y * 0.3, STEEL.lerp(DARK_STEEL, 0.4));
            }
        }
    }

    /// Groves, which thicken towards the valley, and then every tree from the furthest to the nearest.
    fn woods(&mut self, character: Option<Character>, needle_tints: [Vec3; 2]) {
        /// So many trees' squares of the map make the room for one grove.
        const ROOM_FOR_A_GROVE: f32 = 20.0;
        let (share, tree_line) = match character {
            Some(Character::Glacier) => (0.25, 0.75),
            Some(Character::HighRock) => (0.55, 0.6),
            Some(Character::Forest) => (2.2, 0.28),
            _ => (1.4, 0.4),
        };
        for _ in 0..(share / (self.unit.x * self.unit.y * ROOM_FOR_A_GROVE)) as usize {
            let depth = self.painter.rng.unit().sqrt();
            let centre = Vec2::new(self.painter.rng.unit(), tree_line + (1.0 - tree_line) * depth);
            let grove = self.scatter(centre, Vec2::new(1.5, 0.9), TREES_IN_A_GROVE);
            self.trees.extend(grove);
        }
        let depths: Vec<f32> = self.trees.iter().map(|tree| tree.y).collect();
        for tree in ascending(&depths).into_iter().map(|index| self.trees[index]) {
            let tint = needle_tints[usize::from(self.painter.rng.chance(0.15))];
            let needles = NEEDLES[1].lerp(NEEDLES[2], self.painter.rng.unit()) * tint;
            let height = self.unit.y * self.painter.rng.within(0.8..1.15);
            self.painter.pine(tree, height, needles.min(Vec3::ONE));
        }
    }

    fn lift(&mut self, stations: [Vec2; 2]) {
        let [mut top, bottom] = stations.map(|at| at.with_x(at.x.clamp(LIFT_MARGIN, 1.0 - LIFT_MARGIN)));
        top.y = top.y.max(self.ridge_at(top.x) + self.unit.y);
        self.painter.line(&[top, bottom], self.unit.y * 0.1, NIGHT);
        for tower in 1..LIFT_TOWERS {
            self.painter.disc(top.lerp(bottom, tower as f32 / LIFT_TOWERS as f32), self.unit.y * 0.14, NIGHT);
        }
        for station in [top, bottom] {
            self.painter.disc(station, self.unit.y * 0.28, RED_OXIDE);
        }
    }

    fn crag(&mut self, foot: Vec2) {
        let size = self.unit * self.painter.rng.within(0.7..1.3);
        if self.is_free(foot) {
            let corner = |x: f32, y: f32| foot + Vec2::new(x, y) * size;
            self.painter.shape([corner(-0.1, -0.9), corner(0.6, 0.0), corner(-0.6, 0.0)], self.rock, 1.0);
            self.painter.shape([corner(-0.1, -0.9), corner(0.6, 0.0), corner(0.1, 0.0)], NIGHT, 0.35);
        }
    }

    fn chalet(&mut self, foot: Vec2) {
        let unit = self.unit;
        let corner = |x: f32, y: f32| foot + Vec2::new(x, y) * unit;
        self.painter.shape([corner(-0.4, -0.45), corner(0.4, -0.45), corner(0.4, 0.0), corner(-0.4, 0.0)], TIMBER, 1.0);
        self.painter.shape([corner(0.0, -0.85), corner(0.58, -0.4), corner(-0.58, -0.4)], RED_OXIDE, 1.0);
        self.painter.disc(corner(0.0, -0.2), unit.y * 0.1, LAMPLIGHT);
    }

    /// Those of `count` points, up to `reach` units from `centre`, at which something can stand.
    fn scatter(&mut self, centre: Vec2, reach: Vec2, count: usize) -> Vec<Vec2> {
        let rng = &mut self.painter.rng;
        let mut spots: Vec<Vec2> =
            (0..count).map(|_| centre + Vec2::new(rng.jitter(reach.x), rng.jitter(reach.y)) * self.unit).collect();
        spots.retain(|&spot| self.is_free(spot));
        spots
    }

    fn is_free(&self, foot: Vec2) -> bool {
        let is_in_picture = (self.unit.x * 0.8..1.0 - self.unit.x * 0.8).contains(&foot.x) && foot.y < 1.0;
        let middle = self.painter.point(foot - self.unit * Vec2::Y / 2.0);
        let is_off_the_run = || self.ways.iter().all(|way| way.distance_squared(middle) > RUN_CLEARANCE.powi(2));
        is_in_picture && self.is_on_mountain(foot - self.unit * Vec2::Y / 2.0) && is_off_the_run()
    }

    fn is_on_mountain(&self, at: Vec2) -> bool {
        at.y > self.ridge_at(at.x)
    }

    fn ridge_at(&self, x: f32) -> f32 {
        let after = self.ridge.partition_point(|corner| corner.x < x).clamp(1, self.ridge.len() - 1);
        let [from, to] = [self.ridge[after - 1], self.ridge[after]];
        from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)
    }
}

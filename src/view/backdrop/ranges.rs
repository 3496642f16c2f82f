//! Ranges of peaks: a jagged crest, and under it facets of light and shade that zigzag down into mist.
//!
//! The crest is made by midpoint displacement. Under each of its points a rib runs down to the bottom, and the facets
//! join each rib to the next.

use super::builder::{BackdropBuilder, Corner, FULL_TURN};
use super::skyline::Skyline;
use crate::math::{CosmeticRng, Ramp, smoothstep};
use crate::palette::{Daylight, NEEDLES, SNOW};
use glam::{FloatExt, Vec2, Vec3};
use std::ops::Range;

const HALF_TURN: f32 = FULL_TURN / 2.0;
const COARSE: Resolution = Resolution { subdivisions: 2, rows: &[0.0, 0.22, 0.52, 1.0] };
const FINE: Resolution = Resolution { subdivisions: 3, rows: &[0.0, 0.12, 0.26, 0.43, 0.64, 1.0] };

/// One ring of peaks. Its elevations and heights are in degrees.
#[derive(Clone, Copy)]
pub(super) struct MountainRange {
    pub depth: f32,
    pub bottom: f32,
    pub lowest_pass: f32,
    /// How far its greatest summits stand over that.
    pub relief: f32,
    pub summits: usize,
    /// How far it sinks straight ahead, where the valley runs on through it.
    pub valley_gap: f32,
    pub haze: f32,
    /// Whether the skyline's one great summit is in it.
    pub has_landmark: bool,
}

struct Resolution {
    /// How many times each step of the crest is halved.
    subdivisions: usize,
    /// How far down from the crest to the bottom each point of a rib is.
    rows: &'static [f32],
}

/// One range in the making.
struct RangeBuilder<'a> {
    range: &'a MountainRange,
    skyline: Skyline,
    resolution: Resolution,
    /// Having its own keeps the skyline the same at every quality.
    rng: CosmeticRng,
    /// The crest before any subdivision, and after each.
    crests: Vec<Vec<Vec2>>,
    /// One for each point of the first of those.
    spurs: Vec<Spur>,
}

/// How the spur under a summit, or the gully under a pass, runs down.
#[derive(Clone, Copy)]
struct Spur {
    lean: f32,
    /// The side to which it first swings: -1 or 1.
    first_swing: f32,
}

struct Facet {
    corners: [Vec2; 3],
    /// How steeply it climbs to the right.
    rise: f32,
    /// How far it lies from the crest to the bottom, from 0 to 1.
    down: f32,
}

impl MountainRange {
    pub fn build(&self, backdrop: &mut BackdropBuilder, skyline: Skyline) {
        let summits = (self.summits as f32 * skyline.summits) as usize;
        let range = Self { relief: self.relief * skyline.relief, summits, ..*self };
        let mut builder = RangeBuilder::new(&range, skyline, backdrop);
        let ribs = builder.ribs();
        for (column, pair) in ribs.windows(2).enumerate() {
            for row in 0..builder.resolution.rows.len() - 1 {
                builder.build_cell(backdrop, &pair[0], &pair[1], column, row);
            }
        }
    }

    /// Passes and summits by turns, ending where it began.
    fn outline(&self, landmark: f32, rng: &mut CosmeticRng) -> Vec<Vec2> {
        /// In steps from a pass to a summit.
        const STRAY: f32 = 0.27;
        // As shares of the relief.
        const PASS_HEIGHT: Range<f32> = 0.0..0.2;
        const SUMMIT_HEIGHT: Range<f32> = 0.5..1.0;
        const GAP_BY_DEGREES_ASIDE: Ramp = Ramp { zero_at: 26.0, one_at: 0.0 };
        const LEAST_HEIGHT: f32 = 0.1;

        let mut points = Vec::new();
        for index in 0..2 * self.summits {
            let azimuth = (index as f32 + rng.jitter(STRAY)) * HALF_TURN / self.summits as f32;
            let height = self.relief * rng.within(if index % 2 == 0 { PASS_HEIGHT } else { SUMMIT_HEIGHT });
            let sunk = self.valley_gap * GAP_BY_DEGREES_ASIDE.at(azimuth.abs().min(FULL_TURN - azimuth));
            points.push(Vec2::new(azimuth, (self.lowest_pass + height - sunk).max(self.bottom + LEAST_HEIGHT)));
        }
        if self.has_landmark && landmark > 0.0 {
            let first_aside = if rng.chance(0.5) { 1 } else { points.len() - 1 };
            points[first_aside].y = self.lowest_pass + self.relief + landmark - self.valley_gap / 2.0;
        }
        points.push(points[0] + Vec2::X * FULL_TURN);
        points
    }
}

impl<'a> RangeBuilder<'a> {
    fn new(range: &'a MountainRange, skyline: Skyline, backdrop: &BackdropBuilder) -> Self {
        const LEAN: f32 = 0.6;
        let resolution = if backdrop.fine { FINE } else { COARSE };
        let mut rng = CosmeticRng::new(backdrop.seed.0 ^ range.summits as u64);
        let outline = range.outline(skyline.landmark, &mut rng);
        let spurs =
            outline.iter().map(|_| Spur { lean: rng.jitter(LEAN), first_swing: rng.jitter(1.0).signum() }).collect();
        let mut crests = vec![outline];
        for level in 0..resolution.subdivisions {
            crests.push(subdivide(&crests[level], skyline.jaggedness, &mut rng));
        }
        Self { range, skyline, resolution, rng, crests, spurs }
    }

    fn crest(&self) -> &[Vec2] {
        &self.crests[self.resolution.subdivisions]
    }

    /// Each rib from the crest down. The last is the first again, one turn on.
    fn ribs(&mut self) -> Vec<Vec<Vec2>> {
        let mut ribs: Vec<Vec<Vec2>> = Vec::new();
        for column in 0..self.crest().len() - 1 {
            ribs.push((0..self.resolution.rows.len()).map(|row| self.rib_point(column, row)).collect());
        }
        ribs.push(ribs[0].iter().map(|&point| point + Vec2::X * FULL_TURN).collect());
        ribs
    }

    /// A rib leans and swings as the spurs to either side of it do, and strays a little of its own accord.
    fn rib_point(&mut self, column: usize, row: usize) -> Vec2 {
        /// In steps from a pass to a summit.
        const SPUR_REACH: f32 = 0.7;
        const STRAY_COLUMNS: f32 = 0.3;
        const STRAY_ROWS: f32 = 0.34;

        let rows = self.resolution.rows;
        let columns_per_spur = 1 << self.resolution.subdivisions;
        // The last spur is the first again.
        let spur_aside = |index: usize| self.spurs[index % (self.spurs.len() - 1)].aside(row, rows[row]);
        let towards_next = (column % columns_per_spur) as f32 / columns_per_spur as f32;
        let aside = spur_aside(column / columns_per_spur).lerp(spur_aside(column / columns_per_spur + 1), towards_next);

        let columns = (self.crest().len() - 1) as f32;
        let stray_across = self.rng.jitter(STRAY_COLUMNS) * FULL_TURN / columns;
        let stray_down = self.rng.jitter(STRAY_ROWS) / rows.len() as f32;
        let at_an_end = row == 0 || row == rows.len() - 1;
        let stray = if at_an_end { Vec2::ZERO } else { Vec2::new(stray_across, stray_down) };

        let top = self.crest()[column];
        let azimuth = top.x + aside * HALF_TURN / self.range.summits as f32 * SPUR_REACH + stray.x;
        Vec2::new(azimuth, top.y.lerp(self.range.bottom, rows[row] + stray.y))
    }

    /// The two facets between two ribs, from one row down to the next. They are split the way that the crest slopes.
    fn build_cell(&mut self, backdrop: &mut BackdropBuilder, left: &[Vec2], right: &[Vec2], column: usize, row: usize) {
        const RISE_JITTER: f32 = 0.1;
        let halves = if self.crest()[column].y > self.crest()[column + 1].y {
            [[left[row], right[row], right[row + 1]], [left[row + 1], left[row], right[row + 1]]]
        } else {
            [[left[row + 1], left[row], right[row]], [left[row + 1], right[row], right[row + 1]]]
        };
        for (half, corners) in halves.into_iter().enumerate() {
            let down = self.resolution.rows[row + half];
            let rise = self.rise(column, down) + self.rng.jitter(RISE_JITTER);
            self.build_facet(backdrop, &Facet { corners, rise, down });
        }
    }

    /// The crest's small steps shape only the facets just under it, and its great faces all of them.
    fn rise(&self, column: usize, down: f32) -> f32 {
        const EXAGGERATION: f32 = 2.5;
        const FADE_PER_LEVEL: f32 = 0.6;
        const FAINTEST: f32 = 0.1;
        const FIRST_WEIGHT: f32 = 0.7;
        const WEIGHT_PER_LEVEL: f32 = 0.25;

        let mut sum = 0.0;
        for (level, crest) in self.crests.iter().enumerate() {
            let index = column >> (self.resolution.subdivisions - level);
            let step = crest[index + 1] - crest[index];
            let slope = (step.y / step.x * EXAGGERATION).clamp(-1.0, 1.0);
            let fade = (1.0 - down * level as f32 * FADE_PER_LEVEL).max(FAINTEST);
            sum += slope * fade * (FIRST_WEIGHT + WEIGHT_PER_LEVEL * level as f32);
        }
        sum / self.crests.len() as f32
    }

    fn build_facet(&mut self, backdrop: &mut BackdropBuilder, facet: &Facet) {
        const SHADE_BRIGHTNESS: f32 = 0.9;
        const SUN_BRIGHTNESS: f32 = 1.03;
        const MIST_LIGHT: f32 = 0.45;
        const MIST_LEAST_HAZE: f32 = 0.5;
        const MIST_MORE_HAZE: f32 = 0.12;
        /// The mist reaches this share of the relief above the lowest pass.
        const MIST_REACH: f32 = 0.25;

        let range = self.range;
        let daylight = backdrop.daylight;
        let light = facet.light(backdrop);
        let lighting = (daylight.shade * SHADE_BRIGHTNESS).lerp(daylight.sunlit * SUN_BRIGHTNESS, light);
        let clear = (self.albedo(daylight, facet.down, light) * lighting).extend(range.haze);
        let mist =
            daylight.shade.lerp(daylight.sunlit, MIST_LIGHT).extend(range.haze.max(MIST_LEAST_HAZE) + MIST_MORE_HAZE);
        let mist_top = range.lowest_pass + range.relief * MIST_REACH;
        let corner = |point: Vec2| Corner {
            point,
            colour_and_haze: clear.lerp(mist, smoothstep(point.y, mist_top, range.bottom)),
        };
        backdrop.triangle(range.depth, facet.corners.map(corner));
    }

    /// Snow, with bare rock here and there on the shaded upper slopes, and forest below on foothills.
    fn albedo(&mut self, daylight: &Daylight, down: f32, light: f32) -> Vec3 {
        const BAREST_AT: f32 = 0.3;
        const LESS_BARE_IN_SUN: f32 = 0.15;
        const BARENESS: Ramp = Ramp { zero_at: 0.45, one_at: 0.8 };
        const MOST_ROCK: f32 = 0.55;
        const SHADE_IN_ROCK: f32 = 0.3;
        const TREE_LINE: Ramp = Ramp { zero_at: 0.0, one_at: 0.4 };
        const TREE_LINE_JITTER: f32 = 0.15;
        const MOST_FOREST: f32 = 0.75;
        const SHADE_IN_FOREST: f32 = 0.55;

        let Skyline { bare_colour, bareness, wooded_within, .. } = self.skyline;
        let [_, needles, _] = NEEDLES;
        let bare = BARENESS.at(self.rng.unit() + bareness - (down - BAREST_AT).abs() - light * LESS_BARE_IN_SUN);
        let forest =
            f32::from(self.range.depth < wooded_within) * TREE_LINE.at(down + self.rng.jitter(TREE_LINE_JITTER));
        SNOW.lerp(bare_colour.lerp(daylight.shade, SHADE_IN_ROCK), bare * bareness.lerp(1.0, MOST_ROCK))
            .lerp(needles.lerp(daylight.shade, SHADE_IN_FOREST), forest * MOST_FOREST)
    }
}

impl Spur {
    /// How far it is to the right of its top, at a row that is `down` of the way to the bottom.
    fn aside(self, row: usize, down: f32) -> f32 {
        const SWING_PER_DOWN: f32 = 0.5;
        const WIDEST_SWING: f32 = 0.11;
        let side = if row.is_multiple_of(2) { self.first_swing } else { -self.first_swing };
        self.lean * down + side * (down * SWING_PER_DOWN).min(WIDEST_SWING)
    }
}

impl Facet {
    /// From 0 in shade to 1 in the sun. Most of it is a sharp step, so that the faces read from far off.
    fn light(&self, backdrop: &BackdropBuilder) -> f32 {
        const FROM_SIDE: f32 = 1.6;
        const FROM_BEHIND_EYE: f32 = 0.25;
        const BIAS: f32 = 0.08;
        const STEP: Ramp = Ramp { zero_at: -0.12, one_at: 0.16 };
        const STEP_WEIGHT: f32 = 0.8;
        const SMOOTH_WEIGHT: f32 = 0.2;
        const MOST_AVERTED: f32 = -0.6;
        const AMBIENT: f32 = 0.04;

        let azimuth = self.corners[0].x;
        let side_light = -self.rise * backdrop.sun_to_right(azimuth) * FROM_SIDE;
        let facing_sun = side_light - backdrop.sun_ahead(azimuth) * FROM_BEHIND_EYE + BIAS;
        STEP.at(facing_sun) * STEP_WEIGHT + facing_sun.clamp(MOST_AVERTED, 1.0) * SMOOTH_WEIGHT + AMBIENT
    }
}

/// The same line with a kink in the middle of each step.
fn subdivide(crest: &[Vec2], jaggedness: f32, rng: &mut CosmeticRng) -> Vec<Vec2> {
    const KINK_AT: Range<f32> = 0.38..0.62;
    /// As a share of the step's width, which counts for no more than this many degrees.
    const KINK_HEIGHT: f32 = 0.3;
    const WIDEST_STEP: f32 = 4.0;

    let mut finer = Vec::new();
    for step in crest.windows(2) {
        let width = (step[1].x - step[0].x).min(WIDEST_STEP) * jaggedness;
        finer.push(step[0]);
        finer.push(step[0].lerp(step[1], rng.within(KINK_AT)) + Vec2::Y * rng.jitter(KINK_HEIGHT) * width);
    }
    finer.push(crest[crest.len() - 1]);
    finer
}

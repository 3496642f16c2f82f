//! The texture of ice, seen from above. A tile is 10 m across the run and 13 m along it.
//!
//! Every line in it is straight or sharply bent, since curves and closed cells would be taken for ripples on water.

use super::field::{Field, SIDE};
use crate::math::CosmeticRng;
use glam::Vec2;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

const SEED: u64 = 3;

/// The ice as it is being broken.
struct Sheet {
    rng: CosmeticRng,
    milkiness: Field,
    cracks: Field,
}

/// How milky the ice is; its white cracks, scratches and bubbles; and how deep the snow that has blown over it is.
pub(super) fn paint() -> [Field; 3] {
    const MEAN_MILKINESS: f32 = 0.34;
    const CLOUDS: f32 = 0.3;
    const SCOURING: f32 = 0.05;
    const FRACTURES: usize = 10;
    const FRACTURE_TEXELS: Range<f32> = 220.0..460.0;
    const SCRATCHES: usize = 260;
    const BUBBLES: usize = 2500;
    // The shares of the blown snow that lie in drifts, in streaks and in grains.
    const DRIFTS: f32 = 0.34;
    const STREAKS: f32 = 0.2;
    const WISPS: f32 = 0.07;
    const GRAINS: f32 = 0.022;

    let clouds = Field::noise(21, [4, 4]);
    let drifts = Field::noise(22, [3, 2]);
    let streaks = Field::noise(23, [13, 6]);
    let wisps = Field::noise(24, [48, 30]);
    let milkiness = Field::from_fn(|column, row| {
        MEAN_MILKINESS + clouds.at(column, row) * CLOUDS + wisps.at(column, row) * SCOURING
    });
    let mut sheet = Sheet { rng: CosmeticRng::new(SEED), milkiness, cracks: Field::filled(0.0) };
    for _ in 0..FRACTURES {
        let start = sheet.anywhere();
        let heading = sheet.rng.within(0.0..TAU);
        let length = sheet.rng.within(FRACTURE_TEXELS);
        sheet.fracture(start, heading, length);
    }
    for _ in 0..SCRATCHES {
        sheet.scratch();
    }
    for _ in 0..BUBBLES {
        let bubble = sheet.anywhere().as_ivec2();
        *sheet.cracks.at_mut(bubble.x, bubble.y) = sheet.rng.unit();
    }
    let blown_snow = Field::from_fn(|column, row| {
        // Reading the noise askew lays the wind across the run.
        let at = |field: &Field| field.at(column - row, row);
        0.5 + at(&drifts) * DRIFTS + at(&streaks) * STREAKS + at(&wisps) * WISPS + sheet.rng.jitter(GRAINS)
    });
    [sheet.milkiness, sheet.cracks, blown_snow]
}

impl Sheet {
    fn anywhere(&mut self) -> Vec2 {
        Vec2::new(self.rng.unit(), self.rng.unit()) * SIDE as f32
    }

    /// A crack that jinks, thins and branches. Its broken face shows through the ice as a pale ribbon to one side.
    fn fracture(&mut self, mut point: Vec2, heading: f32, mut length: f32) {
        const STEP_TEXELS: Range<f32> = 9.0..42.0;
        /// In radians.
        const JINK: f32 = 0.5;
        const BRANCH_ANGLE: Range<f32> = 0.5..1.3;
        const BRANCH_CHANCE: f32 = 0.34;
        const BRANCH_LENGTH: Range<f32> = 0.2..0.5;
        const LEAST_HALF_WIDTH: f32 = 0.8;
        const HALF_WIDTH_PER_LENGTH: f32 = 0.003;
        const RIBBON_PER_HALF_WIDTH: Range<f32> = 4.0..11.0;
        const RIBBON_MILKINESS: f32 = 0.42;
        const DARK_SIDE: f32 = -0.16;

        while length > STEP_TEXELS.start {
            let step = self.rng.within(STEP_TEXELS).min(length);
            let next = point + Vec2::from_angle(heading + self.rng.jitter(JINK)) * step;
            let half_width = LEAST_HALF_WIDTH + length * HALF_WIDTH_PER_LENGTH;
            self.line([point, next], half_width, 1.0);
            let ribbon = half_width * self.rng.within(RIBBON_PER_HALF_WIDTH);
            self.milkiness.stroke([point, next], ribbon, |milkiness, on_stroke| {
                let added = if on_stroke.aside > 0.0 { RIBBON_MILKINESS } else { DARK_SIDE };
                *milkiness += added * (1.0 - on_stroke.aside.abs() / ribbon);
            });
            if self.rng.chance(BRANCH_CHANCE) {
                let turn = self.rng.within(BRANCH_ANGLE).copysign(self.rng.jitter(1.0));
                let branch_length = length * self.rng.within(BRANCH_LENGTH);
                self.fracture(next, heading + turn, branch_length);
            }
            point = next;
            length -= step;
        }
    }

    /// What a steel edge leaves, roughly along the run.
    fn scratch(&mut self) {
        const TEXELS: Range<f32> = 20.0..110.0;
        /// In radians.
        const SLANT: f32 = 0.7;
        const HALF_WIDTH: f32 = 0.9;
        const WHITENESS: Range<f32> = 0.15..0.45;
        let from = self.anywhere();
        let to = from + Vec2::from_angle(FRAC_PI_2 + self.rng.jitter(SLANT)) * self.rng.within(TEXELS);
        let whiteness = self.rng.within(WHITENESS);
        self.line([from, to], HALF_WIDTH, whiteness);
    }

    fn line(&mut self, ends: [Vec2; 2], half_width: f32, whiteness: f32) {
        /// It fades by this share from one end to the other.
        const FADE: f32 = 0.3;
        self.cracks.stroke(ends, half_width, |white, on_stroke| {
            let covered = (half_width - on_stroke.aside.abs()).min(1.0);
            *white = white.max(covered * whiteness * (1.0 - on_stroke.along * FADE));
        });
    }
}

//! The finish: a gantry and a chequered line, with bunting overhead, feather flags down both sides, and balloons.

use super::gantry::Gantry;
use super::{NARROW_HALF_WIDTH, TRACK_SIDES, beside_run, higher_way, painted_line};
use crate::math::{CosmeticRng, Ramp, ticks_to_seconds, transform, yaw_towards};
use crate::models::Model;
use crate::palette::{DARK_STEEL, DYE, GOLD, GOOD, NIGHT, PAPER, SIGNAL};
use crate::run_shape::outer_edge;
use crate::scene::DrawList;
use glam::{Affine3A, Quat, Vec3};
use std::ops::Range;

const COLOURS: [Vec3; 5] = [SIGNAL, GOLD, DYE, PAPER, GOOD];
/// The gantry's legs and the bunting's masts stand this many metres outside the run.
const MARGIN: f64 = 2.0;
/// The decorations grow out of the snow as they come within these many metres, so that none pops in.
const GROWTH: Ramp = Ramp { zero_at: 420.0, one_at: 320.0 };
/// Metres past the line at which bunting crosses the run. Those before it hang over the gantry in the picture.
const BUNTING_PAST_LINE: [f64; 3] = [-40.0, -18.0, 30.0];
/// The decorations' clock wraps after this many seconds, so that an `f32` keeps its precision.
const CLOCK_WRAP: f64 = 1000.0;

/// What the decorations share.
struct Decorations {
    /// The progress of the finish line.
    line: f64,
    /// How far they have grown, from 0 to 1.
    grown: f32,
    seconds: f32,
}

/// `line` is where the finish is, and `ahead` how far off.
pub(super) fn queue(list: &mut DrawList, line: f64, ahead: f32, clock: f64) {
    const CHEQUER_ROWS: i32 = 6;
    const CHEQUER_OPACITY: f32 = 0.92;

    let legs = beside_run(list, line, MARGIN);
    Gantry { progress: line, legs, height: 10.5, banner_height: 4.2, sign: Model::FinishSign }.queue(list);

    let decorations =
        Decorations { line, grown: GROWTH.at(ahead), seconds: (ticks_to_seconds(clock) % CLOCK_WRAP) as f32 };
    if decorations.grown > 0.0 {
        for past_line in BUNTING_PAST_LINE {
            decorations.queue_bunting(list, past_line);
        }
        for (side, leg) in TRACK_SIDES.into_iter().zip(legs) {
            decorations.queue_feather_flags(list, side);
            decorations.queue_balloons(list, leg);
        }
    }

    // The line is counted where the chequers begin.
    let painted = if list.track_half_width(line) > NARROW_HALF_WIDTH { legs } else { beside_run(list, line, 0.0) };
    painted_line::queue(list, line, painted, CHEQUER_ROWS, |row, column| {
        let colour = if (row + column) % 2 == 0 { NIGHT } else { PAPER };
        colour.extend(CHEQUER_OPACITY)
    });
}

impl Decorations {
    /// A sagging string of pennants between two masts.
    fn queue_bunting(&self, list: &mut DrawList, past_line: f64) {
        const PENNANTS: usize = 44;
        // In metres. The string's middle sags by a quarter of `SAG`.
        const HEIGHT: f32 = 16.0;
        const MAST_RADIUS: f32 = 0.14;
        const SAG: f32 = 9.0;
        const PENNANT_LENGTH: f32 = 1.3;
        const PENNANT_THICKNESS: f32 = 0.1;
        const FLAP: f32 = 0.4;
        // In radians.
        const FLAP_PER_SECOND: f32 = 5.0;
        const FLAP_PER_PENNANT: f32 = 0.8;

        let progress = self.line + past_line;
        let feet = beside_run(list, progress, MARGIN).map(|offset| list.track_point(progress, offset));
        let top = higher_way(list, progress) + HEIGHT;
        for foot in feet {
            list.models.queue_rod(foot - Vec3::Y, foot.with_y(top), MAST_RADIUS * self.grown, DARK_STEEL);
        }

        let [left, right] = feet.map(|foot| foot.with_y(top));
        let knot = |pennant: usize| {
            let share = pennant as f32 / PENNANTS as f32;
            left.lerp(right, share) - Vec3::Y * share * (1.0 - share) * SAG
        };
        // Each string flaps out of step with the others.
        let seconds = self.seconds + past_line as f32;
        for pennant in 0..PENNANTS {
            let from = knot(pennant);
            let to = knot(pennant + 1);
            let flap = (seconds * FLAP_PER_SECOND + pennant as f32 * FLAP_PER_PENNANT).sin() * FLAP;
            let hang = Vec3::new(0.0, -PENNANT_LENGTH, flap) * self.grown;
            let thickness = (from - to).cross(Vec3::Y).normalize() * PENNANT_THICKNESS;
            let placed = Affine3A::from_cols((to - from).into(), hang.into(), thickness.into(), from.into());
            list.models.queue(Model::Pennant, placed, COLOURS[pennant % COLOURS.len()]);
        }
    }

    fn queue_feather_flags(&self, list: &mut DrawList, side: f64) {
        /// They are numbered from the first that is past the line.
        const FLAGS: Range<i32> = -7..6;
        const COLOURS_USED: i32 = 3;
        // In metres.
        const SPACING: f64 = 9.0;
        const OUTSIDE_RUN: f64 = 0.5;
        // In radians.
        const FLUTTER: f32 = 0.25;
        const FLUTTER_PER_SECOND: f32 = 2.3;

        for flag in FLAGS {
            let progress = self.line + f64::from(flag) * SPACING + SPACING / 2.0;
            let foot = list.track_point(progress, outer_edge(list.ground, progress, side) + side * OUTSIDE_RUN);
            let flutter = (self.seconds * FLUTTER_PER_SECOND + flag as f32).sin() * FLUTTER;
            let turn = list.track_rotation(progress) * Quat::from_rotation_y(flutter + yaw_towards(side as f32));
            let colour = COLOURS[flag.rem_euclid(COLOURS_USED) as usize];
            list.models.queue(Model::FeatherFlag, transform(Vec3::splat(self.grown), turn, foot), colour);
        }
    }

    /// A bunch over the gantry's leg that stands at `offset`.
    fn queue_balloons(&self, list: &mut DrawList, offset: f64) {
        const BALLOONS: usize = 14;
        const BRIGHTNESS: f32 = 1.15;
        // In metres.
        const HEIGHT: f32 = 15.0;
        const SPREAD: f32 = 1.7;
        const RADII: Vec3 = Vec3::new(0.8, 0.95, 0.8);
        const SWAY: f32 = 0.2;
        // In radians.
        const SWAY_PER_SECOND: f32 = 1.3;
        const SWAY_PHASES: Range<f32> = 0.0..6.0;

        let mut rng = CosmeticRng::new(if offset < 0.0 { 1 } else { 3 });
        let middle = list.track_point(self.line, offset).with_y(higher_way(list, self.line) + HEIGHT);
        for colour in COLOURS.into_iter().cycle().take(BALLOONS) {
            let sway = Vec3::X * (self.seconds * SWAY_PER_SECOND + rng.within(SWAY_PHASES)).sin() * SWAY;
            let position = middle + (rng.jitter_vector(SPREAD) + sway) * self.grown;
            list.models.queue(
                Model::Ball,
                transform(RADII * self.grown, Quat::IDENTITY, position),
                colour * BRIGHTNESS,
            );
        }
    }
}

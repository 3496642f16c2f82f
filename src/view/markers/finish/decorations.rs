//! What decks out the finish arena: bunting overhead, feather flags down both sides, and balloons.

use super::{COLOURS, MARGIN, Post};
use crate::camera::dissolve;
use crate::markers::{beside_run, higher_way};
use crate::math::{CosmeticRng, transform};
use crate::models::Model;
use crate::palette::DARK_STEEL;
use crate::scene::DrawList;
use glam::{Affine3A, Quat, Vec3};
use std::ops::Range;

/// Metres past the line at which bunting crosses the run. Those before it hang over the arch in the picture.
const BUNTING_PAST_LINE: [f64; 3] = [-42.0, -21.0, 21.0];

/// What the decorations share.
struct Decorations {
    /// The progress of the finish line.
    line: f64,
    /// How far they have grown, from 0 to 1.
    grown: f32,
    seconds: f32,
}

pub(super) fn queue(list: &mut DrawList, line: f64, posts: &[Vec<Post>; 2], grown: f32, seconds: f32) {
    let decorations = Decorations { line, grown, seconds };
    for past_line in BUNTING_PAST_LINE {
        decorations.queue_bunting(list, past_line);
    }
    for (side, offset) in posts.iter().zip(beside_run(list, line, MARGIN)) {
        decorations.queue_feather_flags(list, side);
        decorations.queue_balloons(list, offset);
    }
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

    fn queue_feather_flags(&self, list: &mut DrawList, posts: &[Post]) {
        const COLOURS_USED: usize = 3;
        // In radians.
        const FLUTTER: f32 = 0.25;
        const FLUTTER_PER_SECOND: f32 = 2.3;

        for (number, post) in posts.iter().enumerate() {
            let flutter = (self.seconds * FLUTTER_PER_SECOND + number as f32).sin() * FLUTTER;
            let turn = Quat::from_rotation_y((-post.outwards.z).atan2(post.outwards.x) + flutter);
            let foot = list.camera.relative(post.foot);
            let placed = transform(Vec3::splat(self.grown), turn, foot);
            let colour = COLOURS[number % COLOURS_USED];
            list.models.queue_dithered(Model::FeatherFlag, placed, colour, dissolve::flag_opacity(foot));
        }
    }

    /// A bunch over the arch's foot that stands at `offset`.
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

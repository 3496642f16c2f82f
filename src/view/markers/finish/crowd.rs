//! The crowd at the finish of a run that has no fence, and the barrier that it stands behind.

use super::Post;
use crate::batches::{Banner, Motif};
use crate::math::{CosmeticRng, Ramp, on_snow, transform};
use crate::models::Model;
use crate::palette::{BRIGHT_CLOTHS, CLOTHS, DYE, GOLD, NIGHT, PAPER, SIGNAL};
use crate::scene::DrawList;
use glam::{DVec3, Quat, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

const BOARDS: [Banner; 3] = [
    Banner { motif: Motif::GameName, background: DYE, foreground: PAPER },
    Banner { motif: Motif::GameName, background: SIGNAL, foreground: PAPER },
    Banner { motif: Motif::GameName, background: NIGHT, foreground: GOLD },
];
const ROWS: u8 = 4;
// In metres.
const BOARD_HALF_HEIGHT: f32 = 0.62;
const FIRST_ROW_OUTSIDE: f32 = 1.0;
const ROW_SPACING: f32 = 1.15;
const STRAY: f32 = 0.35;
/// A sphere of this radius holds the stretch between two posts.
const CULLING_RADIUS: f32 = 9.0;

/// One side's barrier, and the rows of people behind it.
pub(super) fn queue_behind_barrier(list: &mut DrawList, posts: &[Post], seconds: f32) {
    /// The barrier rises out of the snow within these many metres, and the crowd within these shares of its distance.
    const BARRIER_GROWTH: Ramp = Ramp { zero_at: 300.0, one_at: 240.0 };
    const CROWD_GROWTH: Ramp = Ramp { zero_at: 1.0, one_at: 0.75 };

    let detail = list.quality.detail();
    for (number, &[from, to]) in posts.array_windows().enumerate() {
        let middle = list.camera.relative(from.foot.midpoint(to.foot));
        if !list.camera.sees_sphere(middle, CULLING_RADIUS) {
            continue;
        }
        let along = (to.foot - from.foot).as_vec3();
        let up = Vec3::Y * BOARD_HALF_HEIGHT * BARRIER_GROWTH.at(middle.length());
        list.banners.queue(middle + up, along / 2.0, up, BOARDS[number % BOARDS.len()]);

        let grown = CROWD_GROWTH.at(middle.length() / detail.crowd_distance);
        let files = if grown > 0.0 { (along.length() / detail.crowd_spacing).round() as u8 } else { 0 };
        let mut rng = CosmeticRng::new(from.foot.x.to_bits() ^ from.foot.z.to_bits());
        for file in 0..files {
            for row in 0..ROWS {
                let outside = FIRST_ROW_OUTSIDE + f32::from(row) * ROW_SPACING;
                let offset = along * f32::from(file) / f32::from(files) + from.outwards * outside;
                let place = from.foot + (offset + rng.jitter_vector(STRAY)).as_dvec3();
                let facing = -from.outwards - middle.with_y(0.0).normalize_or_zero();
                queue_spectator(list, place, facing, grown, seconds, &mut rng);
            }
        }
    }
}

/// Somebody who stands on the snow at `place`, and hops to a beat of their own. All about them comes from `rng`.
pub(super) fn queue_spectator(
    list: &mut DrawList,
    place: DVec3,
    facing: Vec3,
    size: f32,
    seconds: f32,
    rng: &mut CosmeticRng,
) {
    const CHEERING_CHANCE: f32 = 0.7;
    const SIZE: Range<f32> = 0.82..1.02;
    /// Whoever is next to the camera ducks.
    const SIZE_BY_METRES_FROM_EYE: Ramp = Ramp { zero_at: 1.5, one_at: 4.0 };
    /// In metres.
    const HOP: Range<f32> = 0.05..0.4;
    // In radians.
    const BEAT_PER_SECOND: Range<f32> = 5.0..8.0;
    const SWAY: f32 = 0.08;

    let size = size * SIZE_BY_METRES_FROM_EYE.at(list.camera.relative(place).with_y(0.0).length());
    let (beat, sway) = (seconds * rng.within(BEAT_PER_SECOND) + rng.within(0.0..TAU)).sin_cos();
    let foot = list.camera.relative(on_snow(list.ground, place)) + Vec3::Y * beat.max(0.0) * rng.within(HOP) * size;
    let turn = Quat::from_rotation_y(facing.x.atan2(facing.z)) * Quat::from_rotation_z(sway * SWAY);
    let model = if rng.chance(CHEERING_CHANCE) { Model::CheeringSpectator } else { Model::Spectator };
    let (_name, coat) = CLOTHS[rng.within(0.0..BRIGHT_CLOTHS) as usize];
    list.models.queue(model, transform(Vec3::splat(rng.within(SIZE) * size), turn, foot), coat);
}

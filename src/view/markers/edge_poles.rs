//! The flagged poles down both edges of the open slope.

use crate::camera::dissolve;
use crate::math::{Ramp, precise, transform, yaw_towards};
use crate::models::Model;
use crate::palette::{DYE, SIGNAL};
use crate::scene::DrawList;
use glam::{Quat, Vec3};

/// In metres.
const SPACING: f64 = 20.0;
/// On each side.
const POLES_DRAWN: i32 = 22;
/// A pole grows out of the snow as it comes near, by how many poles it is from the furthest.
const GROWTH: Ramp = Ramp { zero_at: 3.0, one_at: 6.0 };
const LEAST_SCALE: f32 = 0.01;
const FLUTTER_ANGLE: f32 = 0.18;
const FLUTTER_TICKS_PER_RADIAN: f64 = 14.0;

pub(crate) fn queue(list: &mut DrawList, clock: f64) {
    let here = list.eye_progress();
    let half_width = precise(list.ground.half_width());
    let first = (here / SPACING).floor() as i32 - 1;
    for pole in first..first + POLES_DRAWN {
        let progress = f64::from(pole) * SPACING;
        let from_furthest = (here - progress) as f32 / SPACING as f32 + POLES_DRAWN as f32;
        let scale = Vec3::splat(GROWTH.at(from_furthest).max(LEAST_SCALE));
        let flutter = flutter(clock, progress);
        for (side, colour) in [(-1.0, DYE), (1.0, SIGNAL)] {
            let foot = list.track_point(progress, f64::from(side) * half_width);
            let turn = Quat::from_rotation_y(flutter + yaw_towards(side));
            list.models.queue_dithered(Model::Flag, transform(scale, turn, foot), colour, dissolve::flag_opacity(foot));
        }
    }
}

/// The angle by which the wind has swung the flag that stands at `progress`.
pub(super) fn flutter(clock: f64, progress: f64) -> f32 {
    (clock / FLUTTER_TICKS_PER_RADIAN + progress).sin() as f32 * FLUTTER_ANGLE
}

//! Falling snow. No flake is remembered: each is worked out from the time, in a box that wraps round the eye.

use super::airborne_snow_colour;
use crate::batches::Billboard;
use crate::math::{CosmeticRng, Ramp};
use crate::scene::DrawList;
use glam::{DVec3, Vec3};

/// At full density.
const FLAKES: f32 = 260.0;
const SEED: u64 = 2;
/// The box's side in metres, and the share of that by which its middle is ahead of the eye.
const BOX_SIZE: f64 = 26.0;
const BOX_AHEAD: f64 = 0.45;
/// In m/s.
const MEAN_DRIFT: Vec3 = Vec3::new(0.7, -1.1, 0.0);
const DRIFT_JITTER: f32 = 0.45;
/// Flakes fade towards the box's walls, by metres from its middle, and near the eye, by metres from that.
const WALL_FADE: Ramp = Ramp { zero_at: BOX_SIZE as f32 / 2.0, one_at: 9.0 };
const NEAR_FADE: Ramp = Ramp { zero_at: 1.5, one_at: 4.0 };
const OPACITY: f32 = 0.8;
const RADIUS: f32 = 0.022;
const CULLING_RADIUS: f32 = 0.3;
/// A flake streaks by as far as the eye moves in this many seconds.
const STREAK: f32 = 0.007;
const HARDNESS: f32 = 1.6;

pub(super) fn queue(list: &mut DrawList, seconds: f64, eye_velocity: Vec3) {
    let camera = list.camera;
    let snow = airborne_snow_colour(list.daylight);
    let box_middle = camera.eye + camera.forward.as_dvec3() * BOX_SIZE * BOX_AHEAD;
    let mut rng = CosmeticRng::new(SEED);
    for _ in 0..(FLAKES * list.quality.detail().particle_density) as u32 {
        let drift = MEAN_DRIFT + rng.jitter_vector(DRIFT_JITTER);
        let unwrapped = rng.jitter_vector(BOX_SIZE as f32 / 2.0).as_dvec3() + drift.as_dvec3() * seconds;
        let in_box = (unwrapped - box_middle).rem_euclid(DVec3::splat(BOX_SIZE)) - BOX_SIZE / 2.0;
        let centre = camera.relative(box_middle + in_box);
        let opacity = WALL_FADE.at(in_box.abs().max_element() as f32) * NEAR_FADE.at(centre.length()) * OPACITY;
        if opacity > 0.0 && camera.sees_sphere(centre, CULLING_RADIUS) {
            let colour = snow.extend(opacity);
            list.queue_billboard(Billboard {
                centre,
                radius: RADIUS,
                streak: eye_velocity * STREAK,
                top_colour: colour,
                bottom_colour: colour,
                hardness: HARDNESS,
            });
        }
    }
}

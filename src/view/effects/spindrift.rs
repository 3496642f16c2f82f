//! The snow that a strong wind tears off crests. Each square of a grid that is fixed to the ground has one plume, which
//! is worked out from the time.

use super::airborne_snow_colour;
use super::snowfall::plain_billboard;
use crate::batches::{PUFF_SHAPES, Puff};
use crate::math::{CosmeticRng, Ramp, on_snow};
use crate::scene::DrawList;
use glam::{DVec3, FloatExt, Vec3};

/// In metres.
const SQUARE_SIZE: f64 = 17.0;
/// The grid reaches this many squares each way from a point ahead of the eye.
const SQUARES_EACH_WAY: i64 = 4;

pub(super) fn queue(list: &mut DrawList, seconds: f64) {
    const BY_WIND: Ramp = Ramp { zero_at: 0.35, one_at: 0.7 };
    const METRES_AHEAD: f32 = 50.0;
    const BY_METRES_FROM_MIDDLE: Ramp = Ramp { zero_at: 58.0, one_at: 42.0 };
    const NEAR_FADE: Ramp = Ramp { zero_at: 9.0, one_at: 20.0 };
    const CULLING_RADIUS: f32 = 12.0;

    let strength = BY_WIND.at(list.daylight.wind) * (1.0 - list.daylight.shelter);
    if strength == 0.0 {
        return;
    }
    let middle = list.camera.eye + (list.camera.forward * METRES_AHEAD).as_dvec3();
    let [middle_column, middle_row] = [middle.x, middle.z].map(|metres| (metres / SQUARE_SIZE).round() as i64);
    for row in middle_row - SQUARES_EACH_WAY..=middle_row + SQUARES_EACH_WAY {
        for column in middle_column - SQUARES_EACH_WAY..=middle_column + SQUARES_EACH_WAY {
            let mut rng = CosmeticRng::new(((row << 32) ^ column) as u64);
            let square = DVec3::new(column as f64, 0.0, row as f64) + rng.jitter_vector(0.5).as_dvec3();
            let from_middle = (square * SQUARE_SIZE - middle).with_y(0.0).length() as f32;
            let opacity = strength * BY_METRES_FROM_MIDDLE.at(from_middle);
            if opacity == 0.0 {
                continue;
            }
            let source = on_snow(list.ground, square * SQUARE_SIZE);
            let from_eye = list.camera.relative(source);
            if list.camera.sees_sphere(from_eye, CULLING_RADIUS) {
                let opacity = opacity * NEAR_FADE.at(from_eye.length()) * exposure(list, source);
                queue_plume(list, from_eye, opacity, seconds + f64::from(rng.within(0.0..10.0)));
            }
        }
    }
}

/// From 0 on level snow to 1 on a crest that stands well over the ground to either side.
fn exposure(list: &DrawList, source: DVec3) -> f32 {
    const REACH: DVec3 = DVec3::new(7.0, 0.0, 0.0);
    const BY_METRES_PROUD: Ramp = Ramp { zero_at: 0.12, one_at: 0.8 };
    let beside = on_snow(list.ground, source - REACH).y.midpoint(on_snow(list.ground, source + REACH).y);
    BY_METRES_PROUD.at((source.y - beside) as f32)
}

/// Puffs that leave the crest one after another, and swell and thin as they go.
fn queue_plume(list: &mut DrawList, source: Vec3, opacity: f32, seconds: f64) {
    const PUFFS: u32 = 4;
    const LIFE_SECONDS: f32 = 1.3;
    /// In m/s.
    const LIFT: f32 = 1.1;
    const OPACITY: f32 = 0.85;
    // In metres.
    const FIRST_RADIUS: f32 = 0.3;
    const LAST_RADIUS: f32 = 1.4;
    /// The share of its life in which a puff appears, and the share of its thickness that is worn away by the end.
    const FADE_IN: f32 = 0.17;
    const LAST_WEAR: f32 = 0.6;

    if opacity == 0.0 {
        return;
    }
    let snow = airborne_snow_colour(list.daylight);
    let velocity = list.daylight.wind_velocity() + Vec3::Y * LIFT;
    for number in 0..PUFFS {
        let age = (seconds / f64::from(LIFE_SECONDS) + f64::from(number) / f64::from(PUFFS)).fract() as f32;
        let radius = FIRST_RADIUS.lerp(LAST_RADIUS, age);
        let centre = source + velocity * age * LIFE_SECONDS + Vec3::Y * FIRST_RADIUS;
        let colour = snow.extend(opacity * OPACITY * (age / FADE_IN).min(1.0) * (1.0 - age * age));
        let billboard = plain_billboard(centre, radius, velocity.normalize() * 2.0 * radius, colour, 1.0);
        list.blended.queue_puff(list.camera, Puff { billboard, shape: number % PUFF_SHAPES, wear: LAST_WEAR * age });
    }
}

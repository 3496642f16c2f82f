//! The endless run's avalanche, as rows of rolling billows.
//!
//! Its front is behind the camera until it is too late, so it is drawn as a crescent: its horns pour down
//! to either side of the rider, and close in as the front does. They bend with the rider's way, so that they never
//! cover it.

use crate::batches::Billboard;
use crate::math::{CosmeticRng, Ramp, map_position, precise, transform};
use crate::models::Model;
use crate::run_shape::{line_offset, snow_at, way_at};
use crate::scene::DrawList;
use glam::{DVec3, Quat, Vec3};
use powderline_sim::ForkWay;
use std::f32::consts::PI;
use std::ops::Range;

/// Metres between two billows across the slope, and how far each may stray.
const SPACING: f64 = 2.5;
const STRAY: f32 = 1.2;
const COLUMNS_EACH_SIDE: i32 = 22;
const ROWS: u64 = 4;
/// Once the front is past the rider by these many metres, it settles.
const FURY: Ramp = Ramp { zero_at: 34.0, one_at: 16.0 };
/// How far the horns reach ahead of the front, in metres, and how they do so by metres to the rider's side.
const HORN_LENGTH: f32 = 98.0;
const HORN_SHAPE: Ramp = Ramp { zero_at: 3.0, one_at: 50.0 };
/// The billows dwindle towards the horns' tips, by the same measure.
const TAPER: Ramp = Ramp { zero_at: 55.0, one_at: 44.0 };

/// The avalanche at one moment.
struct Avalanche {
    front: f64,
    rider: DVec3,
    way: ForkWay,
    /// Metres from that way's line to the rider. Columns are counted from the line.
    off_line: f64,
    seconds: f32,
}

/// One ball of snow. It is born at the front, swells as it falls back, and sinks into the rest.
struct Billow {
    centre: Vec3,
    radius: f32,
    /// How far through its life it is, from 0 to 1.
    age: f32,
    /// The share of its full size that it has.
    swell: f32,
}

/// `front` is how far down the slope it has come, and `seconds` turns its billows over.
pub(crate) fn queue(list: &mut DrawList, front: f64, rider: DVec3, seconds: f32) {
    const LEAST_RADIUS: f32 = 0.2;
    let track = list.ground.track(map_position(rider));
    let way = way_at(list.ground, track);
    let off_line = precise(track.offset) - line_offset(list.ground, rider.z, way);
    let avalanche = Avalanche { front, rider, way, off_line, seconds };
    let middle = (off_line / SPACING).round() as i32;
    for column in middle - COLUMNS_EACH_SIDE..=middle + COLUMNS_EACH_SIDE {
        for row in 0..ROWS {
            let mut rng = CosmeticRng::new((column as u64).wrapping_mul(ROWS).wrapping_add(row));
            let billow = avalanche.billow(list, &mut rng, column, row as f32);
            if billow.radius >= LEAST_RADIUS && list.camera.sees_sphere(billow.centre, billow.radius * 2.0) {
                billow.queue_ball(list, &mut rng);
                billow.queue_smoke(list, &mut rng);
            }
        }
    }
}

impl Avalanche {
    fn billow(&self, list: &DrawList, rng: &mut CosmeticRng, column: i32, row: f32) -> Billow {
        const LIVES_PER_SECOND: Range<f32> = 0.45..0.7;
        const SIZE_VARIETY: Range<f32> = 0.8..1.2;
        /// As a share of the radius.
        const CENTRE_OVER_SNOW: f32 = 0.35;
        // In metres.
        const RADIUS: f32 = 1.7;
        const RADIUS_PER_ROW: f32 = 0.9;
        const RADIUS_PER_METRE_ASIDE: f32 = 0.035;
        const FIRST_ROW_BEHIND: f32 = 1.0;
        const ROW_SPACING: f32 = 4.5;
        const RISE_PER_ROW: f32 = 1.1;

        let x = f64::from(column) * SPACING + f64::from(rng.jitter(STRAY));
        let aside = (x - self.off_line).abs() as f32;
        let age = (self.seconds * rng.within(LIVES_PER_SECOND) + rng.unit()).fract();
        let swell = (age * PI).sin().sqrt() * TAPER.at(aside) * FURY.at((self.front - self.rider.z) as f32);
        let full_radius = RADIUS + RADIUS_PER_ROW * row + aside * RADIUS_PER_METRE_ASIDE;
        let radius = swell * full_radius * rng.within(SIZE_VARIETY);

        let horn = HORN_LENGTH * HORN_SHAPE.at(aside);
        let behind = (row + age) * ROW_SPACING + FIRST_ROW_BEHIND;
        let progress = self.front + f64::from(horn - behind);
        let foot = snow_at(list.ground, progress, line_offset(list.ground, progress, self.way) + x).position;
        let height = radius * CENTRE_OVER_SNOW + row * RISE_PER_ROW * swell;
        Billow { centre: list.camera.relative(foot) + Vec3::Y * height, radius, age, swell }
    }
}

impl Billow {
    fn queue_ball(&self, list: &mut DrawList, rng: &mut CosmeticRng) {
        const PROPORTIONS: Vec3 = Vec3::new(1.15, 0.9, 1.0);
        const BRIGHTNESS: f32 = 1.22;
        // In radians.
        const ROLL_IN_A_LIFE: f32 = 3.0;
        const TILT: f32 = 3.0;

        let roll = Quat::from_rotation_x(self.age * ROLL_IN_A_LIFE) * Quat::from_rotation_z(rng.jitter(TILT));
        list.models.queue(
            Model::Ball,
            transform(PROPORTIONS * self.radius, roll, self.centre),
            Vec3::splat(BRIGHTNESS),
        );
    }

    /// Some billows trail a cloud, unless it would fill the picture.
    fn queue_smoke(&self, list: &mut DrawList, rng: &mut CosmeticRng) {
        const CHANCE: f32 = 0.5;
        const OPACITY: f32 = 0.7;
        const UNDERSIDE_SHADE: f32 = 0.4;
        // In radii of the billow.
        const NEAREST: f32 = 4.0;
        const FIRST_HEIGHT: f32 = 0.3;
        const SIZE: f32 = 1.7;

        if rng.chance(CHANCE * list.quality.detail().particle_density) && self.centre.length() > self.radius * NEAREST {
            let daylight = list.daylight;
            let opacity = self.swell * OPACITY;
            list.queue_billboard(Billboard {
                centre: self.centre + Vec3::Y * self.radius * (FIRST_HEIGHT + self.age),
                radius: self.radius * SIZE,
                streak: Vec3::ZERO,
                top_colour: daylight.sunlit.extend(opacity),
                bottom_colour: daylight.sunlit.lerp(daylight.shade, UNDERSIDE_SHADE).extend(opacity),
                hardness: 1.4,
            });
        }
    }
}

//! Falling snow, and the wisps inside a layer of cloud. Nothing is remembered: each flake and wisp is worked out from
//! the time, in a box that wraps round the eye.

use super::airborne_snow_colour;
use crate::batches::{Billboard, PUFF_SHAPES, Puff};
use crate::camera::Camera;
use crate::math::{CosmeticRng, Ramp, on_snow};
use crate::scene::DrawList;
use glam::{DVec3, FloatExt, Vec3, Vec4};

/// Flakes of one size, which fill a box of their own.
struct FlakeLayer {
    /// The box's side, in metres.
    box_size: f32,
    /// How many there are at full density: in clear air, which has a few to show speed by, and in the hardest squall.
    in_clear_air: f32,
    in_a_squall: f32,
    /// In metres.
    radius: f32,
    /// By metres from the eye.
    near_fade: Ramp,
}

const LAYERS: [FlakeLayer; 2] = [
    FlakeLayer {
        box_size: 18.0,
        in_clear_air: 70.0,
        in_a_squall: 1300.0,
        radius: 0.03,
        near_fade: Ramp { zero_at: 1.2, one_at: 3.0 },
    },
    FlakeLayer {
        box_size: 54.0,
        in_clear_air: 0.0,
        in_a_squall: 1900.0,
        radius: 0.1,
        near_fade: Ramp { zero_at: 9.0, one_at: 15.0 },
    },
];

pub(super) fn queue(list: &mut DrawList, seconds: f64, eye_velocity: Vec3) {
    if list.daylight.snowfall == 0.0 {
        queue_wisps(list, seconds);
    }
    for (seed, layer) in (0..).zip(&LAYERS) {
        layer.queue(list, CosmeticRng::new(seed), seconds, eye_velocity);
    }
}

impl FlakeLayer {
    fn queue(&self, list: &mut DrawList, mut rng: CosmeticRng, seconds: f64, eye_velocity: Vec3) {
        // In m/s.
        const FALL: f32 = 1.7;
        const DRIFT_JITTER: f32 = 0.55;
        /// The share of the wind's speed that a flake takes.
        const CARRIED: f32 = 0.4;
        /// A flake streaks by as far as the eye moves in this many seconds.
        const STREAK: f32 = 0.003;
        const SIZE_IN_CLEAR_AIR: f32 = 0.55;
        /// Flakes are paler than spray, so that they show against a night sky.
        const WHITENING: f32 = 0.35;
        const OPACITY: f32 = 0.9;
        const HARDNESS: f32 = 2.2;

        let light = list.daylight;
        let snow = airborne_snow_colour(light).lerp(Vec3::ONE, WHITENING);
        let mean_drift = light.wind_velocity() * CARRIED - Vec3::Y * FALL;
        let count = self.in_clear_air.lerp(self.in_a_squall, light.snowfall) * list.quality.detail().particle_density;
        let mean_radius = self.radius * SIZE_IN_CLEAR_AIR.lerp(1.0, light.snowfall.sqrt());
        for _ in 0..count as u32 {
            let drift = mean_drift + rng.jitter_vector(DRIFT_JITTER);
            let unwrapped = rng.jitter_vector(self.box_size).as_dvec3() + drift.as_dvec3() * seconds;
            let radius = mean_radius * rng.within(0.6..1.3);
            let Wrapped { centre, opacity } = wrap(list.camera, unwrapped, self.box_size);
            let opacity = opacity * self.near_fade.at(centre.length()) * OPACITY * (1.0 - light.shelter);
            if opacity > 0.0 && list.camera.sees_sphere(centre, radius) {
                list.queue_billboard(plain_billboard(
                    centre,
                    radius,
                    eye_velocity * STREAK,
                    snow.extend(opacity),
                    HARDNESS,
                ));
            }
        }
    }
}

/// Rags of cloud that rush past, well clear of the snow so that they never hide the way.
fn queue_wisps(list: &mut DrawList, seconds: f64) {
    const WISPS: f32 = 26.0;
    // In metres.
    const BOX_SIZE: f32 = 150.0;
    const RADIUS: std::ops::Range<f32> = 4.0..8.0;
    const NEAR_FADE: Ramp = Ramp { zero_at: 18.0, one_at: 40.0 };
    const BY_MIST: Ramp = Ramp { zero_at: 0.0, one_at: 0.3 };
    const OPACITY: f32 = 0.75;
    const WEAR: f32 = 0.15;

    let light = list.daylight;
    let strength = BY_MIST.at(light.mist) * OPACITY * (1.0 - light.shelter);
    if strength == 0.0 {
        return;
    }
    let colour = light.cloud_colour().lerp(light.sunlit, 0.6);
    let mut rng = CosmeticRng::new(LAYERS.len() as u64);
    for wisp in 0..(WISPS * list.quality.detail().particle_density) as u32 {
        let unwrapped = rng.jitter_vector(BOX_SIZE).as_dvec3() + light.wind_velocity().as_dvec3() * seconds;
        let radius = rng.within(RADIUS);
        let height = radius * rng.within(1.1..2.6);
        let level = wrap(list.camera, unwrapped.with_y(list.camera.eye.y), BOX_SIZE);
        let foot = list.camera.relative(on_snow(list.ground, list.camera.eye + level.centre.as_dvec3()));
        let centre = foot + Vec3::Y * height;
        let opacity = level.opacity * NEAR_FADE.at(centre.length()) * strength;
        if opacity > 0.0 && list.camera.sees_sphere(centre, 2.0 * radius) {
            let billboard = plain_billboard(centre, radius, list.camera.right * radius, colour.extend(opacity), 1.0);
            list.blended.queue_puff(list.camera, Puff { billboard, shape: wisp % PUFF_SHAPES, wear: WEAR });
        }
    }
}

/// A point that has been brought into the box before the eye.
struct Wrapped {
    centre: Vec3,
    /// It falls to 0 at the box's walls, where a point jumps to the other side.
    opacity: f32,
}

fn wrap(camera: &Camera, position: DVec3, box_size: f32) -> Wrapped {
    /// The share of its size by which the box's middle is ahead of the eye.
    const AHEAD: f32 = 0.45;
    const BY_SHARE_FROM_MIDDLE: Ramp = Ramp { zero_at: 0.5, one_at: 0.38 };
    let middle = camera.forward * box_size * AHEAD;
    let boxes_away = (position - camera.eye - middle.as_dvec3()) / f64::from(box_size);
    let in_box = (boxes_away - boxes_away.round()).as_vec3();
    Wrapped { centre: middle + in_box * box_size, opacity: BY_SHARE_FROM_MIDDLE.at(in_box.abs().max_element()) }
}

/// A billboard of one colour.
pub(super) fn plain_billboard(centre: Vec3, radius: f32, streak: Vec3, colour: Vec4, hardness: f32) -> Billboard {
    Billboard { centre, radius, streak, top_colour: colour, bottom_colour: colour, hardness }
}

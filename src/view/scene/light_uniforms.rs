//! Tells the shaders about one frame's light and weather.

use crate::camera::Camera;
use crate::conditions::Daylight;
use crate::gpu::Gpu;
use crate::math::Ramp;
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

/// The shadows of high cloud are the sum of four waves. These are their cycles for each metre along `x` and `z`.
const CLOUD_WAVES: [DVec2; 4] =
    [DVec2::new(0.0031, 0.0019), DVec2::new(-0.0023, 0.0043), DVec2::new(0.0079, -0.0031), DVec2::new(0.0047, 0.0113)];
/// In m/s.
const CLOUD_DRIFT: DVec2 = DVec2::new(11.0, -6.0);
const SHIMMER_SECONDS: f64 = 4.5;
/// The share of the way from full sun to full shade that the shadow of a cloud darkens the snow by.
const CLOUD_SHADOW_DEPTH: f32 = 0.3;

/// `seconds` is the clock that the clouds drift by.
pub(super) fn set(gpu: &mut Gpu, light: &Daylight, slope_normal: Vec3, camera: &Camera, seconds: f64) {
    set_colours(gpu, light);
    set_sun_shafts(gpu, light, camera);
    let uniforms = &mut gpu.uniforms;
    uniforms.mean_slope_light = slope_normal.dot(light.sun);
    uniforms.shimmer_phase = (seconds / SHIMMER_SECONDS).rem_euclid(1.0) as f32;
    uniforms.floodlight_gain = light.floodlight_gain();

    let under_clouds = camera.eye.xz() - CLOUD_DRIFT * seconds;
    uniforms.cloud_waves_x = Vec4::from(CLOUD_WAVES.map(|wave| wave.x as f32));
    uniforms.cloud_waves_z = Vec4::from(CLOUD_WAVES.map(|wave| wave.y as f32));
    uniforms.cloud_phases = Vec4::from(CLOUD_WAVES.map(|wave| wave.dot(under_clouds).rem_euclid(1.0) as f32));
    uniforms.cloud_shadow_loss = (Vec3::ONE - light.shade / light.sunlit) * light.cloud_shadows * CLOUD_SHADOW_DEPTH;
}

/// They fade as the sun leaves the picture, since only what is in the picture can cast them.
fn set_sun_shafts(gpu: &mut Gpu, light: &Daylight, camera: &Camera) {
    const BY_SHARE_FROM_MIDDLE: Ramp = Ramp { zero_at: 0.62, one_at: 0.46 };
    const STRENGTH: f32 = 1.3;
    let on_screen = camera.project(camera.eye + light.disc.as_dvec3() * 1000.0).unwrap_or(Vec2::NEG_ONE);
    let in_picture = BY_SHARE_FROM_MIDDLE.at((on_screen - 0.5).abs().max_element());
    gpu.uniforms.shaft_centre = Vec2::new(on_screen.x, 1.0 - on_screen.y);
    gpu.uniforms.shaft_colour = light.glow * STRENGTH * in_picture * (1.0 - light.darkness).powi(2);
}

/// The part that does not depend on where the eye is.
pub(crate) fn set_colours(gpu: &mut Gpu, light: &Daylight) {
    let uniforms = &mut gpu.uniforms;
    uniforms.sun_direction = light.sun;
    uniforms.disc_direction = light.disc;
    uniforms.sunlit_colour = light.sunlit;
    uniforms.shade_colour = light.shade;
    uniforms.zenith_colour = light.zenith;
    uniforms.horizon_colour = light.horizon;
    uniforms.valley_colour = light.valley;
    uniforms.glow_colour = light.glow;
    uniforms.darkness = light.darkness;
    uniforms.sun_strength = light.sun_strength;
    let mist = light.mist_profile();
    uniforms.mist = Vec2::new(mist.clear_within, mist.density);
}

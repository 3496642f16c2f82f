//! Tells `lighting.glsl` about one frame's light and weather.

use crate::conditions::Daylight;
use crate::gpu::Gpu;
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};

/// The shadows of high cloud are the sum of four waves. These are their cycles for each metre along `x` and `z`.
const CLOUD_WAVES: [DVec2; 4] =
    [DVec2::new(0.0031, 0.0019), DVec2::new(-0.0023, 0.0043), DVec2::new(0.0079, -0.0031), DVec2::new(0.0047, 0.0113)];
/// In m/s.
const CLOUD_DRIFT: DVec2 = DVec2::new(11.0, -6.0);
const SHIMMER_SECONDS: f64 = 4.5;
/// The share of the way from full sun to full shade that the shadow of a cloud darkens the snow by.
const CLOUD_SHADOW_DEPTH: f32 = 0.5;

/// `seconds` is the clock that the clouds drift by.
pub(super) fn set(gpu: &mut Gpu, light: &Daylight, slope_normal: Vec3, eye: DVec3, seconds: f64) {
    set_colours(gpu, light);
    let uniforms = &mut gpu.uniforms;
    uniforms.mean_slope_light = slope_normal.dot(light.sun);
    uniforms.shimmer_phase = (seconds / SHIMMER_SECONDS).rem_euclid(1.0) as f32;
    uniforms.floodlight_gain = light.floodlight_gain();

    let under_clouds = eye.xz() - CLOUD_DRIFT * seconds;
    uniforms.cloud_waves_x = Vec4::from(CLOUD_WAVES.map(|wave| wave.x as f32));
    uniforms.cloud_waves_z = Vec4::from(CLOUD_WAVES.map(|wave| wave.y as f32));
    uniforms.cloud_phases = Vec4::from(CLOUD_WAVES.map(|wave| wave.dot(under_clouds).rem_euclid(1.0) as f32));
    uniforms.cloud_shadow_loss = (Vec3::ONE - light.shade / light.sunlit) * light.cloud_shadows * CLOUD_SHADOW_DEPTH;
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
    uniforms.ice_colour = light.ice;
    uniforms.glow_colour = light.glow;
    uniforms.darkness = light.darkness;
    uniforms.sun_strength = light.sun_strength;
    let mist = light.mist_profile();
    uniforms.mist = Vec2::new(mist.clear_within, mist.density);
}

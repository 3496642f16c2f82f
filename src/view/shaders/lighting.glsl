// Put before every shader: the frame's uniforms, the lighting model and the haze. gpu/uniforms.rs describes each
// uniform. Positions are eye-relative metres. Colours are as displayed, and may pass 1 before exposure.

uniform mat4 u_view_projection;
uniform vec3 u_sun_direction;
uniform vec3 u_sunlit_colour;
uniform vec3 u_shade_colour;
uniform vec3 u_horizon_colour;
uniform vec3 u_valley_colour;
uniform vec3 u_ice_colour;
uniform vec3 u_glow_colour;
uniform float u_exposure;
uniform float u_mean_slope_light;
uniform float u_land_curvature;

// A point, fallen with the land that it stands on. course/curvature.rs does the same.
vec3 curve_away(vec3 point) {
    const float LEVEL_METRES = 450.0;
    float past = max(length(point.xz) - LEVEL_METRES, 0.0);
    return vec3(point.x, point.y - u_land_curvature * past * past, point.z);
}

// How sunlit a face is, from 0 to 1.
float sunshine(vec3 normal) {
    // The mean slope is neither dark nor fully lit, so that bumps show by both lightening and darkening.
    const float ON_MEAN_SLOPE = 0.62;
    const float CONTRAST = 2.6;
    // The bright side levels off gently, so that a slope that faces the sun keeps its shape.
    const float ROLL_OFF = 7.0;
    float turned = dot(normal, u_sun_direction) - u_mean_slope_light;
    return clamp(ON_MEAN_SLOPE + turned * CONTRAST / (1.0 + max(turned, 0.0) * ROLL_OFF), 0.0, 1.0);
}

// A surface under the sun and the sky. White is lit exactly as the snow is. Colours take a more neutral shade and a
// brighter sun, which keeps them rich.
vec3 light_surface(vec3 albedo, vec3 normal) {
    const float NEUTRAL_SHADE_GREY = 0.75;
    const float NEUTRAL_SHADE_TINT = 0.4;
    const float SKYLIGHT_ON_WALLS = 0.9;
    const float SKYLIGHT_FROM_ABOVE = 0.11;
    const float SUN_ON_COLOURS = 1.16;
    const float LESS_SUN_ON_WHITE = 0.16;

    float whiteness = min(albedo.r, min(albedo.g, albedo.b));
    vec3 neutral_shade = vec3(u_shade_colour.g) * NEUTRAL_SHADE_GREY + u_shade_colour * NEUTRAL_SHADE_TINT;
    vec3 shade = mix(neutral_shade, u_shade_colour, whiteness) * (SKYLIGHT_ON_WALLS + SKYLIGHT_FROM_ABOVE * normal.y);
    vec3 sun = u_sunlit_colour * (SUN_ON_COLOURS - LESS_SUN_ON_WHITE * whiteness);
    return albedo * mix(shade, sun, sunshine(normal));
}

// The light on cloth, which the sun shines through, so that it has no shaded side.
vec3 cloth_light() {
    return u_sunlit_colour * 0.5 + 0.5;
}

// The colour of endless air in a direction: pale at the horizon, deep in the valley, warm towards the sun.
vec3 haze_colour(vec3 direction) {
    // The sine of the angle down at which the valley's colour is whole.
    const float FULLY_IN_VALLEY = 0.4;
    const float GLOW = 0.5;
    float sunward = max(dot(direction, u_sun_direction), 0.0);
    float in_valley = smoothstep(0.0, FULLY_IN_VALLEY, -direction.y);
    float glow = sunward * sunward * GLOW * (1.0 - in_valley);
    return mix(u_horizon_colour, u_valley_colour, in_valley) + u_glow_colour * glow;
}

// How much of a point the haze hides: 0.2 at 300 m down the run, 0.55 at the last chunk, and all of it
// at the far edge of the skirt.
float haze_amount(vec3 point) {
    const float VALLEY_MIST_FROM = 60.0;
    const float VALLEY_MIST_TO = 800.0;
    const float FADE_OUT_FROM = 1500.0;
    const float FADE_OUT_TO = 2150.0;
    const float DENSITY_PER_METRE = 0.0007;

    float range = length(point);
    float through_mist = 1.0 - smoothstep(VALLEY_MIST_FROM, VALLEY_MIST_TO, -point.y);
    float before_edge = 1.0 - smoothstep(FADE_OUT_FROM, FADE_OUT_TO, range);
    return 1.0 - through_mist * before_edge / (1.0 + range * DENSITY_PER_METRE);
}

// A lit colour as it reaches the eye from a point, exposed.
vec3 through_haze(vec3 colour, vec3 point) {
    return mix(colour, haze_colour(normalize(point)), haze_amount(point)) * u_exposure;
}

// Put before every shader: the frame's uniforms, the lighting model and the haze. gpu/uniforms.rs describes each
// uniform. Positions are eye-relative metres. Colours are as displayed, and may pass 1 before exposure.

uniform mat4 u_view_projection;
uniform vec3 u_sun_direction;
uniform vec3 u_sunlit_colour;
uniform vec3 u_shade_colour;
uniform vec3 u_horizon_colour;
uniform vec3 u_valley_colour;
uniform vec3 u_glow_colour;
uniform vec3 u_zenith_colour;
uniform vec3 u_disc_direction;
uniform mat4 u_pools_a;
uniform mat4 u_pools_b;
uniform vec3 u_floodlight_gain;
uniform vec4 u_cloud_waves_x;
uniform vec4 u_cloud_waves_z;
uniform vec4 u_cloud_phases;
uniform vec3 u_cloud_shadow_loss;
uniform vec2 u_mist;
uniform float u_darkness;
uniform float u_sun_strength;
uniform float u_exposure;
uniform float u_mean_slope_light;
uniform vec2 u_horizon_drop;

// A point, fallen with the land that it stands on. `HorizonDrop` in scene/landscape.rs does the same.
vec3 curve_away(vec3 point) {
    float past = max(length(point.xz) - u_horizon_drop.x, 0.0);
    return vec3(point.x, point.y - u_horizon_drop.y * past * past, point.z);
}

// How sunlit a face is, from 0 to 1.
float sunshine(vec3 normal) {
    // The mean slope is neither dark nor fully lit, so that bumps show by both lightening and darkening.
    const float ON_MEAN_SLOPE = 0.66;
    const float CONTRAST = 3.1;
    // The bright side levels off gently, so that a slope that faces the sun keeps its shape.
    const float ROLL_OFF = 7.0;
    float turned = dot(normal, u_sun_direction) - u_mean_slope_light;
    return clamp(ON_MEAN_SLOPE + turned * CONTRAST / (1.0 + max(turned, 0.0) * ROLL_OFF), 0.0, 1.0);
}

// Snow in shade. Sunlight that has bounced about inside it comes out blue, so it is lighter than the sky makes it.
vec3 snow_shade() {
    const vec3 SCATTERED = vec3(0.17, 0.23, 0.48);
    return mix(u_shade_colour, u_sunlit_colour, SCATTERED);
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
    vec3 shade = mix(neutral_shade, snow_shade(), whiteness) * (SKYLIGHT_ON_WALLS + SKYLIGHT_FROM_ABOVE * normal.y);
    vec3 sun = u_sunlit_colour * (SUN_ON_COLOURS - LESS_SUN_ON_WHITE * whiteness);
    return albedo * mix(shade, sun, sunshine(normal));
}

// The light on cloth, which the sun shines through, so that it has no shaded side.
vec3 cloth_light() {
    const float WHITE_BY_DAY = 0.5;
    const float LOST_AT_NIGHT = 0.45;
    return mix(u_sunlit_colour, vec3(1.0), WHITE_BY_DAY - LOST_AT_NIGHT * u_darkness);
}

// How brightly each of four pools of floodlight lights a point.
vec4 pool_light(mat4 pools, vec3 point) {
    vec4 across = pools[0] - point.x;
    vec4 along = pools[1] - point.z;
    vec4 inside = max(1.0 - (across * across + along * along) * pools[2], 0.0);
    return inside * inside * pools[3];
}

// How far into the floodlight a point is, from 0 to 1.
float floodlight(vec3 point) {
    return min(dot(pool_light(u_pools_a, point) + pool_light(u_pools_b, point), vec4(1.0)), 1.0);
}

// How far into the shadow of a high cloud a point is, from 0 to 1, whether or not there is any cloud today.
float cloud_shadow(vec3 point) {
    const vec4 WEIGHTS = vec4(6.5, 5.0, 3.5, 3.0);
    const float CLEAR_BELOW = 9.6;
    vec4 waves = abs(fract(u_cloud_phases + u_cloud_waves_x * point.x + u_cloud_waves_z * point.z) * 2.0 - 1.0);
    return clamp(dot(waves, WEIGHTS) - CLEAR_BELOW, 0.0, 1.0);
}

// What floodlights and the shadows of clouds multiply a lit colour by.
vec3 local_light(vec3 point) {
    return mix(1.0 - u_cloud_shadow_loss * cloud_shadow(point), u_floodlight_gain, floodlight(point));
}

// The colour of endless air in a direction: pale at the horizon, deep in the valley, warm towards the sun.
vec3 haze_colour(vec3 direction) {
    // The sine of the angle down at which the valley's colour is whole.
    const float FULLY_IN_VALLEY = 0.4;
    const float GLOW = 0.5;
    float sunward = max(dot(direction, u_disc_direction), 0.0);
    sunward *= sunward;
    float in_valley = smoothstep(0.0, FULLY_IN_VALLEY, -direction.y);
    float glow = sunward * sunward * GLOW * (1.0 - in_valley);
    return mix(u_horizon_colour, u_valley_colour, in_valley) + u_glow_colour * glow;
}

// What a mirror shows of the sky in a direction: its colours, and the flare round the sun.
vec3 sky_reflection(vec3 direction) {
    const float ZENITH_PER_SINE = 1.6;
    vec3 sky = mix(haze_colour(direction), u_zenith_colour, clamp(direction.y * ZENITH_PER_SINE, 0.0, 1.0));
    float flare = max(dot(direction, u_sun_direction), 0.0);
    flare *= flare;
    flare *= flare;
    return sky + u_sunlit_colour * (flare * flare * u_sun_strength);
}

// How much of a point the haze and the mist hide. In clear air it is 0.13 at 300 m, and 0.43 at the skirt's skyline.
float haze_amount(vec3 point) {
    const float DENSITY_PER_METRE = 0.0005;
    float range = length(point);
    float mist = max(range - u_mist.x, 0.0) * u_mist.y;
    return 1.0 - 1.0 / (1.0 + range * DENSITY_PER_METRE + mist);
}

// The colour of a thing that gives its own light, as it reaches the eye from a point, exposed.
vec3 through_air(vec3 colour, vec3 point) {
    return mix(colour, haze_colour(normalize(point)), haze_amount(point)) * u_exposure;
}

// The same for a thing that is lit by the sun and the sky, and so by floodlights too.
vec3 through_haze(vec3 colour, vec3 point) {
    return through_air(colour * local_light(point), point);
}

// The snow at a vertex: its geomorphing and its light. snow_varyings.glsl describes the variants.

#ifdef VERTEX
uniform vec3 u_mesh_origin;
uniform vec2 u_morph_range;
uniform vec2 u_grain_range;
uniform vec2 u_detail_range;
uniform vec3 u_eye_in_pattern;
uniform float u_shadow_fade;
uniform float u_shadow_scale;
uniform float u_lane_half_width;

// As snow/vertex.rs lays them out. "Coarse" is what the next level of detail has at the same spot.
attribute vec4 a_position_and_coarse_height;
attribute vec4 a_slope_and_coarse_slope;
attribute vec4 a_cover_and_coarse_cover;
attribute vec4 a_convexities_and_track_position;
attribute vec4 a_materials;
attribute vec4 a_coarse_materials;

// Turns how far inside a patch of ice or powder a vertex is into how much of it there is.
const float COVER_SHARPNESS = 14.0;

// What is known of the snow at this vertex, once it is geomorphed.
struct Snow {
    vec3 point;
    float range;
    // The distance by which levels of detail are chosen.
    float lod_distance;
    // How far it has become the next level of detail, from 0 to 1.
    float morph;
    // How far ice and rock are drawn for each pixel, from 0 to 1. The vertices draw the rest.
    float detail;
    // Metres from a point that is fixed to the mountain, by which patterns are laid.
    vec3 in_pattern;
    // Two slow, unrelated waves from -1 to 1, which keep a texture's tiles from showing.
    vec2 gusts;
    vec3 normal;
    // How far inside a patch of ice it is, and one of deep snow. Each is negative outside.
    float ice_depth;
    float powder_depth;
    // The light that a crest adds, or a hollow takes.
    float crest_light;
    // As snow/vertex.rs describes them.
    float bareness;
    float glaze;
    float groomed;
    float road;
};

vec2 gusts_at(vec2 metres) {
    // The matrices hold whole numbers of waves to a period of the pattern.
    const float RADIANS_PER_METRE = 6.2831853 / PATTERN_PERIOD;
    const mat2 WAVES = mat2(23.0, -31.0, 11.0, 14.0);
    const mat2 WARP_WAVES = mat2(-9.0, 17.0, 19.0, 7.0);
    const float WARP = 1.8;
    vec2 angles = metres * RADIANS_PER_METRE;
    return sin(WAVES * angles + WARP * sin(WARP_WAVES * angles));
}

Snow read_snow() {
    // Crests catch more of the sky than hollows do, which shows a mogul from any side and in any shadow.
    const float LIGHT_PER_CONVEXITY = 1.5;
    const float DEEPEST_HOLLOW = -0.3;
    const float HIGHEST_CREST = 0.26;
    // The run's own bends are far sharper than a mogul, and would be dark in every hollow.
    const float CRESTS_GROOMED_AWAY = 0.35;
    // Snow is lit as if it lay in long, low drifts, which are too slight for a board to feel.
    const float DRIFT_SLOPE = 0.135;
    const float GROOMED_SLOPE = 0.07;

    vec3 position = a_position_and_coarse_height.xyz;
    float coarse_height = a_position_and_coarse_height.w;
    vec2 convexities = a_convexities_and_track_position.xy;

    Snow snow;
    snow.point = u_mesh_origin + position;
#if ON_COURSE
    snow.lod_distance = length(snow.point.xz);
#else
    snow.lod_distance = max(abs(snow.point.x), abs(snow.point.z));
#endif
    snow.morph = clamp((snow.lod_distance - u_morph_range.x) / (u_morph_range.y - u_morph_range.x), 0.0, 1.0);
    snow.point.y += (coarse_height - position.y) * snow.morph;
    snow.detail = 1.0 - smoothstep(u_detail_range.x, u_detail_range.y, snow.lod_distance);
    snow.in_pattern = snow.point + u_eye_in_pattern;
    snow.gusts = gusts_at(snow.in_pattern.xz);
#if ON_COURSE
    snow.point = curve_away(snow.point);
#endif
    snow.range = length(snow.point);
    vec2 cover = mix(a_cover_and_coarse_cover.xy, a_cover_and_coarse_cover.zw, snow.morph);
    snow.ice_depth = cover.x;
    snow.powder_depth = cover.y;
    vec4 materials = mix(a_materials, a_coarse_materials, snow.morph) / 255.0;
    snow.bareness = materials.x;
    snow.glaze = materials.y;
    // What blows over ice has never been groomed.
    snow.groomed = materials.z * (1.0 - clamp(cover.x * COVER_SHARPNESS + 0.5, 0.0, 1.0));
    snow.road = materials.w;
    vec2 slope = mix(a_slope_and_coarse_slope.xy, a_slope_and_coarse_slope.zw, snow.morph);
    slope += gusts_at(snow.in_pattern.zx * 2.0) * mix(DRIFT_SLOPE, GROOMED_SLOPE, snow.groomed) * snow.detail;
    snow.normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    float convexity = mix(convexities.x, convexities.y, snow.morph);
    snow.crest_light = clamp(convexity * LIGHT_PER_CONVEXITY, DEEPEST_HOLLOW, HIGHEST_CREST)
        * (1.0 - CRESTS_GROOMED_AWAY * snow.groomed);
    return snow;
}

// From 0 for the colour of shade to 1 for that of full sun.
float snow_light(Snow snow) {
    // Walls turn much further from the sun than bumps do. A gentler curve keeps their shape on both sides.
    const float GENTLE_SHARE = 0.28;
    const float GENTLE_ON_MEAN_SLOPE = 0.64;
    const float GENTLE_CONTRAST = 0.8;
    // Packed snow is brighter than deep snow, so that the run shows from far off.
    const float ADDED_BY_PACKING = 0.06;
    // Snow stops short of full white, which leaves room for the lit side of its grain.
    const float LEVELS_OFF_ABOVE = 0.75;
    const float LEVELLING = 0.3;
    const float GLANCING_SINE = 0.17;
    const float LOST_LOOKING_DOWN = 2.3;
    const float MOST_LOST = 0.7;
    const float FEET_METRES = 30.0;

    float turned = dot(snow.normal, u_sun_direction) - u_mean_slope_light;
    float sun = mix(sunshine(snow.normal), GENTLE_ON_MEAN_SLOPE + turned * GENTLE_CONTRAST, GENTLE_SHARE);
    float packing = clamp(0.5 - snow.powder_depth * COVER_SHARPNESS, 0.0, 1.0) * (0.5 + 0.5 * snow.groomed);
    float light = max(sun * (1.0 + packing * ADDED_BY_PACKING) + snow.crest_light, 0.0);
    light -= max(light - LEVELS_OFF_ABOVE, 0.0) * LEVELLING;
    // Snow is brightest at a glancing angle, and bluer where the eye looks down into it.
    float looking_down = max(-dot(snow.point, snow.normal) / snow.range - GLANCING_SINE, 0.0);
    float at_feet = 1.0 - smoothstep(0.0, FEET_METRES, snow.range);
    return min(light * (1.0 - min(looking_down * LOST_LOOKING_DOWN, MOST_LOST) * at_feet), 1.0);
}

// A colour in a cave or down a crevasse, where all the light has come through ice.
vec3 under_ice(vec3 colour, Snow snow) {
    const float FROM_GLAZE = 0.65;
    const vec3 THROUGH_ICE = vec3(0.36, 0.62, 0.92);
    return colour * mix(vec3(1.0), THROUGH_ICE, smoothstep(FROM_GLAZE, 1.0, snow.glaze));
}

// The colour in a cast shadow, which keeps some of the snow's shape.
vec3 shadow_colour(Snow snow, float light) {
    const float BRIGHTNESS = 0.98;
    const float LIGHT_KEPT = 0.08;
    const float CRESTS_KEPT = 0.2;
    return snow_shade() * (BRIGHTNESS + LIGHT_KEPT * light + CRESTS_KEPT * snow.crest_light);
}

// How much of the grain shows, from 0 to 1.
float grain_visibility(Snow snow) {
    // From far off, many tiles are seen at once, and would show as a pattern.
    const float WHOLE_WITHIN_METRES = 26.0;
    float visibility = 1.0 - smoothstep(u_grain_range.x, u_grain_range.y, snow.lod_distance);
    visibility *= min(WHOLE_WITHIN_METRES / snow.range, 1.0);
#if ON_COURSE
    // It is gone this far outside the lane, before the track's mesh dives into the hills, which have none.
    const float METRES_ASIDE = 16.0;
    const float FADE_PER_METRE = 0.2;
    float aside = abs(a_convexities_and_track_position.z);
    visibility *= clamp((u_lane_half_width + METRES_ASIDE - aside) * FADE_PER_METRE, 0.0, 1.0);
#endif
    return visibility;
}

// As v_tiles_and_depth.
vec4 tiles_and_depth(Snow snow) {
    const float EDGE_WIDTHS_PER_COVER = 60.0;
    // Gusts push the grain sideways by this many metres, but not a groomer's passes.
    const float WANDER = 1.1;
    vec2 on_track = a_convexities_and_track_position.zw;
#if ON_COURSE
    float across_hill = on_track.x;
#else
    float across_hill = a_position_and_coarse_height.x;
#endif
    float across_run = on_track.x + snow.gusts.x * WANDER * (1.0 - snow.groomed);
    across_hill += snow.gusts.y * WANDER * 2.0;
    vec3 tiles = vec3(across_hill, on_track.y, across_run) * SNOW_TILES_PER_METRE.xyx;
    return vec4(tiles, snow.powder_depth * EDGE_WIDTHS_PER_COVER + 0.5);
}
#endif


// The snow's vertex shader: geomorphing, lighting and haze. snow_varyings.glsl describes the variants.

#ifdef VERTEX
uniform vec3 u_mesh_origin;
uniform vec2 u_morph_range;
uniform float u_shadow_fade;
uniform vec2 u_piste_range;
uniform float u_shadow_scale;
uniform float u_lane_half_width;

// As snow/vertex.rs lays them out. "Coarse" is what the next level of detail has at the same spot.
attribute vec4 a_position_and_coarse_height;
attribute vec4 a_slope_and_coarse_slope;
attribute vec4 a_cover_and_coarse_cover;
attribute vec4 a_convexities_and_track_position;
#if SHAPED
attribute vec4 a_materials;
attribute vec4 a_coarse_materials;
#endif

// Turns how far inside a patch of ice or powder a vertex is into how much of it there is.
const float COVER_SHARPNESS = 14.0;

// What is known of the snow at this vertex, once it is geomorphed.
struct Snow {
    vec3 point;
    float range;
    // The greater of the distances along x and z, by which levels of detail are chosen.
    float lod_distance;
    // How far it has become the next level of detail, from 0 to 1.
    float morph;
    // Metres in the plane in which the grain lies.
    vec2 grain_position;
    vec2 slope;
    vec3 normal;
    // How far inside a patch of ice it is; negative outside.
    float ice_depth;
    // From 0 to 1.
    float powder;
    // The light that a crest adds, or a hollow takes.
    float crest_light;
#if SHAPED
    // Metres into deep snow; negative on packed snow.
    float into_deep;
    // As snow/vertex.rs describes them.
    float bareness;
    float glaze;
    float groomed;
    float road;
#endif
};

Snow read_snow() {
    // Crests catch more of the sky than hollows do, which shows a mogul from any side and in any shadow.
    const float LIGHT_PER_CONVEXITY = 1.7;
    const float DEEPEST_HOLLOW = -0.42;
    const float HIGHEST_CREST = 0.26;

    vec3 position = a_position_and_coarse_height.xyz;
    float coarse_height = a_position_and_coarse_height.w;
    vec2 convexities = a_convexities_and_track_position.xy;

    Snow snow;
    snow.point = u_mesh_origin + position;
    snow.lod_distance = max(abs(snow.point.x), abs(snow.point.z));
    snow.morph = clamp((snow.lod_distance - u_morph_range.x) / (u_morph_range.y - u_morph_range.x), 0.0, 1.0);
    snow.point.y += (coarse_height - position.y) * snow.morph;
#if ON_COURSE
    snow.point = curve_away(snow.point);
    snow.grain_position = a_convexities_and_track_position.zw;
#else
    snow.grain_position = position.xz;
#endif
    snow.range = length(snow.point);
    snow.slope = mix(a_slope_and_coarse_slope.xy, a_slope_and_coarse_slope.zw, snow.morph);
    snow.normal = normalize(vec3(-snow.slope.x, 1.0, -snow.slope.y));
    vec2 ice_and_powder = mix(a_cover_and_coarse_cover.xy, a_cover_and_coarse_cover.zw, snow.morph);
    snow.ice_depth = ice_and_powder.x;
    snow.powder = clamp(ice_and_powder.y * COVER_SHARPNESS + 0.5, 0.0, 1.0);
    float convexity = mix(convexities.x, convexities.y, snow.morph);
    snow.crest_light = clamp(convexity * LIGHT_PER_CONVEXITY, DEEPEST_HOLLOW, HIGHEST_CREST);
#if SHAPED
    const float METRES_PER_COVER = 12.5;
    // The run's own bends are far sharper than a mogul, and would be black in every hollow.
    const float CRESTS_GROOMED_AWAY = 0.6;
    vec4 materials = mix(a_materials, a_coarse_materials, snow.morph) / 255.0;
    snow.into_deep = min(ice_and_powder.y, -ice_and_powder.x * 4.0) * METRES_PER_COVER;
    snow.bareness = materials.x;
    snow.glaze = materials.y;
    snow.groomed = materials.z;
    snow.road = materials.w;
    snow.crest_light *= 1.0 - CRESTS_GROOMED_AWAY * snow.groomed;
#endif
    return snow;
}

// From 0 for the colour of shade to 1 for that of full sun.
float snow_light(Snow snow) {
    const float POWDER_PALENESS = 0.08;
    const float DARKEST = -0.08;
    float sun = mix(sunshine(snow.normal), 1.0, snow.powder * POWDER_PALENESS);
#if SHAPED
    // Walls turn much further from the sun than bumps do. A gentler curve keeps their shape on both sides.
    const float GENTLE_SHARE = 0.45;
    const float GENTLE_ON_MEAN_SLOPE = 0.66;
    const float GENTLE_CONTRAST = 0.8;
    float turned = dot(snow.normal, u_sun_direction) - u_mean_slope_light;
    sun = mix(sun, GENTLE_ON_MEAN_SLOPE + turned * GENTLE_CONTRAST, GENTLE_SHARE);
#endif
    float light = clamp(sun + snow.crest_light, DARKEST, 1.0);
#if TEXTURED
    // Snow at the rider's feet stops short of full white, which leaves room for the lit side of its grain.
    const float DIMMED_ABOVE = 0.6;
    const float DIMMING = 0.7;
    const float WHOLLY_WITHIN_METRES = 5.0;
    const float GONE_BY_METRES = 18.0;
    float at_feet = 1.0 - smoothstep(WHOLLY_WITHIN_METRES, GONE_BY_METRES, snow.range);
    light -= max(light - DIMMED_ABOVE, 0.0) * DIMMING * at_feet;
#endif
    return light;
}

// The shaped mountain has whole sheets of ice, which would look like water if they were as blue as a patch is.
vec3 ice_albedo() {
#if SHAPED
    const vec3 SCOURED = vec3(0.72, 0.79, 1.16);
    const float GREYNESS = 0.75;
    return mix(u_ice_colour, SCOURED * u_shade_colour.b, GREYNESS);
#else
    return u_ice_colour;
#endif
}

// Ice mirrors the sky, the more so at a glancing angle, and flares towards the sun.
vec3 ice_colour(vec3 ray, vec3 normal, float light) {
    const float IN_SHADE = 0.635;
    const float ADDED_BY_SUN = 0.44;
    const float REFLECTION_BRIGHTNESS = 1.1;
    const float FRESNEL = 0.04;
    const float SPECULAR = 0.9;

    float glance = 1.0 + dot(ray, normal);
    glance *= glance;
    float flare = max(dot(reflect(ray, normal), u_sun_direction), 0.0);
    flare *= flare;
    float reflection = glance * glance * FRESNEL + flare * flare * flare * SPECULAR;
    return mix(ice_albedo() * (IN_SHADE + ADDED_BY_SUN * light), u_sunlit_colour * REFLECTION_BRIGHTNESS, reflection);
}

// How much of the grain shows, from 0 to 1.
float grain_visibility(Snow snow) {
    const float WHOLE_WITHIN_METRES = 25.0;
#if GRAIN == NO_GRAIN
    return 0.0;
#elif ON_COURSE
    // course/mesh.rs has the same distance.
    const float GONE_BY_METRES = 70.0;
    // It is gone this far outside the lane, before the track's mesh dives into the hills, which have none.
    const float METRES_ASIDE = 16.0;
    const float FADE_PER_METRE = 0.2;
    float beside = clamp((u_lane_half_width + METRES_ASIDE - abs(snow.grain_position.x)) * FADE_PER_METRE, 0.0, 1.0);
    return (1.0 - smoothstep(WHOLE_WITHIN_METRES, GONE_BY_METRES, snow.range)) * beside;
#else
    return 1.0 - smoothstep(WHOLE_WITHIN_METRES, u_morph_range.y, snow.lod_distance);
#endif
}

#if TEXTURED
// How far a groomer has combed the snow, from 0 to 1.
float grooming(Snow snow) {
#if ON_COURSE
    return clamp(u_lane_half_width + 1.0 - abs(snow.grain_position.x), 0.0, 1.0) * (1.0 - snow.powder);
#elif SHAPED
    return snow.groomed;
#else
    // A piste runs down the middle of its chunk.
    const float MIDDLE_METRES = 40.0;
    const float HALF_WIDTH_METRES = 30.0;
    const float END_FADE_PER_METRE = 0.1;
    const float SIDE_FADE_PER_METRE = 0.5;
    vec2 at = snow.grain_position;
    float within_ends = min(at.y - u_piste_range.x, u_piste_range.y - at.y) * END_FADE_PER_METRE;
    float within_sides = (HALF_WIDTH_METRES - abs(at.x - MIDDLE_METRES)) * SIDE_FADE_PER_METRE;
    return clamp(min(within_ends, within_sides), 0.0, 1.0);
#endif
}

// As v_grain_strengths.
vec4 grain_strengths(Snow snow, float visibility, float nearness) {
    const float FAR_RIPPLES = 0.65;
    const float ADDED_NEARBY = 1.2;
    const float SMOOTHED_BY_POWDER = 0.1;
    const float SMOOTHED_BY_GROOMING = 0.25;
    const float CORDUROY = 0.5;

    float groomed = grooming(snow);
    float fine = nearness;
    float ripples = (FAR_RIPPLES + ADDED_NEARBY * nearness) * (1.0 - SMOOTHED_BY_POWDER * snow.powder)
        * (1.0 - SMOOTHED_BY_GROOMING * groomed) * visibility;
    float corduroy = groomed * CORDUROY * visibility;
#if ON_COURSE
    // A lane is combed nearly flat, which leaves its shading to show the banks and the shadows.
    const float FINE_KEPT = 0.9;
    const float FINE_COMBED_OUT = 0.3;
    const float RIPPLES_KEPT = 0.75;
    const float RIPPLES_COMBED_OUT = 0.33;
    const float CORDUROY_KEPT = 0.8;
    fine *= FINE_KEPT - groomed * FINE_COMBED_OUT;
    ripples *= RIPPLES_KEPT - groomed * RIPPLES_COMBED_OUT;
    corduroy *= CORDUROY_KEPT;
#elif SHAPED
    // The texture's corduroy runs down the fall line, which this run does not.
    const float COMBED_OUT = 0.68;
    fine *= 1.0 - groomed * COMBED_OUT;
    ripples *= 1.0 - groomed * COMBED_OUT;
    corduroy = 0.0;
#endif
    return vec4(fine, ripples, corduroy, visibility);
}
#endif

// As v_ripple_phases_and_depth. Gusts and the lie of the snow bend the ripples, and gusts scour some patches smooth.
vec3 ripples(Snow snow, float nearness, float ice) {
    // One turn to a chunk. The matrices hold whole numbers of waves to a chunk, so that neighbours meet.
    const float RADIANS_PER_METRE = 0.0785398;
    const mat2 GUST_WAVES = mat2(9.0, -5.0, 4.0, 7.0);
    const mat2 GUST_WARP_WAVES = mat2(-4.0, 11.0, 7.0, 3.0);
    const float GUST_WARP = 1.8;
    const mat2 RIPPLES_PER_METRE = mat2(1.2, -0.35, 0.45, 0.3);
    const vec2 BEND_BY_SLOPE = vec2(9.0, 5.0);
    const vec2 BEND_BY_GUSTS = vec2(0.9, 0.45);
    const float SMOOTHED_BY_ICE = 0.65;
    const float MEAN_DEPTH = 0.95;
    const float SCOURING = 0.6;

    vec2 angles = snow.grain_position * RADIANS_PER_METRE;
    vec2 gusts = sin(GUST_WAVES * angles + GUST_WARP * sin(GUST_WARP_WAVES * angles));
    float bend = dot(snow.slope, BEND_BY_SLOPE);
    vec2 phases = RIPPLES_PER_METRE * snow.grain_position + vec2(bend, -0.5 * bend) + gusts * BEND_BY_GUSTS;
    float depth = nearness * (1.0 - SMOOTHED_BY_ICE * ice) * (MEAN_DEPTH + SCOURING * gusts.y);
#if ON_COURSE
    const float KEPT_ON_A_LANE = 0.8;
    const float RESTORED_BY_POWDER = 0.2;
    depth *= KEPT_ON_A_LANE + RESTORED_BY_POWDER * snow.powder;
#elif SHAPED
    const float COMBED_OUT = 0.9;
    depth *= 1.0 - COMBED_OUT * snow.groomed;
#endif
    return vec3(phases, depth);
}

// The colour in a cast shadow, which keeps a little of the snow's shape.
vec3 shadow_colour(Snow snow, float light, float ice) {
    const float BRIGHTNESS = 0.93;
    const float LIGHT_KEPT = 0.09;
    const float CRESTS_KEPT = 0.2;
    const float SHADE_IN_ICE = 0.4;
    const float ICE_BRIGHTNESS = 0.9;
    const float ICE_KEPT = 0.7;
    vec3 on_snow = u_shade_colour * (BRIGHTNESS + LIGHT_KEPT * light + CRESTS_KEPT * snow.crest_light);
    vec3 on_ice = mix(ice_albedo(), u_shade_colour, SHADE_IN_ICE) * ICE_BRIGHTNESS;
    return mix(on_snow, on_ice, ice * ICE_KEPT);
}

void main() {
    const float NEARNESS_LOST_PER_METRE = 0.04;
    const float ICE_EDGE_SHARPENING = 50.0;
    const float SHADOW_EDGE_SHARPENING = 4.0;
    // The banks to either side throw light back into a lane.
    const float COURSE_SHADOW_STRENGTH = 0.76;

    Snow snow = read_snow();
    gl_Position = u_view_projection * vec4(snow.point, 1.0);

    vec3 ray = snow.point / snow.range;
    float light = snow_light(snow);
    vec3 as_snow = mix(u_shade_colour, u_sunlit_colour, light);
    vec3 as_ice = ice_colour(ray, snow.normal, light);
    float ice = clamp(snow.ice_depth * COVER_SHARPNESS + 0.5, 0.0, 1.0);
    float haze = haze_amount(snow.point);
    float transmitted = (1.0 - haze) * u_exposure;
    float grain = grain_visibility(snow);
    float nearness = grain / (1.0 + snow.range * NEARNESS_LOST_PER_METRE);

#if SHAPED
    // A groomer's passes fade before they can shimmer.
    const float PASSES_GONE_BY_METRES = 130.0;
    vec3 position = a_position_and_coarse_height.xyz;
    vec2 off_run_and_strata = a_convexities_and_track_position.zw;
    float strata = off_run_and_strata.y + (a_position_and_coarse_height.w - position.y) * snow.morph;
    float passes = snow.groomed * (1.0 - ice) * max(1.0 - snow.range / PASSES_GONE_BY_METRES, 0.0);
    v_run = vec4(snow.into_deep, off_run_and_strata.x, passes, ice);
    v_face_colour_and_bareness = vec4(through_haze(face_colour(snow.normal, snow.glaze), snow.point), snow.bareness);
    v_plan_strata_and_glaze = vec4(position.xz, strata, snow.glaze);
    v_road_detail_and_clarity = road_detail_and_clarity(position.z, snow.road, snow.lod_distance, haze);
#endif

#if TEXTURED
    v_grain_strengths = grain_strengths(snow, grain, nearness);
    // The fragment shader's crisp edge of the ice takes over from the vertices' soft one as the eye comes near.
    float ice_depth = snow.ice_depth * (COVER_SHARPNESS + ICE_EDGE_SHARPENING * nearness);
    v_ice_depth_and_colour = vec4(ice_depth, (as_ice - as_snow) * transmitted * grain);
    ice *= 1.0 - grain;
#elif GRAIN == RIPPLES
    v_ripple_phases_and_depth = ripples(snow, nearness, ice);
#endif

    vec3 in_sun = mix(as_snow, as_ice, ice);
    v_sunlit = in_sun * transmitted + haze_colour(ray) * haze * u_exposure;

#if SHADOWED
    vec3 loss = (in_sun - shadow_colour(snow, light, ice)) * transmitted * (1.0 - snow.morph * u_shadow_fade);
#if ON_COURSE
    loss *= COURSE_SHADOW_STRENGTH;
#endif
    v_shadow_loss_and_sharpness = vec4(loss, 1.0 + nearness * SHADOW_EDGE_SHARPENING);
#endif

#if SHADOWED || TEXTURED
    v_mesh_position = a_position_and_coarse_height.xz * (ON_COURSE == 1 ? u_shadow_scale : 1.0);
#endif
#if ON_COURSE && TEXTURED
    v_grain_position = snow.grain_position;
#endif
}
#endif

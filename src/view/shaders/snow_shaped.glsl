// What the shaped mountain adds to the snow's shader: the run's edge, grooming, cracks in ice, bare faces and roads.

#if SHAPED
// Metres into deep snow, metres outside the run, how groomed it is, and how icy.
varying vec4 v_run;
// A bare face as it reaches the eye, and how bare it is.
varying vec4 v_face_colour_and_bareness;
// Metres from the mesh's origin along x and z, the height among the strata, and how far a face is ice.
varying vec4 v_plan_strata_and_glaze;
// From -1 to 1 across a road, whether there is one, how much detail shows, and how much light the haze lets through.
varying vec4 v_road_detail_and_clarity;

#ifdef VERTEX
uniform vec2 u_road_range;
uniform vec3 u_rock_colour;

// Ice glows from within, so it has hardly a shaded side.
vec3 face_colour(vec3 normal, float glaze) {
    const float ICE_LIT_FROM_OUTSIDE = 0.35;
    vec3 ice = mix(PALE_ICE, DEEP_ICE, max(glaze * 2.0 - 1.0, 0.0));
    ice = mix(ice * cloth_light(), light_surface(ice, normal), ICE_LIT_FROM_OUTSIDE);
    return mix(light_surface(u_rock_colour, normal), ice, min(glaze * 2.0, 1.0));
}

vec4 road_detail_and_clarity(float metres_down, float road, float lod_distance, float haze) {
    // The coarsest chunks are merged, and so lose their own origins. Whatever needs one is gone before then.
    const float WHOLE_WITHIN_METRES = 240.0;
    const float GONE_BY_METRES = 335.0;
    float detail = 1.0 - smoothstep(WHOLE_WITHIN_METRES, GONE_BY_METRES, lod_distance);
    float width = max(u_road_range.y - u_road_range.x, 0.01);
    return vec4((metres_down - u_road_range.x) / width * 2.0 - 1.0, road, detail, 1.0 - haze);
}
#else
uniform sampler2D u_stone;

// From 0 to 1 and back, once for each whole number.
float zigzag(float phase) {
    return abs(fract(phase) * 2.0 - 1.0);
}

// The run is smooth and bright, in a groomer's passes. Deep snow is lumpy and bluer, behind a shaded step.
vec3 add_run(vec3 colour, vec4 from_above) {
    const vec3 SHADING = vec3(1.0, 0.76, 0.38);
    const float EDGE_WOBBLE = 0.9;
    const float EDGE_SHARPNESS = 5.0;
    const float STEP_METRES = 0.9;
    const float STEP_SHADE = 0.17;
    const float DEEP_SHADE = 0.14;
    const float LUMPS = 0.42;
    const float PASSES_PER_METRE = 0.42;
    const float PASS_SHADE = 0.07;
    const float SEAM_FROM = 0.88;
    const float SEAM_SHADE = 0.7;
    const float PACKED_LIGHT = 0.05;
    const float CRACKS = 0.5;
    const float SCOURING = 0.22;
    float detail = v_road_detail_and_clarity.z;
    float lump = (from_above.a - 0.5) * detail;

    float into_deep = v_run.x + lump * EDGE_WOBBLE;
    float deep = clamp(into_deep * EDGE_SHARPNESS + 0.5, 0.0, 1.0);
    float on_step = clamp(1.0 - into_deep / STEP_METRES, 0.0, 1.0);
    float pass = zigzag(v_run.y * PASSES_PER_METRE);
    float combed = (pass - 0.5) * PASS_SHADE + max(pass - SEAM_FROM, 0.0) * SEAM_SHADE;
    float on_packed = combed * v_run.z - PACKED_LIGHT - (from_above.b * detail * CRACKS + lump * SCOURING) * v_run.w;
    float shade = mix(on_packed, DEEP_SHADE + on_step * STEP_SHADE - lump * LUMPS, deep);
    return colour * (1.0 - SHADING * shade * v_road_detail_and_clarity.w);
}

// Rock in strata, with snow on its ledges; or ice, which is fluted from top to bottom.
vec3 add_face(vec3 colour, float sun) {
    // A whole number of tiles fit a chunk, and mountain/chunk_mesh.rs wraps the strata after a whole number too.
    const vec2 TILES_PER_METRE = vec2(0.075, 0.046875);
    const vec3 ICE_TILES_PER_METRE = vec3(0.1, 0.0125, 0.015625);
    const float RAGGEDNESS = 1.25;
    const float SMOOTHED_ON_ICE = 0.5;
    const float EDGE_SHARPNESS = 16.0;
    const float CONTRAST = 1.15;
    const float IN_SHADOW = 0.8;
    vec3 at = v_plan_strata_and_glaze.xyz;
    float ice = step(0.25, v_plan_strata_and_glaze.w);
    float roughness = v_road_detail_and_clarity.z * (1.0 - SMOOTHED_ON_ICE * ice);
    float bareness = v_face_colour_and_bareness.w;

    vec2 on_rock = vec2(at.x + at.y, at.z) * TILES_PER_METRE;
    vec3 on_ice = at * ICE_TILES_PER_METRE;
    vec2 stone = (texture2D(u_stone, mix(on_rock, vec2(on_ice.x + on_ice.y, on_ice.z), ice)).rg - 0.5) * roughness;
    float bare = clamp((bareness - 0.5 + stone.g * RAGGEDNESS * min(bareness * 3.0, 1.0)) * EDGE_SHARPNESS, 0.0, 1.0);
    float light = 1.0 + (stone.r * CONTRAST - (1.0 - IN_SHADOW) * (1.0 - sun)) * v_road_detail_and_clarity.w;
    return mix(colour, v_face_colour_and_bareness.rgb * light, bare);
}

// Asphalt between ragged banks, with a line down each side and a dashed one down the middle.
vec3 add_road(vec3 colour, float lump) {
    // These multiply the snow's colour, so they take its light and its shadows.
    const vec3 ASPHALT = vec3(0.25, 0.25, 0.27);
    const vec3 YELLOW_PAINT = vec3(1.1, 0.88, 0.25);
    const float SIDE_LINE_AT = 0.8;
    const float LINE_HALF_WIDTH = 0.035;
    const float SHARPNESS = 60.0;
    const float DASHES_PER_METRE = 0.15;
    const float BANK_WOBBLE = 0.2;
    float aside = abs(v_road_detail_and_clarity.x);

    float dash = step(0.45, fract(v_plan_strata_and_glaze.x * DASHES_PER_METRE));
    vec2 lines = clamp((LINE_HALF_WIDTH - vec2(abs(aside - SIDE_LINE_AT), aside)) * SHARPNESS, 0.0, 1.0);
    vec3 surface = mix(mix(ASPHALT, vec3(1.0), lines.x), YELLOW_PAINT, lines.y * dash);
    float inside = min(1.0 - aside, v_road_detail_and_clarity.y - 0.5) + lump * BANK_WOBBLE;
    float shown = clamp(inside * SHARPNESS, 0.0, 1.0) * v_road_detail_and_clarity.z * v_road_detail_and_clarity.w;
    return colour * mix(vec3(1.0), surface, shown);
}

vec3 add_shape(vec3 colour, float sun) {
    // Three tiles fit a chunk.
    const float TILES_PER_METRE = 0.0375;
    vec4 from_above = texture2D(u_stone, v_plan_strata_and_glaze.xy * TILES_PER_METRE);
    colour = add_run(colour, from_above);
    if (v_road_detail_and_clarity.y > 0.0) {
        colour = add_road(colour, from_above.a - 0.5);
    }
    if (v_face_colour_and_bareness.w > 0.0) {
        colour = add_face(colour, sun);
    }
    return colour;
}
#endif
#endif


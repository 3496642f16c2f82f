// Where the shaped mountain has no snow: faces of rock or of blue ice, and roads.

#ifdef VERTEX
uniform vec3 u_rock_colour;

// Ice glows from within, so it has hardly a shaded side.
vec3 face_colour(Snow snow) {
    const float DEEPEST = 0.8;
    const float ICE_LIT_FROM_OUTSIDE = 0.35;
    vec3 ice = mix(PALE_ICE, DEEP_ICE, max(snow.glaze * 2.0 - 1.0, 0.0) * DEEPEST);
    ice = mix(ice * cloth_light(), light_surface(ice, snow.normal), ICE_LIT_FROM_OUTSIDE);
    return mix(light_surface(u_rock_colour, snow.normal), ice, min(snow.glaze * 2.0, 1.0));
}

// How much of a face a vertex shows, where it is too far off for its rock and its ledges to be told apart.
float distant_face(Snow snow) {
    const float BARE_FROM = 0.45;
    const float BAREST = 0.5;
    return smoothstep(BARE_FROM, 1.0, snow.bareness) * BAREST * (1.0 - snow.detail);
}
#endif

#if BARE
// A bare face as it reaches the eye, and how bare it is.
varying vec4 v_face_colour_and_bareness;
// Its position in the stone's tiles, and how much more it faces across the hill than down it.
varying vec4 v_stone_tiles_and_facing;
// From -1 to 1 across a road, whether there is one, how far a face is ice, and how much light the haze lets through.
varying vec4 v_road_glaze_and_clarity;

#ifdef VERTEX
uniform vec2 u_road_range;

void pass_face(Snow snow, vec3 colour, float clarity) {
    const float TILES_PER_METRE = 30.0 / PATTERN_PERIOD;
    // Gusts' waves fold the strata by this many metres.
    const float FOLDING = 0.25;
    // The coarsest chunks are merged, and so lose their own origins. A road needs one, and is gone before then.
    const float ROAD_WHOLE_WITHIN_METRES = 220.0;
    const float ROAD_GONE_BY_METRES = 290.0;

    v_face_colour_and_bareness = vec4(colour, snow.bareness * snow.detail);
    vec3 tiles = (snow.in_pattern + vec3(0.0, snow.gusts.x * FOLDING, 0.0)) * TILES_PER_METRE;
    v_stone_tiles_and_facing = vec4(tiles, abs(snow.normal.x) - abs(snow.normal.z));
    float road_width = max(u_road_range.y - u_road_range.x, 0.01);
    float across_road = (a_position_and_coarse_height.z - u_road_range.x) / road_width * 2.0 - 1.0;
    float road_lost = smoothstep(ROAD_WHOLE_WITHIN_METRES, ROAD_GONE_BY_METRES, snow.lod_distance);
    float road = snow.road * snow.detail * (1.0 - road_lost);
    v_road_glaze_and_clarity = vec4(across_road, road, snow.glaze, clarity);
}
#else
uniform sampler2D u_stone;

// Asphalt between ragged banks, with a line down each side and a dashed one down the middle.
vec3 add_road(vec3 colour, float raggedness) {
    // These multiply the snow's colour, so they take its light and its shadows.
    const vec3 ASPHALT = vec3(0.25, 0.25, 0.27);
    const vec3 YELLOW_PAINT = vec3(1.1, 0.88, 0.25);
    const float SIDE_LINE_AT = 0.8;
    const float LINE_HALF_WIDTH = 0.035;
    const float SHARPNESS = 60.0;
    const float DASHES_PER_TILE = 3.0;
    const float BANK_WOBBLE = 0.1;
    float aside = abs(v_road_glaze_and_clarity.x);

    float dash = step(0.45, fract(v_stone_tiles_and_facing.x * DASHES_PER_TILE));
    vec2 lines = clamp((LINE_HALF_WIDTH - vec2(abs(aside - SIDE_LINE_AT), aside)) * SHARPNESS, 0.0, 1.0);
    vec3 surface = mix(mix(ASPHALT, vec3(1.0), lines.x), YELLOW_PAINT, lines.y * dash);
    float inside = min(1.0 - aside, v_road_glaze_and_clarity.y - 0.5) + raggedness * BANK_WOBBLE;
    return colour * mix(vec3(1.0), surface, clamp(inside * SHARPNESS, 0.0, 1.0) * v_road_glaze_and_clarity.w);
}

// Rock in strata, with snow on its ledges; or ice, which is veined and layered.
vec3 add_face(vec3 colour, float sun) {
    // Strata fall this far for each metre down the hill, so that they run along a wall beside the run.
    const float DIP = 0.5;
    const float SHARPENING = -0.5;
    const float RAGGEDNESS = 1.05;
    const float SMOOTHED_ON_ICE = 0.75;
    const float EDGE_SHARPNESS = 30.0;
    // What is darker is bluer.
    const vec3 CONTRAST = vec3(1.5, 1.35, 1.0);
    const float LOST_IN_SHADOW = 0.2;
    vec3 tiles = v_stone_tiles_and_facing.xyz;
    float bareness = v_face_colour_and_bareness.w;
    float is_ice = step(0.25, v_road_glaze_and_clarity.z);

    // The texture is laid along whichever axis stretches it less.
    vec2 position = v_stone_tiles_and_facing.w > 0.0 ? vec2(tiles.z, tiles.y + tiles.z * DIP) : tiles.xy;
    // The channels are the rock's lightness, its shedding and the ice's lightness, as snow/textures/stone.rs has them.
    vec3 stone = texture2D(u_stone, position, SHARPENING).rgb - 0.5;
    if (v_road_glaze_and_clarity.y > 0.0) {
        colour = add_road(colour, stone.b);
    }
    float shedding = stone.g * RAGGEDNESS * (1.0 - SMOOTHED_ON_ICE * is_ice) * min(bareness * 2.0, 1.0);
    float bare = clamp((bareness - 0.5 + shedding) * EDGE_SHARPNESS, 0.0, 1.0);
    vec3 light = CONTRAST * mix(stone.r, stone.b, is_ice) - LOST_IN_SHADOW * (1.0 - sun);
    return mix(colour, v_face_colour_and_bareness.rgb * (1.0 + light * v_road_glaze_and_clarity.w), bare);
}
#endif
#endif


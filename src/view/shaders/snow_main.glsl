// The snow's two stages, and its grain and shadows. snow_varyings.glsl describes the variants.

#ifdef VERTEX
void main() {
    const float SHAPE_KEPT_UNDER_CLOUD = 0.4;
    const float GRAIN_ADDED_BY_GUSTS = 0.25;

    Snow snow = read_snow();
    gl_Position = u_view_projection * vec4(snow.point, 1.0);

    float haze = haze_amount(snow.point);
    // Floodlights brighten everything, but a cloud can take only the sun, and so leaves shade as it is.
    vec3 local = local_light(snow.point);
    vec3 under_cloud = min(local, 1.0);
    vec3 transmitted = max(local, 1.0) * (1.0 - haze) * u_exposure;
    vec3 air = haze_colour(snow.point / snow.range) * haze * u_exposure;

    float light = snow_light(snow);
    vec3 as_snow = mix(snow_shade(), u_sunlit_colour, light);
    as_snow = max(as_snow * under_cloud, mix(snow_shade(), as_snow, SHAPE_KEPT_UNDER_CLOUD));
    vec3 as_ice = under_ice(ice_colour(snow, as_snow), snow);
    as_snow = under_ice(as_snow, snow);
    vec3 in_sun = mix(as_snow, as_ice, distant_ice(snow));
    vec3 as_face = face_colour(snow) * under_cloud;
    in_sun = mix(in_sun, as_face, distant_face(snow));
    float grain = 0.0;
#if GRAIN != NO_GRAIN
    grain = grain_visibility(snow) * (1.0 - haze);
    v_groomed = snow.groomed;
#endif
    v_sunlit_and_grain = vec4(in_sun * transmitted + air, grain * (1.0 + snow.gusts.y * GRAIN_ADDED_BY_GUSTS));
#if GRAIN != NO_GRAIN || ICY
    v_tiles_and_depth = tiles_and_depth(snow);
#endif
#if SKIPS_ROWS
    // The grain's rows in a metre, over the pixels in a radian of a usual picture.
    const float ROWS_PER_METRE_OF_RANGE = 25.6 / 650.0;
    const float LEAST_SINE = 0.05;
    float glancing_sine = max(-dot(snow.point, snow.normal) / snow.range, LEAST_SINE);
    v_rows_per_pixel = snow.range * ROWS_PER_METRE_OF_RANGE / glancing_sine;
#endif
#if ICY
    pass_ice(snow, as_ice * dot(transmitted, BRIGHTNESS_WEIGHTS) + air);
#endif
#if BARE
    pass_face(snow, as_face * transmitted + air, 1.0 - haze);
#endif
#if SHADOWED
    v_shadow_loss = max(in_sun - shadow_colour(snow, light), 0.0) * transmitted * (1.0 - snow.morph * u_shadow_fade);
    v_shadow_position = a_position_and_coarse_height.xz * (u_shadow_scale * (SHADOW_MAP_SIDE - 1.0) / CHUNK_SIZE);
#endif
}
#else
uniform sampler2D u_shadow_map;
uniform sampler2D u_grain;

// The fine detail at one pixel.
struct Grain {
    // The light that it adds; negative in a hollow.
    float relief;
    float glint;
};

#if GRAIN != NO_GRAIN
// The channels are wind-packed, deep and groomed snow, and glints, as snow/textures/snow.rs paints them.
Grain read_grain() {
    // The ground is seen so nearly edge on that the mipmap which would be chosen is needlessly blurred across it.
    const float SHARPENING = -2.0;
    // A groomer leaves a shaded step at the edge of the deep snow, which is this many edges wide.
    const float STEP_WIDTH = 4.0;
    const float STEP_SHADE = 0.26;
    float depth = v_tiles_and_depth.w;

    // Packed snow is laid along the run, and deep snow down the hill.
    vec2 position = vec2(depth > 0.5 ? v_tiles_and_depth.x : v_tiles_and_depth.z, v_tiles_and_depth.y);
#if SKIPS_ROWS
    // Where pixels pass over rows anyway, all read the same few, which then stay in a software renderer's cache.
    const float FROM_ROWS_PER_PIXEL = 2.2;
    const float ROWS_READ = 128.0;
    if (v_rows_per_pixel > FROM_ROWS_PER_PIXEL) position.y = floor(position.y * ROWS_READ) / ROWS_READ;
#endif
    vec4 texel = texture2D(u_grain, position, SHARPENING);
    float on_step = max(STEP_SHADE - depth * (STEP_SHADE / STEP_WIDTH), 0.0) * v_groomed;
    float relief = mix(mix(texel.r, texel.b, v_groomed), texel.g - on_step, clamp(depth, 0.0, 1.0)) - 0.5;
#if GRAIN == TWO_LAYERS
    const vec2 FINE_TILES = vec2(3.5, 5.0);
    const float FINE_RELIEF = 0.55;
    const float FINE_COMBED_OUT = 0.25;
    const float GLINT_FROM = 0.12;
    const float GLINT = 1.6;
    vec4 fine = texture2D(u_grain, v_tiles_and_depth.xy * FINE_TILES, SHARPENING);
    relief += (fine.g - 0.5) * (FINE_RELIEF - FINE_COMBED_OUT * v_groomed);
    // Crystals glint most on the edges that face the sun.
    return Grain(relief, max(fine.a + texel.a * 0.5 - GLINT_FROM, 0.0) * max(GLINT + relief * 8.0, 0.0));
#else
    const float GLINT = 0.45;
    return Grain(relief, texel.a * GLINT);
#endif
}
#else
Grain read_grain() {
    return Grain(0.0, 0.0);
}
#endif

#if SHADOWED
float read_shadow_ramp() {
#if SHADOWS == PACKED
    vec2 texel = floor(v_shadow_position);
    vec2 share = v_shadow_position - texel;
    vec4 corners = texture2D(u_shadow_map, (texel + 0.5) * (1.0 / SHADOW_MAP_SIDE));
    vec2 rows = mix(corners.xz, corners.yw, share.x);
    return mix(rows.x, rows.y, share.y);
#else
    return texture2D(u_shadow_map, (v_shadow_position + 0.5) / SHADOW_MAP_SIDE).a;
#endif
}
#endif

void main() {
    // Roughly the share of each colour that comes from the sun, so that hollows are blue.
    const vec3 CONTRAST = vec3(1.5, 1.16, 0.52);
    const float RELIEF_IN_SHADOW = 0.75;

    Grain grain = read_grain();
    vec3 colour = v_sunlit_and_grain.rgb;
    // From 0 in a shadow to 1 in the open.
    float sun = 1.0;
#if SHADOWED
    // The map holds a ramp across each shadow's edge, which is sharpened near the eye and wanders with the grain.
    const float EDGE_WOBBLE = 1.2;
    const float SHARPENING = 3.0;
    float ramp = read_shadow_ramp() * (1.0 - grain.relief * EDGE_WOBBLE);
    sun = clamp(0.5 - (ramp - 0.5) * (1.0 + v_sunlit_and_grain.w * SHARPENING), 0.0, 1.0);
    colour -= v_shadow_loss * (1.0 - sun);
#endif
#if GRAIN != NO_GRAIN
    float strength = v_sunlit_and_grain.w;
    float relief = grain.relief * strength * mix(RELIEF_IN_SHADOW, 1.0, sun);
    colour *= 1.0 + CONTRAST * relief + grain.glint * strength * sun * u_sun_strength;
#endif
#if ICY
    colour = add_ice(colour, sun);
#endif
#if BARE
    colour = add_face(colour, sun);
#endif
    gl_FragColor = vec4(colour, 1.0);
}
#endif

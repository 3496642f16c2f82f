// Ice underfoot: scoured and grey-blue, with cracks, a sheen, and snow blown over it and over its edge.

#if ICY
// Clear ice as it reaches the eye, and the depth of snow that has been scoured off it.
varying vec4 v_ice_colour_and_scouring;
// The phase of the bands of sheen, and how much of the ice is drawn for each pixel.
varying vec2 v_sheen_and_detail;
#endif

#ifdef VERTEX
// Blue counts most, so that ice is never less blue than the snow beside it.
const vec3 BRIGHTNESS_WEIGHTS = vec3(0.1, 0.25, 0.65);

// Ice takes the light's brightness and the shade's hue, since a warm light would turn it to mud. It pales at a
// glancing angle, and flares towards the sun.
vec3 ice_colour(Snow snow, vec3 as_snow) {
    const vec3 ALBEDO = vec3(0.57, 0.77, 0.99);
    const float SHADE_HUE = 0.36;
    const float SUN_IN_SHADE = 0.3;
    const float FRESNEL = 0.08;
    const float FLARE = 0.45;
    const float FLARE_TIGHTNESS = 8.0;

    vec3 ray = snow.point / snow.range;
    float brightness = dot(mix(as_snow, u_sunlit_colour, SUN_IN_SHADE), BRIGHTNESS_WEIGHTS);
    vec3 light = mix(vec3(1.0), snow_shade() / snow_shade().b, SHADE_HUE) * brightness;
    float glance = 1.0 + min(dot(ray, snow.normal), 0.0);
    glance *= glance;
    float flare = pow(max(dot(reflect(ray, snow.normal), u_sun_direction), 0.0), FLARE_TIGHTNESS);
    vec3 ice = mix(ALBEDO * light, light, glance * glance * FRESNEL);
    return mix(ice, vec3(brightness), flare * FLARE * u_sun_strength);
}

// How much ice a vertex shows, where it is too far off for its snow and cracks to be told apart.
float distant_ice(Snow snow) {
    const float SHARE_BARE = 0.62;
    const float PATCHINESS = 0.2;
    float inside = clamp(snow.ice_depth * COVER_SHARPNESS + 0.5, 0.0, 1.0);
    return inside * (SHARE_BARE + PATCHINESS * snow.gusts.y) * (1.0 - snow.detail);
}

#if ICY
void pass_ice(Snow snow, vec3 colour) {
    // The texture's snow is a half deep on average, and never less than this is, ICE_REACH outside the edge.
    const float SHALLOWEST = 0.12;
    const float AT_EDGE = 0.47;
    const float MOST_SCOURED = 0.69;
    const float SCOURED_BY_GUSTS = 0.1;
    const float SHEEN_BANDS = 1.7;

    float by_edge = AT_EDGE + snow.ice_depth * (AT_EDGE - SHALLOWEST) / ICE_REACH;
    v_ice_colour_and_scouring = vec4(colour, min(by_edge, MOST_SCOURED + SCOURED_BY_GUSTS * snow.gusts.y));
    // The bands stand still in the view while the ice runs under them, as reflections do.
    vec3 mirrored = reflect(snow.point / snow.range, snow.normal);
    v_sheen_and_detail = vec2((mirrored.x + mirrored.y * 0.5) * SHEEN_BANDS, snow.detail);
}
#endif
#elif ICY
uniform sampler2D u_ice;

// `snow` is the colour without it.
vec3 add_ice(vec3 snow, float sun) {
    // Whole numbers of its tiles fit a chunk too.
    const vec2 TILES_PER_SNOW_TILE = vec2(1.0, 1.5);
    const float SHARPENING = -1.75;
    const float EDGE_SHARPNESS = 45.0;
    const float MILKY = 0.5;
    const float DUSTED_FROM = 0.07;
    const float DUSTING = 4.0;
    const float SHEEN_FROM = 0.7;
    const float SHEEN = 1.9;
    const float FAINTEST_CRACKS = 0.4;
    const vec3 IN_SHADOW = vec3(0.76, 0.83, 0.94);
    // What makes clear ice white.
    const vec3 WHITENING = vec3(0.88, 0.44, 0.15);

    // The channels are milkiness, cracks and the depth of blown snow, as snow/textures/ice.rs paints them.
    vec3 ice = texture2D(u_ice, v_tiles_and_depth.xy * TILES_PER_SNOW_TILE, SHARPENING).rgb;
    float cleared = v_ice_colour_and_scouring.w - ice.b;
    float band = abs(fract(v_sheen_and_detail.x + ice.r * 0.5) * 2.0 - 1.0);
    float sheen = max(band - SHEEN_FROM, 0.0) * SHEEN;
    float dust = max(DUSTED_FROM - cleared, 0.0) * DUSTING;
    // Far off, a crack is thinner than a pixel and would flicker, so it fades as the snow's grain does.
    float cracks = ice.g * (FAINTEST_CRACKS + v_sunlit_and_grain.w);
    float whiteness = ice.r * MILKY + dust + sheen + cracks;
    vec3 colour = v_ice_colour_and_scouring.rgb * (1.0 + WHITENING * min(whiteness, 1.0));
    colour *= mix(IN_SHADOW, vec3(1.0), sun);
    return mix(snow, colour, clamp(cleared * EDGE_SHARPNESS, 0.0, 1.0) * v_sheen_and_detail.y);
}
#endif


// The skirt: the valley's far sides, with ribs and gullies, woods low down and rock high up.

// The light on the snow as it reaches the eye, and how much of the texture's relief shows.
varying vec4 v_light_and_relief;
varying vec3 v_air;
// The position in the texture's tiles, and the levels above which it shows rock and woods.
varying vec4 v_tiles_and_levels;

#ifdef VERTEX
uniform vec3 u_mesh_origin;

attribute vec3 a_position;
attribute vec3 a_normal;
// Its position in tiles, and how rocky and how wooded it is, from 0 to 1.
attribute vec4 a_tiles_and_cover;

void main() {
    // The chunks have no such texture, so it begins beyond the furthest that they reach, to the side and ahead.
    const vec2 BEGINS_AT_METRES = vec2(290.0, 720.0);
    const float WHOLE_BY = 1.35;
    // No texel is as high as the first, and most are higher than the second.
    const vec2 LEVELS = vec2(0.95, 0.42);
    const float SLOPE_LIGHT = 0.8;

    vec3 point = curve_away(u_mesh_origin + a_position);
    vec2 beyond = abs(point.xz) / BEGINS_AT_METRES;
    float shown = smoothstep(1.0, WHOLE_BY, max(beyond.x, beyond.y));
    float haze = haze_amount(point);
    vec3 light = mix(snow_shade(), u_sunlit_colour, sunshine(a_normal) * SLOPE_LIGHT) * local_light(point);
    v_light_and_relief = vec4(light * (1.0 - haze) * u_exposure, shown);
    v_air = haze_colour(normalize(point)) * haze * u_exposure;
    vec2 levels = mix(LEVELS.xx, LEVELS.yy, a_tiles_and_cover.zw * sqrt(shown));
    v_tiles_and_levels = vec4(a_tiles_and_cover.xy, levels);
    gl_Position = u_view_projection * vec4(point, 1.0);
}
#else
uniform sampler2D u_hillside;
uniform vec3 u_rock_colour;

void main() {
    // What is in shade is bluer.
    const vec3 CONTRAST = vec3(0.62, 0.48, 0.22);
    const vec2 SHARPNESS = vec2(22.0, 7.0);
    const float ROCK_LIGHTNESS = 1.15;

    // The channels are as snow/textures/hillside.rs paints them.
    vec3 texel = texture2D(u_hillside, v_tiles_and_levels.xy).rgb;
    vec2 cover = clamp((texel.gb - v_tiles_and_levels.zw) * SHARPNESS, 0.0, 1.0);
    vec3 albedo = mix(mix(vec3(1.0), WOODS, cover.y), u_rock_colour * ROCK_LIGHTNESS, cover.x);
    vec3 relief = 1.0 + CONTRAST * ((texel.r - 0.5) * v_light_and_relief.w);
    gl_FragColor = vec4(albedo * relief * v_light_and_relief.rgb + v_air, 1.0);
}
#endif

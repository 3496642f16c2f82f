// Instanced models, lit at their vertices.
// With DITHERED, only the share of the pixels that is the instance's opacity is drawn.
// With SNOW_LADEN, snow lies on part of each face, with a crisp edge that costs no triangles.
// With STONY, it is rock: the stone's texture shades it, and makes ragged the edge of the snow that lies on it.
// With GLASSY, whatever is blue is ice, in which the ice's texture shows clouds and cracks.

#ifdef SNOW_LADEN
// The colour under the snow, and how much snow would cover it, once clamped, on the spine of a bough.
varying vec4 v_colour_and_snow_cover;
// The snow's colour, and the fourth root of how much less covers it towards a notch, which rounds its edge into lobes.
varying vec4 v_snow_colour_and_notch;
#else
varying vec4 v_colour_and_opacity;
#endif
#ifdef STONY
varying vec4 v_snow_colour_and_depth;
#endif
#if defined(STONY) || defined(GLASSY)
// The position in the texture's tiles, and how much of it shows.
varying vec3 v_tiles_and_strength;
#endif

#ifdef VERTEX
attribute vec3 a_position;
// One that is two long marks cloth or, with SNOW_LADEN, a notch between two boughs. One that is three long marks
// a lamp.
attribute vec3 a_normal;
// In bytes. Its alpha says how far the instance's tint colours it or, with SNOW_LADEN or STONY, how deep the
// snow is.
attribute vec4 a_colour;
// The instance.
attribute vec3 a_x_axis;
attribute vec3 a_y_axis;
attribute vec3 a_z_axis;
attribute vec3 a_origin;
attribute vec4 a_tint_and_opacity;

// The alpha at which the snow's edge lies, and the metres at which that edge spans the whole range of alpha.
const float SNOW_EDGE = 0.66;
const float SNOW_EDGE_SHARPNESS = 3000.0;
// The depth that a tree has shed, so that it shows as much green as its full model does.
const float SHED = 0.035;
const float LOST_AT_NOTCH = 0.42;

// By the matrix of cofactors, which is right under any scale or shear.
vec3 world_normal() {
    vec3 x = cross(a_y_axis, a_z_axis) * a_normal.x;
    vec3 y = cross(a_z_axis, a_x_axis) * a_normal.y;
    vec3 z = cross(a_x_axis, a_y_axis) * a_normal.z;
    return normalize(x + y + z);
}

// The texture is laid along whichever axes stretch it least, and begins somewhere else on each instance.
vec2 texture_tiles(vec3 normal) {
    const float TILES_PER_METRE = 0.085;
    const vec2 DIP = vec2(0.25, 0.15);
    const float LEVEL_FROM = 0.8;
    const float TILES_PER_TINT = 23.0;
    vec3 metres = a_x_axis * a_position.x + a_y_axis * a_position.y + a_z_axis * a_position.z;
    float along = abs(normal.x) > abs(normal.z) ? metres.z : metres.x;
    vec2 laid = abs(normal.y) > LEVEL_FROM ? metres.xz : vec2(along, metres.y + dot(metres.xz, DIP));
    return laid * TILES_PER_METRE + normalize(a_x_axis).xz + a_tint_and_opacity.r * TILES_PER_TINT;
}

// The texture fades with distance, before its detail can break up into specks.
float texture_strength(vec3 point) {
    const float WHOLE_WITHIN_METRES = 18.0;
    return min(WHOLE_WITHIN_METRES / length(point), 1.0) * (1.0 - haze_amount(point));
}

void main() {
    vec3 point = curve_away(a_x_axis * a_position.x + a_y_axis * a_position.y + a_z_axis * a_position.z + a_origin);
    vec3 normal = world_normal();
    vec4 colour = a_colour / 255.0;
    vec3 tint = a_tint_and_opacity.rgb;
    bool is_marked = dot(a_normal, a_normal) > 2.0;
#ifdef SNOW_LADEN
    float sharpness = SNOW_EDGE_SHARPNESS / length(point);
    float snow_cover = (colour.a - SNOW_EDGE - SHED) * sharpness + 0.5;
    // Bark, which no snow is near, takes no tint.
    vec3 albedo = colour.a > 0.0 ? colour.rgb * tint : colour.rgb;
    v_colour_and_snow_cover = vec4(through_haze(light_surface(albedo, normal), point), snow_cover);
    float notch = is_marked ? pow(LOST_AT_NOTCH * sharpness, 0.25) : 0.0;
    v_snow_colour_and_notch = vec4(through_haze(light_surface(vec3(1.0), normal), point), notch);
#elif defined(STONY)
    v_colour_and_opacity = vec4(through_haze(light_surface(colour.rgb * tint, normal), point), a_tint_and_opacity.a);
    // Snow rounds off the facets that it lies on.
    vec3 snow = light_surface(vec3(1.0), normalize(normal + vec3(0.0, 1.0, 0.4)));
    v_snow_colour_and_depth = vec4(through_haze(snow, point), colour.a - SNOW_EDGE);
    v_tiles_and_strength = vec3(texture_tiles(normal), texture_strength(point));
#else
    vec3 albedo = colour.rgb * mix(vec3(1.0), tint, colour.a);
    vec3 lit = is_marked ? albedo * cloth_light() : light_surface(albedo, normal);
    bool is_lamp = dot(a_normal, a_normal) > 6.0;
    v_colour_and_opacity = vec4(through_air(is_lamp ? albedo : lit * local_light(point), point), a_tint_and_opacity.a);
#endif
#ifdef GLASSY
    const float ICINESS_PER_BLUENESS = 3.0;
    float iciness = min((colour.b - colour.r) * ICINESS_PER_BLUENESS, 1.0);
    v_tiles_and_strength = vec3(texture_tiles(normal), texture_strength(point) * iciness);
#endif
    gl_Position = u_view_projection * vec4(point, 1.0);
}
#else
// The steps of the R2 low-discrepancy sequence, which make an even dither with no visible grid.
const vec2 DITHER_STEPS = vec2(0.75487767, 0.56984029);

#if defined(STONY) || defined(GLASSY)
uniform sampler2D u_detail;
#endif

void main() {
#ifdef DITHERED
    if (v_colour_and_opacity.a <= fract(dot(floor(gl_FragCoord.xy), DITHER_STEPS))) discard;
#endif
#ifdef SNOW_LADEN
    float notch = v_snow_colour_and_notch.a * v_snow_colour_and_notch.a;
    float snow = clamp(v_colour_and_snow_cover.a - notch * notch, 0.0, 1.0);
    gl_FragColor = vec4(mix(v_colour_and_snow_cover.rgb, v_snow_colour_and_notch.rgb, snow), 1.0);
#elif defined(STONY)
    // What is darker is bluer.
    const vec3 CONTRAST = vec3(1.5, 1.35, 1.0);
    const float RAGGEDNESS = 0.62;
    const float EDGE_SHARPNESS = 70.0;
    vec2 stone = (texture2D(u_detail, v_tiles_and_strength.xy, -1.0).rg - 0.5) * v_tiles_and_strength.z;
    vec3 rock = v_colour_and_opacity.rgb * (1.0 + CONTRAST * stone.r);
    float snow = clamp((v_snow_colour_and_depth.a - stone.g * RAGGEDNESS) * EDGE_SHARPNESS, 0.0, 1.0);
    gl_FragColor = vec4(mix(rock, v_snow_colour_and_depth.rgb, snow), 1.0);
#elif defined(GLASSY)
    const float MEAN_MILKINESS = 0.36;
    const float CRACKS = 0.55;
    const vec3 WHITENING = vec3(0.62, 0.62, 0.34);
    vec2 ice = texture2D(u_detail, v_tiles_and_strength.xy, -1.0).rg;
    float whiteness = (ice.r - MEAN_MILKINESS + ice.g * CRACKS) * v_tiles_and_strength.z;
    gl_FragColor = vec4(v_colour_and_opacity.rgb + WHITENING * (whiteness * v_colour_and_opacity.b), 1.0);
#else
    gl_FragColor = vec4(v_colour_and_opacity.rgb, 1.0);
#endif
}
#endif

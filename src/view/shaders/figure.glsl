// People: one instanced mesh, skinned by dual quaternions and lit at its vertices.
// Each instance has a row of u_figures, which batches/figures.rs writes: its bones, and then its paints.
// With DITHERED, only the share of the pixels that is the instance's opacity is drawn.

varying vec4 v_colour_and_opacity;
// The second is how steeply the edge of a print rises.
varying vec4 v_print_colour_and_sharpness;
varying vec2 v_print_point;

#ifdef VERTEX
uniform highp sampler2D u_figures;

attribute vec3 a_position;
attribute vec3 a_normal;
// These two are in bytes.
attribute vec4 a_bones_share_and_paint;
attribute vec4 a_print_brightness_and_looseness;
// The instance. Its wind is at most 1 long, and the phase is that of its flutter.
attribute vec4 a_origin_and_opacity;
attribute vec4 a_wind_and_phase;
attribute float a_row;

vec4 texel(float column) {
    return texture2D(u_figures, vec2((column + 0.5) / ROW_TEXELS, a_row));
}

// Four numbers, whose high bytes are in one texel and whose low bytes are in the next.
vec4 numbers(float column) {
    vec4 share = (texel(column) * 256.0 + texel(column + 1.0)) / 257.0;
    return (share * 2.0 - 1.0) * LARGEST_NUMBER;
}

vec3 rotate(vec4 turn, vec3 point) {
    return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) + turn.w * point);
}

// Blends the vertex's two bones. Unlike matrices, dual quaternions keep the bulk of a knee that is bent double.
void skin(out vec3 point, out vec3 normal) {
    vec2 columns = a_bones_share_and_paint.xy * 4.0;
    vec4 first = numbers(columns.x);
    vec4 second = numbers(columns.y);
    float share = a_bones_share_and_paint.z / 255.0;
    vec2 weights = vec2(1.0 - share, dot(first, second) < 0.0 ? -share : share);
    weights /= length(first * weights.x + second * weights.y);
    vec4 turn = first * weights.x + second * weights.y;
    vec4 dual = numbers(columns.x + 2.0) * weights.x + numbers(columns.y + 2.0) * weights.y;
    point = rotate(turn, a_position) + 2.0 * (turn.w * dual.xyz - dual.w * turn.xyz + cross(turn.xyz, dual.xyz));
    normal = rotate(turn, a_normal);
}

// Loose cloth fills on its lee side, and ripples run down the wind.
void flutter(inout vec3 point, inout vec3 normal) {
    const float RIPPLE_METRES = 0.008;
    const float FILL_METRES = 0.035;
    const float RIPPLE_TILT = 0.22;
    const float RADIANS_PER_METRE = 21.0;
    const vec3 RIPPLE_SLANT = vec3(5.0, 13.0, 3.0);

    vec3 wind = a_wind_and_phase.xyz;
    float looseness = a_print_brightness_and_looseness.w / 255.0;
    float phase = dot(point, wind) * RADIANS_PER_METRE + dot(a_position, RIPPLE_SLANT) - a_wind_and_phase.w;
    float in_lee = max(dot(normal, wind), 0.0);
    float ripple = sin(phase) * RIPPLE_METRES * (length(wind) + in_lee);
    point += (normal * ripple + wind * in_lee * FILL_METRES) * looseness;
    normal = normalize(normal - wind * cos(phase) * RIPPLE_TILT * looseness);
}

// What a mirror shows: the snow, a bright horizon, and the sky deepening above it.
vec3 surroundings(vec3 direction) {
    return mix(u_sunlit_colour * 0.8, sky_reflection(direction), smoothstep(-0.25, 0.0, direction.y));
}

// The world's light, and what rounds a figure out and lifts it from the snow: a darker underside, and a rim of sky.
vec3 light_figure(vec3 albedo, float gloss, vec3 normal, vec3 point) {
    const float EDGE_ON_DARKENING = 0.2;
    // Between the floodlights, a rider keeps their colours.
    const float FILL_AT_NIGHT = 0.35;
    const float BOUNCED_OFF_SNOW = 0.26;
    const float RIM = 0.26;
    const float HIGHLIGHT = 0.55;
    const float HIGHLIGHT_TIGHTNESS = 18.0;
    const float MIRROR_GLOSS = 0.9;

    vec3 ray = normalize(point);
    float edge_on = 1.0 - abs(dot(normal, ray));
    vec3 reflected = reflect(ray, normal);
    vec3 mirrored = surroundings(reflected);
    vec3 lit = light_surface(albedo, normal) + albedo * u_darkness * FILL_AT_NIGHT * (1.0 - floodlight(point));
    lit += albedo * u_sunlit_colour * BOUNCED_OFF_SNOW * (1.0 - sunshine(normal)) * (1.0 - edge_on);
    lit *= 1.0 - EDGE_ON_DARKENING * edge_on * (1.0 - 0.6 * normal.y);
    lit += mirrored * edge_on * edge_on * RIM * (0.55 + 0.45 * normal.y);
    if (gloss > MIRROR_GLOSS) {
        // A coated lens tints the snow, and gives back the sky as it is.
        lit = mix(albedo * (0.35 + 0.8 * mirrored), mirrored, smoothstep(-0.1, 0.45, reflected.y));
    }
    float highlight = pow(max(dot(reflected, u_sun_direction), 0.0), HIGHLIGHT_TIGHTNESS);
    return through_haze(lit + u_sunlit_colour * highlight * gloss * HIGHLIGHT, point);
}

// Where the vertex is in the atlas, for the print at some place in it.
vec2 print_point(float place) {
    float row = floor((place + 0.5) / ATLAS_PRINTS.x);
    vec2 within = (a_print_brightness_and_looseness.xy / 255.0 * (PRINT_TEXELS - 1.0) + 0.5) / PRINT_TEXELS;
    return (vec2(place - row * ATLAS_PRINTS.x, row) + within) / ATLAS_PRINTS;
}

void main() {
    // The edge of a print is about a pixel wide.
    const float SHARPNESS_AT_A_METRE = 42.0;
    const float LEAST_SHARPNESS = 1.5;

    float paint_column = FIRST_PAINT_TEXEL + a_bones_share_and_paint.w * 2.0;
    vec4 colour_and_gloss = texel(paint_column);
    vec4 print_colour_and_place = texel(paint_column + 1.0);
    float gloss = colour_and_gloss.a;
    float brightness = a_print_brightness_and_looseness.z / 255.0;

    vec3 point;
    vec3 normal;
    skin(point, normal);
    flutter(point, normal);
    point = curve_away(point + a_origin_and_opacity.xyz);

    vec3 colour = light_figure(colour_and_gloss.rgb * brightness, gloss, normal, point);
    vec3 print_colour = light_figure(print_colour_and_place.rgb * brightness, gloss, normal, point);
    v_colour_and_opacity = vec4(colour, a_origin_and_opacity.w);
    v_print_colour_and_sharpness = vec4(print_colour, max(SHARPNESS_AT_A_METRE / length(point), LEAST_SHARPNESS));
    v_print_point = print_point(floor(print_colour_and_place.a * 255.0 + 0.5));
    // What is not worn has no gloss, and is put outside the picture.
    gl_Position = gloss > 0.0 ? u_view_projection * vec4(point, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
#else
uniform sampler2D u_prints;

void main() {
    // The same dither as model.glsl has, so that a rider and their gadgets dissolve as one.
    const vec2 DITHER_STEPS = vec2(0.75487767, 0.56984029);
    const float SEAM_DARKENING = 0.26;
#ifdef DITHERED
    if (v_colour_and_opacity.a <= fract(dot(floor(gl_FragCoord.xy), DITHER_STEPS))) discard;
#endif
    vec2 distances = texture2D(u_prints, v_print_point).rg - 0.5;
    vec2 trim_and_seam = clamp(distances * v_print_colour_and_sharpness.a + 0.5, 0.0, 1.0);
    vec3 colour = mix(v_colour_and_opacity.rgb, v_print_colour_and_sharpness.rgb, trim_and_seam.x);
    gl_FragColor = vec4(colour * (1.0 - SEAM_DARKENING * trim_and_seam.y), 1.0);
}
#endif

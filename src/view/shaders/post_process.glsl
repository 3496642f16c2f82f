// Brings the render target to the screen. With GRADED it adds motion blur, bloom, sun shafts, a tone curve, a colour
// grade and a vignette.

varying vec2 v_uv;

#ifdef VERTEX
attribute vec2 a_position;

void main() {
    v_uv = a_position * 0.5 + 0.5;
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#else
uniform sampler2D u_scene;

#ifdef GRADED
uniform vec2 u_blur_centre;
uniform float u_blur_step;
uniform float u_aspect_ratio;
uniform vec2 u_shaft_centre;
uniform vec3 u_shaft_colour;

// The scene with a radial blur towards its edges, and with its exposure undone.
vec3 blurred_scene() {
    const int TAPS = 5;
    // The blur grows between these squared distances from its centre, in which height counts for less.
    const float SHARP_WITHIN = 0.16;
    const float WHOLE_BEYOND = 0.45;
    const vec2 AXIS_WEIGHTS = vec2(1.0, 0.35);

    vec2 outward = v_uv - u_blur_centre;
    vec2 stride = outward * u_blur_step * smoothstep(SHARP_WITHIN, WHOLE_BEYOND, dot(outward * AXIS_WEIGHTS, outward));
    vec3 sum = texture2D(u_scene, v_uv).rgb;
    for (int tap = 1; tap < TAPS; tap++) {
        sum += texture2D(u_scene, v_uv - stride * float(tap)).rgb;
    }
    return sum / (float(TAPS) * u_exposure);
}

// The glow of what is bright nearby, from a spiral of samples of a small mipmap. After dark, less counts as bright.
vec3 bloom() {
    const int TAPS = 8;
    const float GOLDEN_ANGLE = 2.39996;
    // As a share of the picture's height.
    const float RADIUS = 0.04;
    const float MIPMAP_BIAS = 4.0;
    const vec2 THRESHOLDS_BY_DAY_AND_NIGHT = vec2(0.88, 0.45);
    const vec2 STRENGTHS_BY_DAY_AND_NIGHT = vec2(0.4, 0.22);

    vec2 day_and_night = vec2(1.0 - u_darkness, u_darkness);
    float threshold = dot(THRESHOLDS_BY_DAY_AND_NIGHT, day_and_night);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        float angle = float(tap) * GOLDEN_ANGLE;
        vec2 offset = vec2(cos(angle) / u_aspect_ratio, sin(angle)) * RADIUS * sqrt((float(tap) + 0.5) / float(TAPS));
        vec3 colour = texture2D(u_scene, v_uv + offset, MIPMAP_BIAS).rgb / u_exposure;
        // Going by red alone lets lamps and the sun glow, and not a blue sky.
        sum += colour * max(colour.r - threshold, 0.0);
    }
    return sum / float(TAPS) * dot(STRENGTHS_BY_DAY_AND_NIGHT, day_and_night);
}

// Light that streams from the sun past whatever stands before it, found by looking along the line towards the sun.
vec3 sun_shafts() {
    const int TAPS = 8;
    // In heights of the picture: how far from the sun the sky is looked at, and how far the shafts reach.
    const float SOURCE_RADIUS = 0.2;
    const float REACH = 0.85;
    const float MIPMAP = 2.0;
    const float DARKEST_SOURCE = 0.75;

    vec2 outward = v_uv - u_shaft_centre;
    float away = length(outward * vec2(u_aspect_ratio, 1.0));
    vec2 stride = outward * min(SOURCE_RADIUS / max(away, 0.001), 1.0) / float(TAPS);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
    float open = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float red = texture2D(u_scene, u_shaft_centre + stride * (float(tap) + dither), MIPMAP).r / u_exposure;
        open += smoothstep(DARKEST_SOURCE, 1.0, red);
    }
    open /= float(TAPS);
    float near = max(1.0 - away / REACH, 0.0);
    return u_shaft_colour * open * open * near * near * min(away / SOURCE_RADIUS, 1.0);
}

// Compresses the highlights, and leaves the rest alone.
vec3 tone_map(vec3 colour) {
    const float KNEE = 0.92;
    const float COMPRESSION = 9.0;
    vec3 over = max(colour - KNEE, 0.0);
    return colour + (over / (1.0 + over * COMPRESSION) - over);
}

vec3 grade(vec3 colour) {
    const vec3 LUMA_WEIGHTS = vec3(0.3, 0.59, 0.11);
    const float SATURATION = 1.1;
    const float CONTRAST = 0.12;
    vec3 saturated = mix(vec3(dot(colour, LUMA_WEIGHTS)), colour, SATURATION);
    vec3 s_curve = saturated * saturated * (3.0 - 2.0 * saturated);
    return mix(saturated, s_curve, CONTRAST);
}

// Tints the corners with the colour of shade.
vec3 vignette() {
    const float STRENGTH = 0.35;
    vec2 from_middle = v_uv - 0.5;
    return mix(vec3(1.0), u_shade_colour / u_shade_colour.b * 0.85, dot(from_middle, from_middle) * STRENGTH);
}

void main() {
    vec3 colour = blurred_scene() + bloom();
    // Shafts lighten what is dark far more than what is bright already.
    colour += sun_shafts() * max(1.2 - colour, 0.0);
    gl_FragColor = vec4(grade(tone_map(colour)) * vignette(), 1.0);
}
#else
void main() {
    gl_FragColor = vec4(texture2D(u_scene, v_uv).rgb, 1.0);
}
#endif
#endif

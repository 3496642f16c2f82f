// Brings the render target to the screen. With GRADED it adds motion blur, bloom, a tone curve, a colour grade and a
// vignette.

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

// The scene with a radial blur towards its edges, and with its exposure undone.
vec3 blurred_scene() {
    const int TAPS = 5;
    // The blur grows between these squared distances from its centre, in which height counts for less.
    const float SHARP_WITHIN = 0.08;
    const float WHOLE_BEYOND = 0.4;
    const vec2 AXIS_WEIGHTS = vec2(1.0, 0.6);

    vec2 outward = v_uv - u_blur_centre;
    vec2 stride = outward * u_blur_step * smoothstep(SHARP_WITHIN, WHOLE_BEYOND, dot(outward * AXIS_WEIGHTS, outward));
    vec3 sum = texture2D(u_scene, v_uv).rgb;
    for (int tap = 1; tap < TAPS; tap++) {
        sum += texture2D(u_scene, v_uv - stride * float(tap)).rgb;
    }
    return sum / (float(TAPS) * u_exposure);
}

// The glow of what is bright nearby, from a ring of samples of a small mipmap.
vec3 bloom() {
    const int TAPS = 6;
    const float RADIANS_PER_TAP = 1.0472;
    // As a share of the picture's height.
    const float RADIUS = 0.022;
    const float MIPMAP_BIAS = 4.5;
    const float THRESHOLD = 0.8;
    const float STRENGTH = 0.3;

    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        float angle = float(tap) * RADIANS_PER_TAP;
        sum += texture2D(u_scene, v_uv + vec2(cos(angle) / u_aspect_ratio, sin(angle)) * RADIUS, MIPMAP_BIAS).rgb;
    }
    return max(sum / (float(TAPS) * u_exposure) - THRESHOLD, 0.0) * STRENGTH;
}

// Compresses the highlights, and leaves the rest alone.
vec3 tone_map(vec3 colour) {
    const float KNEE = 0.88;
    const float COMPRESSION = 6.0;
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
    const float STRENGTH = 0.6;
    vec2 from_middle = v_uv - 0.5;
    return mix(vec3(1.0), u_shade_colour, dot(from_middle, from_middle) * STRENGTH);
}

void main() {
    gl_FragColor = vec4(grade(tone_map(blurred_scene() + bloom())) * vignette(), 1.0);
}
#else
void main() {
    gl_FragColor = vec4(texture2D(u_scene, v_uv).rgb, 1.0);
}
#endif
#endif

// Brings the off-screen picture to the screen. With GRADED: bloom, a smear at speed, the tone curve,
// a grade and a vignette.
// DRAW_0: the point that the smear streams from, its length, and the aspect ratio.

varying vec2 v_at;

#ifdef VERTEX
attribute vec2 a_place;

void main() {
    v_at = a_place * 0.5 + 0.5;
    gl_Position = vec4(a_place, 0.0, 1.0);
}
#else
uniform sampler2D u_scene;

void main() {
    vec3 colour = texture2D(u_scene, v_at).rgb;
#ifdef GRADED
    vec2 outward = v_at - DRAW_0.xy;
    vec2 smear = outward * DRAW_0.z * smoothstep(0.08, 0.4, dot(outward * vec2(1.0, 0.6), outward));
    for (int tap = 1; tap < 5; tap++) {
        colour += texture2D(u_scene, v_at - smear * float(tap)).rgb;
    }
    colour /= 5.0 * EXPOSURE;

    vec3 wide = vec3(0.0);
    for (int tap = 0; tap < 6; tap++) {
        float angle = float(tap) * 1.0472;
        wide += texture2D(u_scene, v_at + vec2(cos(angle) / DRAW_0.w, sin(angle)) * 0.022, 4.5).rgb;
    }
    colour += max(wide / (6.0 * EXPOSURE) - 0.8, 0.0) * 0.3;

    vec3 over = max(colour - 0.88, 0.0);
    colour += over / (1.0 + over * 6.0) - over;
    float luma = dot(colour, vec3(0.3, 0.59, 0.11));
    colour = mix(vec3(luma), colour, 1.1);
    colour = mix(colour, colour * colour * (3.0 - 2.0 * colour), 0.12);
    vec2 corner = v_at - 0.5;
    colour *= mix(vec3(1.0), SHADE, dot(corner, corner) * 0.6);
#endif
    gl_FragColor = vec4(colour, 1.0);
}
#endif

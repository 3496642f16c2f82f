// Distant pines, as flat tiers that turn to face the eye.
// DRAW_0: where the buffer's origin is.
// DRAW_1: the distance from which they stand in for the models, and how far aside and ahead they reach.

// Its alpha is how far inside the edge of the snow on the tier it is.
varying vec4 v_colour;
varying vec3 v_snow;

#ifdef VERTEX
attribute vec3 a_foot;
// Across and up from the foot.
attribute vec2 a_corner;
attribute vec4 a_colour;

void main() {
    vec3 foot = bent(DRAW_0.xyz + a_foot);
    // They grow out of the snow as they come into reach, so that none pops in.
    float grown = smoothstep(8.0, 60.0, min(DRAW_1.y - abs(foot.x), (DRAW_1.z - foot.z) * 0.6)) * step(DRAW_1.x, length(foot));
    vec2 away = normalize(foot.xz);
    vec3 right = vec3(away.y, 0.0, -away.x);
    vec3 normal = normalize(right * sign(a_corner.x) * 0.7 + vec3(-away.x * 0.25, 0.75, -away.y * 0.25));
    // The edge softens with distance, before it can shimmer.
    float inside = (a_colour.a / 255.0 - 0.66) * 1500.0 / length(foot);
    v_colour = vec4(seen(lit(a_colour.rgb / 255.0, normal), foot), inside + 0.35);
    v_snow = seen(lit(vec3(0.9, 0.94, 0.95), normal), foot);
    gl_Position = u_view * vec4(foot + (right * a_corner.x + vec3(0.0, a_corner.y, 0.0)) * grown, 1.0);
}
#else
void main() {
    gl_FragColor = vec4(mix(v_colour.rgb, v_snow, clamp(v_colour.a, 0.0, 0.85)), 1.0);
}
#endif

// Distant pines, as flat tiers that turn to face the eye. NEEDLES is their colour before the tint.

// Its alpha is how far inside the edge of the snow on the tier it is.
varying vec4 v_colour;
varying vec3 v_snow;

#ifdef VERTEX
// They end with the radius, which is negative for a left corner and nothing for a top one, and with the height.
attribute vec4 a_foot;
attribute vec4 a_tint;
// Its lower edge and top as shares of the height, and its half-width as a share of the radius.
attribute vec3 a_tier;

void main() {
    vec3 foot = a_foot.xyz;
    vec2 away = normalize(foot.xz);
    vec3 right = vec3(away.y, 0.0, -away.x);
    float side = sign(a_foot.w);
    vec3 normal = normalize(right * side * 0.7 + vec3(-away.x * 0.25, 0.75, -away.y * 0.25));
    // The snow lies a little aslant, and differently on each tier. Its edge softens with distance, before it can shimmer.
    float snow = 1.0 - 1.35 * abs(side) + side * (fract(a_tint.x * 40.0 + a_tier.x * 9.0) * 0.4 - 0.2);
    v_colour = vec4(seen(lit(NEEDLES * a_tint.rgb, normal), foot), snow * 495.0 / length(foot) + 0.35);
    v_snow = seen(lit(vec3(0.9, 0.94, 0.95), normal), foot);
    float up = mix(a_tier.y, a_tier.x, abs(side)) * a_tint.w;
    gl_Position = u_view_projection * vec4(foot + right * a_tier.z * a_foot.w + vec3(0.0, up, 0.0), 1.0);
}
#else
void main() {
    gl_FragColor = vec4(mix(v_colour.rgb, v_snow, clamp(v_colour.a, 0.0, 0.85)), 1.0);
}
#endif

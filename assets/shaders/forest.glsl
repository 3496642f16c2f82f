// Distant pines, as flat tiers that turn to face the eye. NEEDLES is their colour before the tint.

// Its alpha is how far inside the edge of the snow on the tier it is.
varying vec4 v_colour;
varying vec3 v_snow;

#ifdef VERTEX
// Across and up as shares of the radius and the height, how deep the snow is, and a number for the tier.
attribute vec4 a_corner;
// They end with the radius and the height.
attribute vec4 a_foot;
attribute vec4 a_tint;

void main() {
    vec3 foot = a_foot.xyz;
    vec2 away = normalize(foot.xz);
    vec3 right = vec3(away.y, 0.0, -away.x);
    float side = sign(a_corner.x);
    vec3 normal = normalize(right * side * 0.7 + vec3(-away.x * 0.25, 0.75, -away.y * 0.25));
    // The snow lies a little aslant, and differently on each tier. Its edge softens with distance, before it can shimmer.
    float snow = a_corner.z + side * (fract(a_tint.x * 40.0 + a_corner.w * 9.0) * 0.4 - 0.2);
    v_colour = vec4(seen(lit(NEEDLES * a_tint.rgb, normal), foot), snow * 495.0 / length(foot) + 0.35);
    v_snow = seen(lit(vec3(0.9, 0.94, 0.95), normal), foot);
    gl_Position = u_view * vec4(foot + right * a_corner.x * a_foot.w + vec3(0.0, a_corner.y * a_tint.w, 0.0), 1.0);
}
#else
void main() {
    gl_FragColor = vec4(mix(v_colour.rgb, v_snow, clamp(v_colour.a, 0.0, 0.85)), 1.0);
}
#endif

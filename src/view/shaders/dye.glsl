// Lines of dye that has been sprayed on the snow: uneven along their length, and breaking into drops at their edges.

varying vec4 v_colour;
// From -1 to 1 across the line, metres along it, and how far its drops show.
varying vec3 v_across_along_and_drops;

#ifdef VERTEX
attribute vec3 a_position;
attribute vec2 a_across_and_along;
attribute vec4 a_colour;

void main() {
    // Further off, the drops are smaller than a pixel.
    const float DROPS_WHOLE_WITHIN_METRES = 9.0;
    v_colour = vec4(through_haze(a_colour.rgb, a_position), a_colour.a);
    v_across_along_and_drops = vec3(a_across_and_along, min(DROPS_WHOLE_WITHIN_METRES / length(a_position), 1.0));
    gl_Position = u_view_projection * vec4(a_position, 1.0);
}
#else
// From -1 to 1, and different in each cell.
float hash(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.1731, 0.3719));
    mixed += dot(mixed, mixed.yx + 27.1);
    return fract(mixed.x * mixed.y * 3.7) * 2.0 - 1.0;
}

void main() {
    // Whole numbers of each wave fit the length after which batches/dye.rs wraps the metres along.
    const vec3 WAVES_PER_METRE = vec3(0.171875, 0.421875, 0.109375);
    const float WANDER = 0.22;
    const float SPUTTER = 0.38;
    // Across the half-width, and in each metre along.
    const vec2 DROPS = vec2(26.0, 48.0);
    const float SCATTER = 0.36;
    float across = v_across_along_and_drops.x;

    vec3 waves = abs(fract(v_across_along_and_drops.y * WAVES_PER_METRE) * 2.0 - 1.0);
    float density = 1.0 - abs(across + (waves.z - 0.5) * WANDER * 2.0) / (1.0 - WANDER);
    density *= 1.0 - (waves.x + waves.y) * SPUTTER / 2.0;
    float drop = hash(floor(v_across_along_and_drops.xy * DROPS)) * SCATTER * v_across_along_and_drops.z;
    density = max(density, 0.0);
    gl_FragColor = vec4(v_colour.rgb, v_colour.a * clamp(density + drop * min(density * 4.0, 1.0), 0.0, 1.0));
}
#endif

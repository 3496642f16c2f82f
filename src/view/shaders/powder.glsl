// Puffs of thrown snow. Each is a cell of a small texture, and wears away from its thinnest parts as it ages.

varying vec4 v_colour;
varying vec3 v_texel_and_wear;

#ifdef VERTEX
attribute vec3 a_position;
attribute vec3 a_texel_and_wear;
attribute vec4 a_colour;

// A warm cloud reads as dust or smoke, so in any light a puff is white or cooler.
vec3 without_warmth(vec3 lit) {
    const vec2 GREEN_AND_BLUE_OVER_RED = vec2(1.0, 1.04);
    return vec3(lit.r, max(lit.gb, max(lit.r, lit.g) * GREEN_AND_BLUE_OVER_RED));
}

void main() {
    v_colour = vec4(through_air(without_warmth(a_colour.rgb * local_light(a_position)), a_position), a_colour.a);
    v_texel_and_wear = a_texel_and_wear;
    gl_Position = u_view_projection * vec4(a_position, 1.0);
}
#else
// Red is the snow's thickness, and green the light on its lumps.
uniform sampler2D u_puffs;

void main() {
    const float EDGE_SHARPNESS = 2.5;
    const vec3 IN_HOLLOWS = vec3(0.8, 0.85, 0.94);
    const vec3 ON_LUMPS = vec3(1.06, 1.05, 1.03);
    vec2 puff = texture2D(u_puffs, v_texel_and_wear.xy).rg;
    float cover = clamp((puff.r - v_texel_and_wear.z) * EDGE_SHARPNESS, 0.0, 1.0);
    gl_FragColor = vec4(v_colour.rgb * mix(IN_HOLLOWS, ON_LUMPS, puff.g), v_colour.a * cover);
}
#endif

// Decals and billboards, such as trails, riders' shadows, spray and snowflakes. They fade towards their edge.

varying vec4 v_colour;
varying vec3 v_falloff_and_hardness;

#ifdef VERTEX
attribute vec3 a_position;
// The edge is where the two-dimensional falloff is 1 long.
attribute vec3 a_falloff_and_hardness;
attribute vec4 a_colour;

void main() {
    v_colour = vec4(through_haze(a_colour.rgb, a_position), a_colour.a);
    v_falloff_and_hardness = a_falloff_and_hardness;
    gl_Position = u_view_projection * vec4(a_position, 1.0);
}
#else
void main() {
    vec2 falloff = v_falloff_and_hardness.xy;
    float hardness = v_falloff_and_hardness.z;
    float inside = clamp((1.0 - dot(falloff, falloff)) * hardness, 0.0, 1.0);
    gl_FragColor = vec4(v_colour.rgb, v_colour.a * inside * inside);
}
#endif

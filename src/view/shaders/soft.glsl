// Spray, flakes, trails and riders' shadows: blended shapes that fade towards their edge.

varying vec4 v_colour;
varying vec3 v_shape;

#ifdef VERTEX
attribute vec3 a_place;
// The edge is where xy is 1 long, and z is its hardness.
attribute vec3 a_shape;
attribute vec4 a_colour;

void main() {
    v_colour = vec4(seen(a_colour.rgb, a_place), a_colour.a);
    v_shape = a_shape;
    gl_Position = u_view_projection * vec4(a_place, 1.0);
}
#else
void main() {
    float inside = clamp((1.0 - dot(v_shape.xy, v_shape.xy)) * v_shape.z, 0.0, 1.0);
    gl_FragColor = vec4(v_colour.rgb, v_colour.a * inside * inside);
}
#endif

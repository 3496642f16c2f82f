// The sky, the ranges and the cloud in the valley: all too far to move with the eye.

varying vec3 v_colour;

#ifdef VERTEX
// A direction, and a depth from 0 to 1.
attribute vec4 a_place;
// Its alpha says how much of it the air hides.
attribute vec4 a_colour;

void main() {
    v_colour = mix(a_colour.rgb, air(bearing(a_place.xyz)), a_colour.a) * EXPOSURE;
    gl_Position = u_view_projection * vec4(a_place.xyz, 0.0);
    // The last sliver of the depth range lies behind the whole run, and keeps the layers in order.
    gl_Position.z = gl_Position.w * (0.99985 + 0.00014 * a_place.w);
}
#else
void main() {
    gl_FragColor = vec4(v_colour, 1.0);
}
#endif

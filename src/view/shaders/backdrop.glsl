// The sky, the ranges and the cloud in the valley: all too far to move with the eye.

varying vec3 v_colour;

#ifdef VERTEX
// The depth runs from 0 for the nearest layer to 1 for the sky.
attribute vec4 a_direction_and_depth;
attribute vec4 a_colour_and_haze;

// The last sliver of the depth range lies behind the whole run, and keeps the layers in order.
const float NEAREST_DEPTH = 0.99985;
const float DEPTH_SPAN = 0.00014;

void main() {
    vec3 direction = a_direction_and_depth.xyz;
    float depth = a_direction_and_depth.w;
    float haze = a_colour_and_haze.a;

    v_colour = mix(a_colour_and_haze.rgb, haze_colour(direction), haze) * u_exposure;
    gl_Position = u_view_projection * vec4(direction, 0.0);
    gl_Position.z = gl_Position.w * (NEAREST_DEPTH + DEPTH_SPAN * depth);
}
#else
void main() {
    gl_FragColor = vec4(v_colour, 1.0);
}
#endif

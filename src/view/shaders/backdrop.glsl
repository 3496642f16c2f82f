// Draws a baked panel of the backdrop, behind whatever mist there is. A texel's alpha says how much it shimmers.

varying vec3 v_uv_and_shimmer_phase;
// The colour that the air adds, and the share of the texture that shows through it.
varying vec4 v_air_and_clarity;

#ifdef VERTEX
uniform float u_shimmer_phase;

attribute vec3 a_point;
attribute vec3 a_uv_and_textured;

// This lies behind the whole run.
const float DEPTH = 0.99999;
// The mist hides as much of the backdrop as of what is this many metres off.
const float MIST_METRES = 1300.0;
// Mist lies low, so it hides less of what is above this sine of elevation.
const float MIST_THINS_ABOVE = 0.1;
const vec3 SHIMMER_WAVES = vec3(4.0, 1.5, 2.5);

void main() {
    vec3 direction = normalize(a_point);
    float mist = MIST_METRES * u_mist.y * (1.0 - smoothstep(MIST_THINS_ABOVE, 1.0, direction.y));
    float unmisted = 1.0 / (1.0 + mist);
    float clarity = unmisted * a_uv_and_textured.z;
    vec3 air = haze_colour(direction) * (1.0 - unmisted) + plain_sky(direction) * (unmisted - clarity);
    v_air_and_clarity = vec4(air, clarity) * u_exposure;
    v_uv_and_shimmer_phase = vec3(a_uv_and_textured.xy, dot(direction, SHIMMER_WAVES) + u_shimmer_phase);

    gl_Position = u_view_projection * vec4(a_point, 0.0);
    gl_Position.z = gl_Position.w * DEPTH;
}
#else
uniform sampler2D u_panel;

void main() {
    vec4 texel = texture2D(u_panel, v_uv_and_shimmer_phase.xy);
    float dimming = texel.a * abs(fract(v_uv_and_shimmer_phase.z) - 0.5);
    gl_FragColor = vec4(texel.rgb * (v_air_and_clarity.a * (1.0 - dimming)) + v_air_and_clarity.rgb, 1.0);
}
#endif

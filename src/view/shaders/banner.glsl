// Printed cloth, which the sun shines through: banners, signs and placards.

varying vec3 v_background;
varying vec3 v_foreground;
varying vec2 v_uv;

#ifdef VERTEX
attribute vec3 a_position;
attribute vec2 a_uv;
// The colours are bytes.
attribute vec4 a_background;
attribute vec4 a_foreground;

void main() {
    vec3 point = curve_away(a_position);
    vec3 light = cloth_light() / 255.0;
    v_background = through_haze(a_background.rgb * light, point);
    v_foreground = through_haze(a_foreground.rgb * light, point);
    v_uv = a_uv;
    gl_Position = u_view_projection * vec4(point, 1.0);
}
#else
uniform sampler2D u_atlas;

// Cloth is mostly seen aslant, where the usual mipmap would blur the words away.
const float MIPMAP_BIAS = -0.8;

void main() {
    float coverage = texture2D(u_atlas, v_uv, MIPMAP_BIAS).a;
    gl_FragColor = vec4(mix(v_background, v_foreground, coverage), 1.0);
}
#endif

// Text and panels, in pixels.

varying vec2 v_at;
varying vec4 v_colour;

#ifdef VERTEX
attribute vec2 a_place;
attribute vec2 a_at;
attribute vec4 a_colour;

void main() {
    v_at = a_at;
    v_colour = a_colour;
    gl_Position = u_view_projection * vec4(a_place, 0.0, 1.0);
}
#else
uniform sampler2D u_glyphs;

void main() {
    gl_FragColor = vec4(v_colour.rgb, v_colour.a * texture2D(u_glyphs, v_at).a);
}
#endif

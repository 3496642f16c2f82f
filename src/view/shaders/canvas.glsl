// Text and flat shapes, placed in pixels. A shape samples the solid corner of the glyph atlas.

varying vec2 v_uv;
varying vec4 v_colour;

#ifdef VERTEX
attribute vec2 a_position;
attribute vec2 a_uv;
attribute vec4 a_colour;

void main() {
    v_uv = a_uv;
    v_colour = a_colour;
    gl_Position = u_view_projection * vec4(a_position, 0.0, 1.0);
}
#else
uniform sampler2D u_atlas;

void main() {
    gl_FragColor = vec4(v_colour.rgb, v_colour.a * texture2D(u_atlas, v_uv).a);
}
#endif

// Printed cloth, which the sun shines through: banners, signs and placards.

varying vec3 v_cloth;
varying vec3 v_ink;
varying vec2 v_spot;

#ifdef VERTEX
attribute vec3 a_place;
attribute vec2 a_spot;
attribute vec4 a_cloth;
attribute vec4 a_ink;

void main() {
    vec3 point = bent(a_place);
    vec3 light = (SUNLIT * 0.5 + 0.5) / 255.0;
    v_cloth = seen(a_cloth.rgb * light, point);
    v_ink = seen(a_ink.rgb * light, point);
    v_spot = a_spot;
    gl_Position = u_view_projection * vec4(point, 1.0);
}
#else
uniform sampler2D u_motifs;

void main() {
    // Cloth is mostly seen aslant, where the usual level of the texture would blur the words away.
    gl_FragColor = vec4(mix(v_cloth, v_ink, texture2D(u_motifs, v_spot, -0.8).a), 1.0);
}
#endif

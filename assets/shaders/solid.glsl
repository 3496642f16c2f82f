// Instanced models, lit at their vertices. With FADING, an instance's alpha dissolves it.

varying vec4 v_colour;

#ifdef VERTEX
attribute vec3 a_place;
attribute vec3 a_normal;
// Its alpha says how far the instance's tint colours it.
attribute vec4 a_colour;
attribute vec3 a_x;
attribute vec3 a_y;
attribute vec3 a_z;
attribute vec3 a_origin;
attribute vec4 a_tint;

void main() {
    vec3 point = a_x * a_place.x + a_y * a_place.y + a_z * a_place.z + a_origin;
    vec3 normal = normalize(cross(a_y, a_z) * a_normal.x + cross(a_z, a_x) * a_normal.y + cross(a_x, a_y) * a_normal.z);
    vec3 paint = a_colour.rgb / 255.0 * mix(vec3(1.0), a_tint.rgb, a_colour.a / 255.0);
    v_colour = vec4(seen(lit(paint, normal), point), a_tint.a);
    gl_Position = u_view * vec4(point, 1.0);
}
#else
void main() {
#ifdef FADING
    if (v_colour.a <= fract(dot(floor(gl_FragCoord.xy), vec2(0.75487767, 0.56984029)))) discard;
#endif
    gl_FragColor = vec4(v_colour.rgb, 1.0);
}
#endif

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
    // White is lit exactly as the snow is. Colours take a more neutral shade, which keeps them rich.
    float pale = min(paint.r, min(paint.g, paint.b));
    vec3 shade = mix(vec3(SHADE.g) * 0.6 + SHADE * 0.4, SHADE, pale) * (0.9 + 0.11 * normal.y);
    vec3 lit = paint * mix(shade, SUNLIT * (1.16 - 0.16 * pale), sunshine(normal));
    vec4 veil = haze(point);
    v_colour = vec4(mix(lit, veil.rgb, veil.a) * EXPOSURE, a_tint.a);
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

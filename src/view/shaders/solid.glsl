// Instanced models, lit at their vertices. With FADING, an instance's alpha dissolves it. With LADEN, snow lies
// on part of each face, with a crisp edge that costs no triangles.

// Its alpha is the instance's or, with LADEN, how far inside the snow's edge it is.
varying vec4 v_colour;
#ifdef LADEN
varying vec3 v_snow;
#endif

#ifdef VERTEX
attribute vec3 a_place;
// One that is two long marks cloth, which the sun shines through.
attribute vec3 a_normal;
// Its alpha says how far the instance's tint colours it or, with LADEN, how deep the snow is.
attribute vec4 a_colour;
attribute vec3 a_x;
attribute vec3 a_y;
attribute vec3 a_z;
attribute vec3 a_origin;
attribute vec4 a_tint;

void main() {
    vec3 point = bent(a_x * a_place.x + a_y * a_place.y + a_z * a_place.z + a_origin);
    vec3 normal = normalize(cross(a_y, a_z) * a_normal.x + cross(a_z, a_x) * a_normal.y + cross(a_x, a_y) * a_normal.z);
#ifdef LADEN
    float inside = (a_colour.a / 255.0 - 0.66) * 3000.0 / length(point);
    v_colour = vec4(seen(lit(a_colour.rgb / 255.0 * a_tint.rgb, normal), point), inside + 0.5);
    v_snow = seen(lit(vec3(1.0), normal), point);
#else
    vec3 paint = a_colour.rgb / 255.0 * mix(vec3(1.0), a_tint.rgb, a_colour.a / 255.0);
    vec3 colour = dot(a_normal, a_normal) > 2.0 ? paint * (SUNLIT * 0.5 + 0.5) : lit(paint, normal);
    v_colour = vec4(seen(colour, point), a_tint.a);
#endif
    gl_Position = u_view_projection * vec4(point, 1.0);
}
#else
void main() {
#ifdef FADING
    if (v_colour.a <= fract(dot(floor(gl_FragCoord.xy), vec2(0.75487767, 0.56984029)))) discard;
#endif
#ifdef LADEN
    gl_FragColor = vec4(mix(v_colour.rgb, v_snow, clamp(v_colour.a, 0.0, 1.0)), 1.0);
#else
    gl_FragColor = vec4(v_colour.rgb, 1.0);
#endif
}
#endif

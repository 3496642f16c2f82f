// The chunks of the run.
// DRAW_0: the chunk's corner, and where the piste begins in it.
// DRAW_1: the distances between which it melts into the next level of detail, and where the piste ends.

// x, z in the chunk, sunshine, and how close the eye is.
varying vec4 v_place;
// Ice, powder, grooming, and the sharpness of their edges.
varying vec4 v_cover;
// The haze to add, and the share of the snow that is left.
varying vec4 v_haze;
varying vec3 v_ice;

#ifdef VERTEX
attribute vec4 a_place;
attribute vec4 a_slope;
attribute vec4 a_cover;

void main() {
    vec3 point = DRAW_0.xyz + a_place.xyz;
    float melt = clamp((max(abs(point.x), abs(point.z)) - DRAW_1.x) / (DRAW_1.y - DRAW_1.x), 0.0, 1.0);
    point.y += (a_place.w - a_place.y) * melt;
    vec2 slope = mix(a_slope.xy, a_slope.zw, melt);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    float range = length(point);
    vec3 ray = point / range;

    vec4 veil = haze(point);
    v_haze = vec4(veil.rgb * veil.a, 1.0 - veil.a) * EXPOSURE;
    v_place = vec4(a_place.xz, sunshine(normal), 1.0 / (1.0 + range * 0.04));
    float groomed = clamp(min(min(a_place.z - DRAW_0.w, DRAW_1.z - a_place.z) * 0.1, (30.0 - abs(a_place.x - 40.0)) * 0.5), 0.0, 1.0);
    v_cover = vec4(mix(a_cover.xy, a_cover.zw, melt), groomed, 8.0 + 900.0 / (range + 8.0));

    // Ice mirrors the sky, the more so at a glancing angle, and flares towards the sun.
    vec3 mirrored = reflect(ray, normal);
    float glance = 1.0 + dot(ray, normal);
    float flare = max(dot(mirrored, SUN), 0.0);
    v_ice = mix(ICE, HORIZON, 0.3 * pow(glance, 6.0)) + SUNLIT * (pow(flare, 7.0) * 0.6);
    gl_Position = u_view * vec4(point, 1.0);
}
#else
uniform sampler2D u_shadows;
uniform sampler2D u_grain;

void main() {
    // r: ripples, g: cracks, b: glints, a: corduroy.
    vec4 grain = texture2D(u_grain, v_place.xy * 0.1);
    float cover = texture2D(u_shadows, v_place.xy * SHADOW_SCALE + SHADOW_OFFSET).a;
    float ripple = grain.r - 0.5;
    // The texture holds a ramp across each shadow's edge, which is sharpened near the eye.
    float open = clamp(0.5 - (cover - 0.5 + ripple * cover * 0.5) * (1.0 + v_place.w * 4.0), 0.0, 1.0);
    float ice = clamp((v_cover.x + ripple * 0.012) * v_cover.w + 0.5, 0.0, 1.0);
    float powder = clamp(v_cover.y * 14.0 + 0.5, 0.0, 1.0);

    float relief = mix(ripple * (0.62 - 0.42 * powder), (grain.a - 0.5) * 0.4 + ripple * 0.15, v_cover.z);
    float glint = grain.b;
#ifdef FINE
    vec4 fine = texture2D(u_grain, v_place.yx * 0.55);
    relief += (fine.r - 0.5) * 0.3 * v_place.w;
    glint = fine.b;
#endif
    float light = (v_place.z + relief + powder * 0.16) * open + relief * 0.3 * (1.0 - open);
    vec3 snow = mix(SHADE, SUNLIT, light) + glint * open * v_place.w * 0.7;
    vec3 glass = v_ice * (0.74 + 0.3 * v_place.z * open) + grain.g * 0.2 + ripple * 0.07;
    gl_FragColor = vec4(mix(snow, glass, ice) * v_haze.a + v_haze.rgb, 1.0);
}
#endif

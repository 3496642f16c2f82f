// The chunks of the run. With NEAR they are the closest ones, which show grain. With FINE that grain is
// textured and the ice has a crisp edge; without it all colour is worked out at the vertices. BARE has no shadows.
// DRAW_0: the chunk's corner, and where the piste begins in it.
// DRAW_1: the distances between which it melts into the next level of detail, where the piste ends, and
// whether its shadows fade as it melts.

// The snow as it reaches the eye: in shadow, and what full sun adds to that. Their last parts are the
// place in the chunk's shadow texture.
varying vec4 v_shade;
varying vec4 v_sun;
#if defined(FINE)
// How far inside the ice, in widths of its edge, and the colour that the ice adds.
varying vec4 v_ice;
// How close the eye is, and how much there is of ripples, of corduroy and of any grain.
varying vec4 v_grain;
#elif defined(NEAR)
// The phases of two sets of ripples, their depth, and the sharpness of shadows.
varying vec4 v_grain;
#endif

#ifdef VERTEX
attribute vec4 a_place;
attribute vec4 a_slope;
attribute vec4 a_cover;

void main() {
    vec3 point = DRAW_0.xyz + a_place.xyz;
    float distance = max(abs(point.x), abs(point.z));
    float melt = clamp((distance - DRAW_1.x) / (DRAW_1.y - DRAW_1.x), 0.0, 1.0);
    point.y += (a_place.w - a_place.y) * melt;
    gl_Position = u_view * vec4(point, 1.0);

    vec2 slope = mix(a_slope.xy, a_slope.zw, melt);
    vec2 cover = mix(a_cover.xy, a_cover.zw, melt);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    float range = length(point);
    vec3 ray = point / range;
    float powder = clamp(cover.y * 14.0 + 0.5, 0.0, 1.0);
    float light = mix(sunshine(normal), 1.0, powder * 0.35);

    // Ice mirrors the sky, the more so at a glancing angle, and flares towards the sun.
    float glance = 1.0 + dot(ray, normal);
    glance *= glance;
    float flare = max(dot(reflect(ray, normal), SUN), 0.0);
    flare *= flare;
    vec3 glass = mix(ICE * vec3(0.72, 0.92, 0.92) * (0.72 + 0.4 * light), SUNLIT * 1.1, glance * glance * 0.06 + flare * flare * flare * 0.9);
    vec3 snow = mix(SHADE, SUNLIT, light);
    float ice = clamp(cover.x * 14.0 + 0.5, 0.0, 1.0);

    float hidden = haze(point);
    float left = (1.0 - hidden) * EXPOSURE;
    vec3 shade = SHADE * (0.94 + 0.1 * light);
#ifdef NEAR
    float shown = 1.0 - smoothstep(25.0, DRAW_1.y, distance);
    float close = shown / (1.0 + range * 0.04);
    float groomed = clamp(min(min(a_place.z - DRAW_0.w, DRAW_1.z - a_place.z) * 0.1, (30.0 - abs(a_place.x - 40.0)) * 0.5), 0.0, 1.0);
#ifdef FINE
    v_grain = vec4(close, vec3((0.5 + 1.2 * close) * (1.0 - 0.45 * powder) * (1.0 - 0.55 * groomed), groomed * 0.45, 1.0) * shown);
    // The crisp edge takes over from the soft one as the eye comes near.
    v_ice = vec4(cover.x * (14.0 + 50.0 * close), (glass - snow) * left * shown);
    ice *= 1.0 - shown;
#else
    // Whole numbers of ripples fit a chunk, and the lie of the snow bends them.
    float bend = dot(slope, vec2(5.0, 3.0));
    v_grain = vec4(dot(a_place.xz, vec2(1.0, 0.35)) + bend, dot(a_place.xz, vec2(-0.45, 0.2)) - bend, close * 1.5, 1.0 + close * 4.0);
#endif
#endif
    shade = mix(shade, ICE * SHADE * 1.25, ice * 0.7);
    vec2 at = a_place.xz * SHADOW_SCALE + SHADOW_OFFSET;
    vec3 sun = (mix(snow, glass, ice) - shade) * left;
#ifdef BARE
    float faded = 1.0;
#else
    float faded = melt * DRAW_1.w;
#endif
    v_shade = vec4(shade * left + sun * faded + air(bearing(ray)) * hidden * EXPOSURE, at.x);
    v_sun = vec4(sun * (1.0 - faded), at.y);
}
#else
uniform sampler2D u_shadows;
uniform sampler2D u_grain;

void main() {
    // This holds a ramp across each shadow's edge, which is sharpened near the eye.
    float cover = texture2D(u_shadows, vec2(v_shade.w, v_sun.w)).a;
#if defined(FINE)
    // r: ripples, g: scratches, b: glints, a: corduroy. Eight tiles fit a chunk.
    vec2 at = (vec2(v_shade.w, v_sun.w) - SHADOW_OFFSET) * (0.1 / SHADOW_SCALE);
    vec4 grain = texture2D(u_grain, at);
    vec4 fine = texture2D(u_grain, at * vec2(5.5, 4.0));
    float ripple = (grain.r - 0.5) * v_grain.w;
    float relief = (grain.r - 0.5) * v_grain.y + (grain.a - 0.5) * v_grain.z + (fine.r - 0.5) * 0.6 * v_grain.x;
    float scratch = grain.g * v_grain.w + fine.g * 0.5 * v_grain.x;
    float open = clamp(0.5 - (cover - 0.5 + ripple * cover * 0.6) * (1.0 + v_grain.x * 4.0), 0.0, 1.0);
    float ice = clamp(v_ice.x + ripple * 2.5 - scratch + 0.5, 0.0, 1.0) * (1.0 - scratch * 0.55);
    vec3 detail = (SUNLIT - SHADE) * relief * (0.3 + 0.7 * open) * (1.0 - 0.7 * ice) + fine.b * v_grain.x * open * 0.7;
    gl_FragColor = vec4(v_shade.rgb + v_sun.rgb * open + v_ice.yzw * ice * (0.15 + 0.85 * open) + detail * EXPOSURE, 1.0);
#elif defined(NEAR)
    vec2 waves = abs(fract(v_grain.xy) - 0.5);
    float open = clamp(0.5 - (cover - 0.5) * v_grain.w, 0.0, 1.0) + (waves.x * waves.y - 0.0625) * v_grain.z;
    gl_FragColor = vec4(v_shade.rgb + v_sun.rgb * open, 1.0);
#elif defined(BARE)
    gl_FragColor = vec4(v_shade.rgb, 1.0);
#else
    gl_FragColor = vec4(v_shade.rgb + v_sun.rgb * (1.0 - cover), 1.0);
#endif
}
#endif

// The chunks of the run. GRAIN is 0 far off, where all colour is worked out at the vertices. Near the eye it is
// 1 for plain ripples, 2 for one layer of textured grain and 3 for two. SHADOWED is 1 where shadows may fall.
// DRAW_0: the chunk's corner, and where the piste begins in it.
// DRAW_1: the distances between which it melts into the next level of detail, where the piste ends, and
// whether its shadows fade as it melts.
// LANED is 1 on a course, where the grain follows the track. DRAW_0 then ends with the scale of the shadows,
// and in place of the piste's end there is half the lane's width.

// The snow as it reaches the eye in full sun.
varying vec3 v_lit;
#if SHADOWED
// What a shadow takes from that, and the sharpness of its edge.
varying vec4 v_shadow;
#endif
#if SHADOWED || GRAIN > 1
// The place in the chunk, in metres.
varying vec2 v_at;
#endif
#if LANED && GRAIN > 1
// The place across the track and along it.
varying vec2 v_lay;
#else
#define v_lay v_at
#endif
#if GRAIN > 1
// How far inside the ice, in widths of its edge, and the colour that the ice adds.
varying vec4 v_ice;
// How close the eye is, and how much there is of ripples, of corduroy and of any grain.
varying vec4 v_grain;
#elif GRAIN == 1
// The phases of two sets of ripples, and their depth.
varying vec3 v_grain;
#endif

#ifdef VERTEX
attribute vec4 a_place;
attribute vec4 a_slope;
attribute vec4 a_cover;
attribute vec4 a_crest;

void main() {
    vec3 point = DRAW_0.xyz + a_place.xyz;
    float distance = max(abs(point.x), abs(point.z));
    float melt = clamp((distance - DRAW_1.x) / (DRAW_1.y - DRAW_1.x), 0.0, 1.0);
    point.y += (a_place.w - a_place.y) * melt;
#if LANED
    point = bent(point);
    vec2 lay = a_crest.zw;
    float grained = 70.0;
#else
    vec2 lay = a_place.xz;
    float grained = DRAW_1.y;
#endif
    gl_Position = u_view_projection * vec4(point, 1.0);

    vec2 slope = mix(a_slope.xy, a_slope.zw, melt);
    vec2 cover = mix(a_cover.xy, a_cover.zw, melt);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    float range = length(point);
    vec3 ray = point / range;
    float powder = clamp(cover.y * 14.0 + 0.5, 0.0, 1.0);
    // Crests catch more of the sky than hollows do, which shows a mogul from any side and in any shadow.
    float crest = clamp(mix(a_crest.x, a_crest.y, melt) * 1.7, -0.42, 0.26);
    float light = clamp(mix(sunshine(normal), 1.0, powder * 0.08) + crest, -0.08, 1.0);
#if GRAIN > 1
    // Snow at the rider's feet stops short of full white, which leaves room for the lit side of its grain.
    light -= max(light - 0.6, 0.0) * 0.7 * (1.0 - smoothstep(5.0, 18.0, range));
#endif

    // Ice mirrors the sky, the more so at a glancing angle, and flares towards the sun.
    float glance = 1.0 + dot(ray, normal);
    glance *= glance;
    float flare = max(dot(reflect(ray, normal), SUN), 0.0);
    flare *= flare;
    vec3 glass = mix(ICE * (0.635 + 0.44 * light), SUNLIT * 1.1, glance * glance * 0.04 + flare * flare * flare * 0.9);
    vec3 snow = mix(SHADE, SUNLIT, light);
    float ice = clamp(cover.x * 14.0 + 0.5, 0.0, 1.0);

    float hidden = haze(point);
    float left = (1.0 - hidden) * EXPOSURE;
    float close = 0.0;
#if GRAIN > 0
    float shown = 1.0 - smoothstep(25.0, grained, LANED == 1 ? range : distance);
#if LANED
    shown *= clamp((DRAW_1.z + 16.0 - abs(lay.x)) * 0.2, 0.0, 1.0);
#endif
    close = shown / (1.0 + range * 0.04);
#endif
#if GRAIN > 1
#if LANED
    float groomed = clamp(DRAW_1.z + 1.0 - abs(lay.x), 0.0, 1.0) * (1.0 - powder);
    v_lay = lay;
#else
    float groomed = clamp(min(min(a_place.z - DRAW_0.w, DRAW_1.z - a_place.z) * 0.1, (30.0 - abs(a_place.x - 40.0)) * 0.5), 0.0, 1.0);
#endif
    v_grain = vec4(close, vec3((0.65 + 1.2 * close) * (1.0 - 0.1 * powder) * (1.0 - 0.25 * groomed), groomed * 0.5, 1.0) * shown);
#if LANED
    // A lane is combed nearly flat, which leaves its shading to show the banks and the shadows.
    v_grain.xy *= vec2(0.9, 0.75) - groomed * vec2(0.3, 0.33);
    v_grain.z *= 0.8;
#endif
    // The crisp edge takes over from the soft one as the eye comes near.
    v_ice = vec4(cover.x * (14.0 + 50.0 * close), (glass - snow) * left * shown);
    ice *= 1.0 - shown;
#elif GRAIN == 1
    // Whole numbers of ripples and of gusts fit a chunk. The gusts and the lie of the snow bend the ripples, and the
    // gusts scour some patches smooth.
    vec2 turns = lay * 0.0785398;
    vec2 gusts = sin(mat2(9.0, -5.0, 4.0, 7.0) * turns + 1.8 * sin(mat2(-4.0, 11.0, 7.0, 3.0) * turns));
    float bend = dot(slope, vec2(9.0, 5.0));
    vec2 phases = mat2(1.2, -0.35, 0.45, 0.3) * lay + vec2(bend, -0.5 * bend) + gusts * vec2(0.9, 0.45);
    v_grain = vec3(phases, close * (1.0 - 0.65 * ice) * (0.95 + 0.6 * gusts.y));
#if LANED
    v_grain.z *= 0.8 + 0.2 * powder;
#endif
#endif
    vec3 sunned = mix(snow, glass, ice);
    v_lit = sunned * left + air(bearing(ray)) * hidden * EXPOSURE;
#if SHADOWED
    vec3 shade = mix(SHADE * (0.93 + 0.09 * light + 0.2 * crest), mix(ICE, SHADE, 0.4) * 0.9, ice * 0.7);
    v_shadow = vec4((sunned - shade) * left * (1.0 - melt * DRAW_1.w), 1.0 + close * 4.0);
#if LANED
    // The banks to either side throw light back into the lane.
    v_shadow.rgb *= 0.76;
#endif
#endif
#if SHADOWED || GRAIN > 1
    v_at = a_place.xz * (LANED == 1 ? DRAW_0.w : 1.0);
#endif
}
#else
uniform sampler2D u_shadows;
uniform sampler2D u_grain;

void main() {
    vec3 colour = v_lit;
    float ripple = 0.0;
#if GRAIN > 1
    // r: ripples, g: scratches, b: glints, a: corduroy. Eight tiles fit a chunk.
    vec4 grain = texture2D(u_grain, v_lay * 0.1);
    ripple = (grain.r - 0.5) * v_grain.w;
    float relief = (grain.r - 0.5) * v_grain.y + (grain.a - 0.5) * v_grain.z;
    float scratch = grain.g * v_grain.w;
    float glint = 0.0;
#if GRAIN > 2
    vec4 fine = texture2D(u_grain, v_lay * vec2(0.55, 0.4));
    relief += (fine.r - 0.51) * 1.5 * v_grain.x;
    scratch += fine.g * 0.5 * v_grain.x;
    glint = fine.b * v_grain.x * 0.7;
#endif
#elif GRAIN == 1
    // One set of ripples bends the other, and each has a long back and a short, shaded face.
    float swell = fract(v_grain.y);
    swell -= swell * swell;
    float wave = fract(v_grain.x + swell * 1.7);
    float relief = (min(wave * 1.25, 5.0 - wave * 5.0) - 0.42) * swell * v_grain.z * 1.42;
#endif

    float open = 1.0;
#if SHADOWED
    // This holds a ramp across each shadow's edge, which is sharpened near the eye.
    float cover = texture2D(u_shadows, v_at * SHADOW_SCALE + SHADOW_OFFSET).a;
    open = clamp(0.5 - (cover - 0.5 + ripple * cover * 0.6) * v_shadow.w, 0.0, 1.0);
    colour -= v_shadow.rgb * (1.0 - open);
#endif

#if GRAIN > 1
    float ice = clamp(v_ice.x + ripple * 2.5 - scratch + 0.5, 0.0, 1.0) * max(1.0 - scratch * 0.7, 0.0);
    colour += v_ice.yzw * ice * (0.15 + 0.85 * open);
    // Scratched ice is whiter than the snow round it.
    colour += SUNLIT * (clamp(v_ice.x, 0.0, 1.0) * scratch * (0.04 + 0.09 * open));
    // Taken wholly along the light's own colours, a hollow that is already in shade would be a blot of pure blue.
    vec3 contrast = mix(SUNLIT - SHADE, vec3(SUNLIT.g - SHADE.g), 0.6);
    colour += (contrast * relief * (0.5 + 0.5 * open) * (1.0 - 0.7 * ice) + glint * open) * EXPOSURE;
#elif GRAIN == 1
    colour += relief * (0.4 + 0.6 * open) * vec3(1.0, 0.8, 0.3);
#endif
    gl_FragColor = vec4(colour, 1.0);
}
#endif

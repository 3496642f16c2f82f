// Impostors for distant pines: flat tiers that turn to face the eye. NEEDLES is their colour before the tint.

// The needles' colour, and how much snow covers them once that is clamped.
varying vec4 v_needles_and_snow_cover;
varying vec3 v_snow_colour;

#ifdef VERTEX
// The radius is negative for a left corner, and zero for a top one.
attribute vec4 a_foot_and_radius;
attribute vec4 a_tint_and_height;
// Its bottom and top as shares of the height, and its half-width as a share of the radius.
attribute vec3 a_tier;

const vec3 SNOW_ALBEDO = vec3(0.9, 0.94, 0.95);

// The normal that a cone would have, at the left corner (-1), the top (0) or the right corner (1).
vec3 cone_normal(vec2 away, vec3 right, float side) {
    const float SIDEWAYS = 0.7;
    const float UPWARDS = 0.75;
    const float TOWARDS_EYE = 0.25;
    return normalize(right * side * SIDEWAYS + vec3(-away.x * TOWARDS_EYE, UPWARDS, -away.y * TOWARDS_EYE));
}

// Snow lies on the top of each tier, a little aslant. Its edge softens with distance, before it can shimmer.
float snow_cover(float side, float random, float range) {
    const float LOST_BY_THE_HEM = 1.35;
    const float SLANT = 0.2;
    // The metres at which the edge is as wide as the tier.
    const float SHARPNESS = 495.0;
    const float AT_THE_EDGE = 0.35;
    float depth = 1.0 - LOST_BY_THE_HEM * abs(side) + side * (random * (2.0 * SLANT) - SLANT);
    return depth * SHARPNESS / range + AT_THE_EDGE;
}

void main() {
    vec3 foot = a_foot_and_radius.xyz;
    float radius = a_foot_and_radius.w;
    vec3 tint = a_tint_and_height.rgb;
    float height = a_tint_and_height.w;
    float tier_bottom = a_tier.x;
    float tier_top = a_tier.y;
    float tier_half_width = a_tier.z;

    vec2 away = normalize(foot.xz);
    vec3 right = vec3(away.y, 0.0, -away.x);
    float side = sign(radius);
    vec3 normal = cone_normal(away, right, side);
    // A hash of the pine and the tier.
    float random = fract(tint.r * 40.0 + tier_bottom * 9.0);
    vec3 needles = through_haze(light_surface(NEEDLES * tint, normal), foot);
    v_needles_and_snow_cover = vec4(needles, snow_cover(side, random, length(foot)));
    v_snow_colour = through_haze(light_surface(SNOW_ALBEDO, normal), foot);

    float up = mix(tier_top, tier_bottom, abs(side)) * height;
    gl_Position = u_view_projection * vec4(foot + right * tier_half_width * radius + vec3(0.0, up, 0.0), 1.0);
}
#else
// Some green always shows through.
const float MOST_SNOW = 0.85;

void main() {
    float snow = clamp(v_needles_and_snow_cover.a, 0.0, MOST_SNOW);
    gl_FragColor = vec4(mix(v_needles_and_snow_cover.rgb, v_snow_colour, snow), 1.0);
}
#endif

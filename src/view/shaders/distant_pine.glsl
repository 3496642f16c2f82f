// Impostors for distant pines: flat tiers that turn to face the eye. NEEDLES is their colour before the tint, and BARK
// that of their trunks.

// The needles' colour, and the position among the bands of snow, which counts up from one hem to the next.
varying vec4 v_needles_and_band;
// The snow's colour, and the position among the lobes of its edge.
varying vec4 v_snow_and_lobe;

#ifdef VERTEX
// The radius is negative for a left corner, and zero for a top one.
attribute vec4 a_foot_and_radius;
attribute vec4 a_tint_and_height;
// Its bottom and top as shares of the height, its half-width as a share of the radius, and its bands of snow. The
// trunk has none.
attribute vec4 a_tier;

const vec3 SNOW_ALBEDO = vec3(0.9, 0.94, 0.96);

// The normal that a cone would have, at the left corner (-1), the top (0) or the right corner (1).
vec3 cone_normal(vec2 away, vec3 right, float side) {
    const float SIDEWAYS = 0.7;
    const float UPWARDS = 0.75;
    const float TOWARDS_EYE = 0.25;
    return normalize(right * side * SIDEWAYS + vec3(-away.x * TOWARDS_EYE, UPWARDS, -away.y * TOWARDS_EYE));
}

void main() {
    // The snow blends into the needles with distance, before it can shimmer.
    const float SNOW_LOST_PER_METRE = 0.0009;
    const float MOST_LOST = 0.55;
    const float LOBES_EACH_SIDE = 1.4;
    // A tier's hem tilts by up to this share of the tree's height.
    const float TILT = 0.03;
    // The higher a tier, the nearer it stands, so that it hides the top of the next.
    const float OVERLAP_METRES = 1.5;

    vec3 foot = a_foot_and_radius.xyz;
    float radius = a_foot_and_radius.w;
    vec3 tint = a_tint_and_height.rgb;
    float height = a_tint_and_height.w;
    float bands = a_tier.w;

    vec2 away = normalize(foot.xz);
    vec3 right = vec3(away.y, 0.0, -away.x);
    float side = sign(radius);
    vec3 normal = cone_normal(away, right, side);
    // A hash of the pine and the tier.
    float random = fract(tint.r * 40.0 + a_tier.x * 9.0);
    float haze = haze_amount(foot);
    vec3 transmitted = local_light(foot) * (1.0 - haze) * u_exposure;
    vec3 air = haze_colour(normalize(foot)) * haze * u_exposure;
    vec3 needles = light_surface(bands > 0.0 ? NEEDLES * tint : BARK, normal);
    vec3 snow = light_surface(SNOW_ALBEDO, normal);
    snow = mix(snow, needles, bands > 0.0 ? min(length(foot) * SNOW_LOST_PER_METRE, MOST_LOST) : 1.0);
    v_needles_and_band = vec4(needles * transmitted + air, (1.0 - abs(side)) * bands);
    v_snow_and_lobe = vec4(snow * transmitted + air, side * LOBES_EACH_SIDE + random);

    float up = (mix(a_tier.y, a_tier.x, abs(side)) + side * (random - 0.5) * TILT) * height;
    vec3 nearer = vec3(-away.x, 0.0, -away.y) * a_tier.x * OVERLAP_METRES;
    gl_Position = u_view_projection * vec4(foot + nearer + right * a_tier.z * radius + vec3(0.0, up, 0.0), 1.0);
}
#else
void main() {
    // The snow of each band begins this far above its hem, and higher between two lobes.
    const float HEM = 0.26;
    const float NOTCH_DEPTH = 1.9;
    const float SHARPNESS = 7.0;
    float from_lobe = fract(v_snow_and_lobe.w) - 0.5;
    float depth = fract(v_needles_and_band.w) - HEM - from_lobe * from_lobe * NOTCH_DEPTH;
    gl_FragColor = vec4(mix(v_needles_and_band.rgb, v_snow_and_lobe.rgb, clamp(depth * SHARPNESS, 0.0, 1.0)), 1.0);
}
#endif

// Bakes the sky: the sun or the moon, high cloud, and the spindrift that blows off the landmark. With AFTER_DARK it has
// stars too, and may have an aurora. A bearing is a direction's azimuth in radians, and its rise.

varying vec3 v_point;

#ifdef VERTEX
attribute vec3 a_point;

void main() {
    v_point = a_point;
    gl_Position = u_view_projection * vec4(a_point, 1.0);
}
#else
uniform float u_has_aurora;
uniform float u_has_milky_way;
uniform float u_high_cloud_cover;
uniform float u_crosswind;
uniform vec2 u_summit_bearing;

const float TURN = 6.2831853;

// Noise that meets itself round the sky, with a whole number of tiles to the turn.
vec4 noise_round_sky(float azimuth, float tiles, float row) {
    return noise(vec2(azimuth / TURN * tiles, row));
}

// One star, or none, to each cell of a grid. Most are faint. `crowding` is the share of the cells that have one.
float stars(vec2 bearing, float crowding) {
    const float CELLS_PER_RADIAN = 2.0 * NOISE_TEXELS / TURN;
    const float LEAST_RADIUS = 0.0008;
    const float FAINTEST = 0.25;
    const float BRIGHTEST = 1.65;

    vec2 cell = floor(bearing * CELLS_PER_RADIAN);
    vec2 random = vec2(random_at(cell), random_at(cell.yx + 77.0));
    vec2 star = (cell + 0.25 + 0.5 * fract(random * vec2(31.0, 17.0))) / CELLS_PER_RADIAN;
    float magnitude = pow(random.y, 5.0);
    float radius = max(u_texel_size * 0.8, LEAST_RADIUS) * (1.0 + magnitude * 0.5);
    float disc = max(1.0 - distance(bearing, star) / radius, 0.0);
    return disc * step(random.x, crowding) * mix(FAINTEST, BRIGHTEST, magnitude);
}

// A band that climbs from the skyline, with lanes of dust along it. From 0 to 1.
float milky_way(vec3 direction, vec2 bearing) {
    const vec3 POLE = vec3(0.52, 0.85, 0.1);
    const float HALF_WIDTH = 0.125;
    float across = dot(direction, POLE) / HALF_WIDTH;
    return exp(-across * across) * smoothstep(0.25, 0.8, noise_round_sky(bearing.x, 6.0, bearing.y).r);
}

// One curtain: a bright, winding hem, and rays that fade upwards from green to violet. Lengths are rises.
vec3 aurora_curtain(vec2 bearing, float number) {
    const vec3 GREEN = vec3(0.09, 0.72, 0.38);
    const vec3 VIOLET = vec3(0.62, 0.22, 0.9);
    const float LOWEST_HEM = -0.02;
    const float BETWEEN_HEMS = 0.05;
    const float WINDING = 0.045;
    const float RAGGEDNESS = 0.08;
    const float HEM_SOFTNESS = 0.01;
    const float SHORTEST_RAY = 0.03;
    const float LONGEST_RAY = 0.095;
    // Each curtain has rows of the noise to itself.
    float row = number * 0.31;

    float winding = sin(bearing.x * (3.0 + number) + (row + u_noise_offset.x) * TURN);
    float ragged = noise_round_sky(bearing.x, 3.0, row).r - 0.5;
    float above_hem = bearing.y - (LOWEST_HEM + number * BETWEEN_HEMS + winding * WINDING + ragged * RAGGEDNESS);
    float ray = noise_round_sky(bearing.x + above_hem * winding * 0.12, 7.0, row + above_hem * 0.02).b;
    float patches = smoothstep(0.28, 0.58, noise_round_sky(bearing.x, 2.0, row + 0.5).r);
    float up_the_ray = max(above_hem, 0.0) / mix(SHORTEST_RAY, LONGEST_RAY, ray);
    float glow = smoothstep(-HEM_SOFTNESS, HEM_SOFTNESS, above_hem) * exp(-up_the_ray) * (0.6 + 0.6 * ray) * patches;
    return mix(GREEN, VIOLET, smoothstep(0.5, 2.4, up_the_ray)) * glow;
}

// The light of the stars and the aurora, and how much it shimmers.
vec4 night_lights(vec3 direction, vec2 bearing) {
    const vec3 STARLIGHT = vec3(0.9, 0.93, 1.0);
    const vec3 GALAXY_LIGHT = vec3(0.2, 0.2, 0.3);
    // The shares of the cells that have a star: on a dark night, and besides those in the Milky Way.
    const float CROWDING = 0.3;
    const float IN_THE_GALAXY = 0.6;
    const float OUTSHONE_BY_MOON = 0.12;
    // At dusk the stars keep this much higher above the skyline.
    const float RISE_OF_TWILIGHT = 0.3;
    const float MOST_SHIMMER = 0.9;

    float above_haze = smoothstep(-0.07, 0.02 + RISE_OF_TWILIGHT * (1.0 - u_darkness), bearing.y);
    float galaxy = milky_way(direction, bearing) * u_has_milky_way * above_haze;
    float crowding = CROWDING * u_darkness * u_darkness + IN_THE_GALAXY * galaxy - OUTSHONE_BY_MOON * u_has_moon;
    float starlight = stars(bearing, crowding) * above_haze;
    vec3 aurora = aurora_curtain(bearing, 0.0) + aurora_curtain(bearing, 1.0) + aurora_curtain(bearing, 3.0);
    aurora *= u_has_aurora;
    vec3 light = STARLIGHT * starlight + GALAXY_LIGHT * galaxy + aurora;
    return vec4(light * min(u_sun_strength * 2.0, 1.0), min(aurora.g * 1.4 + starlight, MOST_SHIMMER));
}

vec3 add_sun_or_moon(vec3 sky, vec3 direction) {
    const float RADIUS = 0.026;
    const vec3 SUN = vec3(1.0, 1.0, 0.96);
    const vec3 HIGHLANDS = vec3(0.98, 0.97, 0.9);
    const vec3 SEAS = vec3(0.76, 0.8, 0.86);
    const float SEA_TILES_PER_RADIAN = 9.0;
    // A tight halo and a wide one.
    const vec2 HALO_RADII = vec2(0.05, 0.17);
    const vec2 HALO_STRENGTHS = vec2(0.7, 0.25);

    vec3 offset = direction - u_disc_direction;
    float disc = clamp((RADIUS - length(offset)) / u_texel_size + 0.5, 0.0, 1.0);
    float halo = dot(exp(-length(offset) / HALO_RADII), HALO_STRENGTHS);
    vec3 glare = add_light(sky, (u_sunlit_colour * 0.6 + u_glow_colour) * halo) + SUN * halo * halo * 0.5;
    vec3 with_sun = mix(glare, SUN, disc);
    vec3 moon = mix(HIGHLANDS, SEAS, smoothstep(0.4, 0.6, noise(offset.xy * SEA_TILES_PER_RADIAN).r));
    vec3 with_moon = mix(add_light(sky, u_sunlit_colour * 0.35 * halo), moon, disc);
    return mix(mix(sky, with_sun, u_has_sun), with_moon, u_has_moon);
}

// Cloud that shines where it is near the sun. `sunshine` is from 0 to 1.
vec3 high_cloud_colour(vec3 direction, float sunshine) {
    const float SKYLIGHT_IN_SHADE = 0.35;
    const float SKYLIGHT_BY_DAY = 0.15;
    const float SKYLIGHT_AT_NIGHT = 0.7;
    const float GLOW_TIGHTNESS = 8.0;

    vec3 shaded = mix(u_shade_colour, u_horizon_colour, SKYLIGHT_IN_SHADE);
    float skylight = mix(SKYLIGHT_BY_DAY, SKYLIGHT_AT_NIGHT, step(1.0, u_darkness));
    vec3 lit = mix(u_sunlit_colour * 1.05, u_horizon_colour, skylight);
    float sunward = pow(max(dot(direction, u_disc_direction), 0.0), GLOW_TIGHTNESS);
    return add_light(mix(shaded, lit, sunshine), u_glow_colour * sunward * (0.2 + sunshine));
}

// How much of the sky mares' tails cover, at a point of the plane that they lie in.
float cirrus(vec2 at) {
    const float PATCH_TILES = 0.02;
    const vec2 STRAND_TILES = vec2(0.022, 0.11);
    const float CURL = 0.08;
    const float LOST_AT_NIGHT = 0.7;
    float patches = noise(at * PATCH_TILES).r;
    vec4 strands = noise(at * STRAND_TILES + patches * CURL);
    float cover = smoothstep(0.45, 0.75, patches) * smoothstep(0.35, 0.85, strands.r) * (0.4 + 0.5 * strands.b);
    return cover * (1.0 - LOST_AT_NIGHT * u_darkness * u_darkness);
}

// How thick the banks of cloud are at such a point; negative between them.
float cloud_bank(vec2 at) {
    const float BANK_TILES = 0.075;
    const float BILLOW_TILES = 0.23;
    const float BILLOWS = 0.22;
    const float THRESHOLD_WITHOUT_COVER = 0.88;
    const float THRESHOLD_WITH_FULL_COVER = 0.44;
    float threshold = mix(THRESHOLD_WITHOUT_COVER, THRESHOLD_WITH_FULL_COVER, u_high_cloud_cover);
    return noise(at * BANK_TILES).r + noise(at * BILLOW_TILES).g * BILLOWS - threshold;
}

vec3 add_high_cloud(vec3 sky, vec3 direction, float rise) {
    const mat2 WIND = mat2(0.92, 0.39, -0.39, 0.92);
    // The plane vanishes at this rise, which is well under the skyline, so that its furthest clouds are not slivers.
    const float VANISHING_RISE = -0.21;
    const float SUNWARD_STEP = 0.16;
    const float TOWARDS_OVERHEAD = 0.975;
    const float LIGHT_AT_EDGE = 0.72;
    const float LIGHT_BY_FACING = 4.5;
    const float SHADE_BY_THICKNESS = 1.6;
    const float EDGE_WIDTH = 0.1;
    const float BANK_OPACITY = 0.92;

    vec2 at = WIND * normalize(direction.xz) / (rise - VANISHING_RISE);
    // It is lost in the haze at the skyline, and is gone before the top of the panel.
    float showing = smoothstep(-0.085, -0.01, rise) * (1.0 - smoothstep(0.22, 0.37, rise));
    sky = mix(sky, high_cloud_colour(direction, 1.0), cirrus(at) * showing);

    float thickness = cloud_bank(at);
    float facing = thickness - cloud_bank(at * TOWARDS_OVERHEAD + u_sun_direction.xz * SUNWARD_STEP);
    float sunshine = clamp(LIGHT_AT_EDGE + facing * LIGHT_BY_FACING - thickness * SHADE_BY_THICKNESS, 0.0, 1.0);
    float opacity = smoothstep(0.0, EDGE_WIDTH, thickness) * showing * BANK_OPACITY;
    return mix(sky, high_cloud_colour(direction, sunshine), opacity);
}

// A banner of snow that streams downwind from the landmark's summit. From 0 to 1. Lengths are in radians.
float plume(vec2 bearing) {
    const vec2 TURBULENCE_TILES = vec2(2.2, 5.0);
    const float TURBULENCE = 2.6;
    const float UNDER_SUMMIT = 0.008;
    const float WIDTH_AT_SUMMIT = 0.003;
    const float SPREADING = 0.2;
    const float LONGEST = 0.26;

    float wind = abs(u_crosswind);
    float downwind = (bearing.x - u_summit_bearing.x) * sign(u_crosswind);
    vec4 turbulence = noise(bearing * TURBULENCE_TILES);
    float half_width = WIDTH_AT_SUMMIT + max(downwind, 0.0) * SPREADING;
    float aside = (bearing.y - u_summit_bearing.y + UNDER_SUMMIT) / half_width + (turbulence.r - 0.5) * TURBULENCE;
    float along = smoothstep(0.0, UNDER_SUMMIT, downwind) * (1.0 - smoothstep(0.0, LONGEST * max(wind, 0.3), downwind));
    return min(max(1.0 - aside * aside, 0.0) * along * (0.4 + turbulence.g), 1.0) * smoothstep(0.15, 0.5, wind);
}

void main() {
    vec3 direction = normalize(v_point);
    vec2 bearing = vec2(atan(v_point.x, v_point.z), v_point.y / length(v_point.xz));
    vec4 sky = vec4(plain_sky(direction), 0.0);
#ifdef AFTER_DARK
    sky += night_lights(direction, bearing);
#endif
    vec3 colour = add_high_cloud(add_sun_or_moon(sky.rgb, direction), direction, bearing.y);
    colour = mix(colour, high_cloud_colour(direction, 0.95), plume(bearing));
    // The dither hides the bands in a gradient of only 8 bits.
    gl_FragColor = vec4(colour + (dither() - 0.5) / 255.0, sky.a);
}
#endif

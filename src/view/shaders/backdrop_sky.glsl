// Bakes the sky: the sun or the moon, stars, an aurora, high cloud, and the spindrift that blows off the landmark.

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

// A bearing is a direction's azimuth in radians, and its rise.

// One star, or none, to each cell of a grid. Most are faint.
float stars(vec2 bearing, float crowding) {
    const float CELLS_PER_RADIAN = 512.0 / TURN;
    vec2 cell = floor(bearing * CELLS_PER_RADIAN);
    float random = texture2D(u_noise, (cell + 0.5) / 256.0).a;
    float second = texture2D(u_noise, (cell.yx + 77.5) / 256.0).a;
    vec2 star = (cell + 0.25 + 0.5 * fract(vec2(random * 31.0, second * 17.0))) / CELLS_PER_RADIAN;
    float brightness = second * second * second;
    float radius = max(u_texel_size * 0.8, 0.0008) * (1.0 + brightness * 0.45);
    float disc = max(1.0 - distance(bearing, star) / radius, 0.0);
    return disc * step(random, crowding) * (0.25 + 1.4 * brightness * brightness);
}

// A band that climbs from the skyline, with lanes of dust along it. From 0 to 1.
float milky_way(vec3 direction, vec2 bearing) {
    float across = dot(direction, normalize(vec3(0.62 * sign(u_crosswind), 1.0, 0.12))) * 8.0;
    float dust = noise(bearing * vec2(6.0 / TURN, 1.2)).r;
    return exp(-across * across) * smoothstep(0.25, 0.8, dust);
}

// One curtain: a bright, winding hem, and rays that fade upwards from green to violet.
vec3 aurora_curtain(vec2 bearing, float number) {
    const vec3 GREEN = vec3(0.12, 0.95, 0.5);
    const vec3 VIOLET = vec3(0.5, 0.16, 0.7);
    float turns = bearing.x / TURN;
    float winding = sin(bearing.x * (3.0 + number) + number * 2.4 + u_noise_offset.x * TURN);
    float hem = -0.025 + number * 0.05 + winding * 0.045 + (noise(vec2(turns * 3.0, number * 0.3)).r - 0.5) * 0.08;
    float above = bearing.y - hem;
    float rays = noise(vec2((turns + above * 0.02 * winding) * 9.0, number * 0.37 + above * 0.02)).b;
    float strength = smoothstep(0.3, 0.62, noise(vec2(turns * 2.0, number * 0.21 + 0.5)).r + 0.08);
    float up = max(above, 0.0) / (0.035 + 0.07 * rays);
    float glow = smoothstep(-0.012, 0.008, above) * exp(-up) * (0.45 + 0.75 * rays) * strength;
    return mix(GREEN, VIOLET * 1.8, smoothstep(0.4, 2.2, up)) * glow * 0.75;
}

vec3 add_sun_or_moon(vec3 sky, vec3 direction) {
    const float RADIUS = 0.026;
    vec3 offset = direction - u_disc_direction;
    float away = length(offset);
    float disc = clamp((RADIUS - away) / u_texel_size + 0.5, 0.0, 1.0);
    float halo = exp(-away * 20.0) * 0.6 + exp(-away * 6.0) * 0.22;

    vec3 sun = mix(sky + (u_sunlit_colour * 0.6 + u_glow_colour) * halo, vec3(1.0, 0.99, 0.92), disc);
    float seas = smoothstep(0.4, 0.6, noise(offset.xy * 9.0).r);
    vec3 moon = mix(sky + u_sunlit_colour * halo * 0.65, mix(vec3(0.98, 0.97, 0.9), vec3(0.76, 0.8, 0.86), seas), disc);
    return mix(mix(sky, sun, u_has_sun), moon, u_has_moon);
}

// Cloud that is lit from the side of the sun, and whose thin edges shine near it. `sunshine` is from 0 to 1.
vec3 high_cloud_colour(vec3 direction, float sunshine) {
    float sunward = pow(max(dot(direction, u_disc_direction), 0.0), 8.0);
    vec3 shaded = mix(u_shade_colour, u_horizon_colour, 0.35);
    vec3 lit = mix(u_sunlit_colour * 1.05, u_horizon_colour, 0.15 + 0.5 * step(0.9, u_darkness));
    return mix(shaded, lit, sunshine) + u_glow_colour * sunward * (0.3 + sunshine);
}

// Mares' tails in a clear sky, and banks of cloud under them as the cover grows.
vec3 add_high_cloud(vec3 sky, vec3 direction, float rise) {
    const mat2 WIND = mat2(0.92, 0.39, -0.39, 0.92);
    float cover = u_high_cloud_cover;
    vec2 at = WIND * normalize(direction.xz) / (max(rise, -0.12) + 0.21);
    float above_haze = smoothstep(-0.085, -0.01, rise) * (1.0 - smoothstep(0.24, 0.38, rise));

    float bend = noise(at * 0.02).r;
    vec4 strands = noise(at * vec2(0.022, 0.11) + bend * 0.08);
    float cirrus = smoothstep(0.45, 0.75, bend) * smoothstep(0.35, 0.85, strands.r) * (0.45 + 0.55 * strands.b);
    cirrus *= 0.9 - 0.6 * u_darkness * u_darkness;
    sky = mix(sky, high_cloud_colour(direction, 1.0), cirrus * above_haze);

    vec2 bank_at = at * 0.075;
    float bank = noise(bank_at).r + noise(bank_at * 3.1).g * 0.22;
    vec2 nearer = bank_at * 0.975 + u_sun_direction.xz * 0.012;
    float facing_sun = bank - noise(nearer).r - noise(nearer * 3.1).g * 0.22;
    float depth = bank - 0.86 + cover * 0.42;
    float sunshine = clamp(0.72 + facing_sun * 4.5 - depth * 1.6, 0.0, 1.0);
    return mix(sky, high_cloud_colour(direction, sunshine), smoothstep(0.0, 0.1, depth) * above_haze * 0.92);
}

// A banner of snow that streams downwind from the landmark's summit. From 0 to 1.
float plume(vec2 bearing) {
    float downwind = (bearing.x - u_summit_bearing.x) * sign(u_crosswind);
    vec4 turbulence = noise(vec2(bearing.x * 2.2, bearing.y * 5.0));
    float half_width = 0.003 + max(downwind, 0.0) * 0.2;
    float aside = (bearing.y - u_summit_bearing.y + 0.008 - downwind * 0.04) / half_width + (turbulence.r - 0.5) * 2.6;
    float along = smoothstep(0.0, 0.008, downwind) * (1.0 - smoothstep(0.0, 0.06 + 0.2 * abs(u_crosswind), downwind));
    return max(1.0 - aside * aside, 0.0) * along * (0.4 + turbulence.g) * smoothstep(0.15, 0.5, abs(u_crosswind));
}

void main() {
    // This hides the bands in a gradient of only 8 bits.
    float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
    vec3 direction = normalize(v_point);
    vec2 bearing = vec2(atan(v_point.x, v_point.z), v_point.y / length(v_point.xz));
    vec3 sky = plain_sky(direction);
    float shimmer = 0.0;

    if (u_darkness > 0.0) {
        float above_haze = smoothstep(-0.07, 0.02 + 0.3 * (1.0 - u_darkness), bearing.y);
        float galaxy = milky_way(direction, bearing) * u_has_milky_way;
        float starlight = stars(bearing, 0.3 * u_darkness * u_darkness + galaxy * 0.6 - u_has_moon * 0.12);
        vec3 aurora = aurora_curtain(bearing, 0.0) + aurora_curtain(bearing, 1.0) + aurora_curtain(bearing, 3.0);
        aurora *= u_has_aurora;
        sky += (vec3(0.9, 0.93, 1.0) * starlight + vec3(0.3, 0.24, 0.36) * galaxy) * above_haze + aurora;
        shimmer = min(aurora.g * 1.4 + starlight * above_haze, 0.9);
    }
    sky = add_high_cloud(add_sun_or_moon(sky, direction), direction, bearing.y);
    sky = mix(sky, high_cloud_colour(direction, 0.95), min(plume(bearing), 0.9));
    gl_FragColor = vec4(sky + dither, shimmer);
}
#endif

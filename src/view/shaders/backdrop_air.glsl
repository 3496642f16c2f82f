// What the shaders that bake the backdrop share: noise, the haze over the far land, and the cloud in its valleys.
// A place is in kilometres: x and z on the map, round the eye, and y above the valley's floor.

uniform float u_texel_size;

// Where a place is drawn, from the eye.
vec3 as_seen(vec3 place) {
    return vec3(place.x, max(place.y, 0.0) - EYE_ALTITUDE - DIP * length(place.xz), place.z);
}

#ifdef FRAGMENT
uniform sampler2D u_noise;
uniform vec2 u_noise_offset;
uniform float u_low_cloud_altitude;
uniform float u_low_cloud_cover;
uniform vec2 u_town_position;
uniform float u_has_sun;
uniform float u_has_moon;

const float NOISE_TEXELS = 256.0;
// In kilometres, from the base of the cloud in the valleys to the top of its highest billow.
const float CLOUD_THICKNESS = 0.5;

// Smooth noise, billows, fine ridges and random numbers, each from 0 to 1. It repeats once to a unit.
vec4 noise(vec2 at) {
    return texture2D(u_noise, at + u_noise_offset);
}

// From 0 to 1, for each point whose coordinates are whole numbers.
float random_at(vec2 cell) {
    return texture2D(u_noise, (cell + 0.5) / NOISE_TEXELS).a;
}

// From 0 to 1 by the R2 sequence, which is even and shows no grid.
float dither() {
    return fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029)));
}

// Adds light without ever passing white, so that a glow keeps its hue.
vec3 add_light(vec3 colour, vec3 light) {
    return 1.0 - max(1.0 - colour, 0.0) * exp(-2.0 * light);
}

// A colour as it reaches the eye from a place. The haze is thickest low in the valleys.
vec3 through_far_haze(vec3 colour, vec3 place) {
    const float DENSITY = 0.034;
    const float MORE_AT_THE_FLOOR = 0.04;
    const float THINNING_PER_KILOMETRE = 1.3;
    const float ALL_HAZE_FROM = 30.0;
    const float ALL_HAZE_BY = 46.0;
    // Near haze is mostly the blue of the valley, and only far off does it take the horizon's colour.
    const float PALENESS_NEARBY = 0.3;
    const float BLUE_UNTIL = 8.0;
    const float PALE_BY = 36.0;

    float range = length(place.xz);
    float density = DENSITY + MORE_AT_THE_FLOOR * exp(-place.y * THINNING_PER_KILOMETRE);
    float clarity = exp(-range * density) * (1.0 - smoothstep(ALL_HAZE_FROM, ALL_HAZE_BY, range));
    float paleness = mix(PALENESS_NEARBY, 1.0, smoothstep(BLUE_UNTIL, PALE_BY, range));
    vec3 air = mix(u_valley_colour, haze_colour(normalize(as_seen(place))), paleness);
    return mix(air, colour, clarity);
}

// How much cloud there is over a point of the map, from 0 to 1. Unless it is a whole sea, it keeps clear of the line of
// sight to the town.
float cloud_cover(vec2 at) {
    const float TILES_PER_KILOMETRE = 0.043;
    const float PATCHINESS = 2.4;
    const float CLEAR_WITHIN = 1.3;
    const float WHOLE_BEYOND = 3.6;
    const float MEAN_WITHOUT_COVER = -0.2;
    const float MEAN_WITH_FULL_COVER = 1.3;

    vec2 gap = u_town_position * (1.0 - u_low_cloud_altitude / EYE_ALTITUDE);
    float away = max(smoothstep(CLEAR_WITHIN, WHOLE_BEYOND, distance(at, gap)), step(1.0, u_low_cloud_cover));
    float patches = (noise(at * TILES_PER_KILOMETRE).r - 0.5) * PATCHINESS;
    float cover = patches + mix(MEAN_WITHOUT_COVER, MEAN_WITH_FULL_COVER, u_low_cloud_cover);
    return clamp(mix(MEAN_WITHOUT_COVER, cover, away), 0.0, 1.0);
}

// The colour of cloud in the valleys, from 0 in its hollows to 1 on the billows that face the sun.
vec3 valley_cloud_colour(float light) {
    // A sun that only grazes the peaks leaves the cloud mostly in shade. These are sines of its elevation.
    const float GRAZING = 0.03;
    const float WELL_UP = 0.14;
    const float SUNSHINE_WHEN_GRAZING = 0.5;
    const float SKYLIGHT = 0.15;
    const float BRIGHTNESS = 1.08;

    float sunshine = mix(SUNSHINE_WHEN_GRAZING, 1.0, smoothstep(GRAZING, WELL_UP, u_sun_direction.y));
    vec3 lit = add_light(u_sunlit_colour, u_sunlit_colour * SKYLIGHT * (1.0 - u_darkness)) * BRIGHTNESS;
    return mix(mix(u_shade_colour, u_horizon_colour, SKYLIGHT), lit, sunshine * light);
}

// The cloud between the eye and a place: its colour, already multiplied by its opacity, and that opacity. It is found
// by marching down through the layer that the cloud lies in.
vec4 valley_cloud(vec3 place) {
    const float STEPS = 16.0;
    const float TILES_PER_KILOMETRE = 0.085;
    const float DENSITY = 26.0;
    // In thicknesses: how far the billows rise, how far they are sunk where there is no cover, and the soft base.
    const float BILLOW_HEIGHT = 1.15;
    const float SUNK = 0.95;
    const float SOFT_BASE = 0.17;
    // How far towards the sun the cloud is looked at again, to find which way it faces.
    const float SUNWARD_STEP = 0.16;
    const float LIGHT_AT_BASE = 0.22;
    const float LIGHT_BY_HEIGHT = 0.85;
    const float LIGHT_BY_FACING = 3.0;
    const float AS_GOOD_AS_OPAQUE = 0.01;

    float top = u_low_cloud_altitude + CLOUD_THICKNESS;
    float descent = EYE_ALTITUDE - min(place.y, top);
    vec3 eye = vec3(0.0, EYE_ALTITUDE, 0.0);
    vec3 entry = mix(eye, place, (EYE_ALTITUDE - top) / descent);
    vec3 exit = mix(eye, place, min((EYE_ALTITUDE - u_low_cloud_altitude) / descent, 1.0));
    vec2 covers = vec2(cloud_cover(entry.xz), cloud_cover(exit.xz));
    float steps = covers.x + covers.y > 0.0 && place.y < top ? STEPS : 0.0;
    float stride = distance(entry, exit) / STEPS;
    vec2 sunward = normalize(u_sun_direction.xz) * SUNWARD_STEP;

    float light = 0.0;
    float clear = 1.0;
    // The bound is never reached. It keeps the loop from being unrolled, so a software renderer can leave it early too.
    for (float taken = 0.0; taken < 100.0; taken++) {
        if (taken >= steps || clear < AS_GOOD_AS_OPAQUE) break;
        float along = (taken + 0.25 + 0.5 * dither()) / STEPS;
        vec3 at = mix(entry, exit, along);
        float height = (at.y - u_low_cloud_altitude) / CLOUD_THICKNESS;
        float billow = noise(at.xz * TILES_PER_KILOMETRE).g;
        float inside = max(billow * BILLOW_HEIGHT + mix(covers.x, covers.y, along) - SUNK - height, 0.0);
        float opacity = 1.0 - exp(-inside * min(height / SOFT_BASE, 1.0) * DENSITY * stride);
        float facing = billow - noise((at.xz + sunward) * TILES_PER_KILOMETRE).g;
        light += clear * opacity * clamp(LIGHT_AT_BASE + height * LIGHT_BY_HEIGHT + facing * LIGHT_BY_FACING, 0.0, 1.0);
        clear *= 1.0 - opacity;
    }
    float opacity = 1.0 - clear;
    vec3 colour = valley_cloud_colour(light / max(opacity, AS_GOOD_AS_OPAQUE));
    // It lies on top of the thickest haze.
    return vec4(through_far_haze(colour, vec3(exit.x, EYE_ALTITUDE, exit.z)) * opacity, opacity);
}
#endif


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

// Smooth noise, billows, fine ridges and random numbers, each from 0 to 1. It repeats once to a unit.
vec4 noise(vec2 at) {
    return texture2D(u_noise, at + u_noise_offset);
}

// A colour as it reaches the eye from a place. The haze is thickest low in the valleys.
vec3 through_far_haze(vec3 colour, vec3 place) {
    const float DENSITY = 0.034;
    const float MORE_AT_THE_FLOOR = 0.04;
    const float THINNING_PER_KILOMETRE = 1.3;
    const float ALL_HAZE_FROM = 30.0;
    const float ALL_HAZE_BY = 46.0;
    // Near haze is the blue of shadow, and only far off does it take the horizon's colour.
    const float BLUE_UNTIL = 8.0;
    const float PALE_BY = 36.0;
    float range = length(place.xz);
    float density = DENSITY + MORE_AT_THE_FLOOR * exp(-place.y * THINNING_PER_KILOMETRE);
    float clarity = exp(-range * density) * (1.0 - smoothstep(ALL_HAZE_FROM, ALL_HAZE_BY, range));
    vec3 far_air = haze_colour(normalize(as_seen(place)));
    vec3 air = mix(u_valley_colour, far_air, 0.3 + 0.7 * smoothstep(BLUE_UNTIL, PALE_BY, range));
    return mix(air, colour, clarity);
}

// How much cloud there is over a point of the map, from 0 to 1. Unless it is a whole sea, it keeps clear of
// the line of sight to the town.
float cloud_cover(vec2 at) {
    const float TILES_PER_KILOMETRE = 0.043;
    const float CLEAR_WITHIN = 1.3;
    const float WHOLE_BEYOND = 3.6;
    vec2 gap = u_town_position * (1.1 - (u_low_cloud_altitude + 0.15) / EYE_ALTITUDE);
    float away = smoothstep(CLEAR_WITHIN, WHOLE_BEYOND, distance(at, gap));
    away = max(away, step(1.0, u_low_cloud_cover) * 0.8);
    float patches = (noise(at * TILES_PER_KILOMETRE).r - 0.5) * 2.4;
    return clamp((patches + u_low_cloud_cover * 1.5 - 0.2) * away - (1.0 - away) * 0.2, 0.0, 1.1);
}

// The cloud between the eye and a place: its colour, already multiplied by its opacity, and that opacity. It is found
// by marching down through the layer that the cloud lies in.
vec4 valley_cloud(vec3 place) {
    const int STEPS = 18;
    const float THICKNESS = 0.5;
    const float TILES_PER_KILOMETRE = 0.085;
    const float DENSITY = 26.0;
    // How far towards the sun the cloud is looked at again, to find which way it faces.
    const float SUNWARD_STEP = 0.16;

    float top = u_low_cloud_altitude + THICKNESS;
    place.y = min(place.y, top);
    vec3 eye = vec3(0.0, EYE_ALTITUDE, 0.0);
    vec3 entry = mix(eye, place, (EYE_ALTITUDE - top) / (EYE_ALTITUDE - place.y));
    vec3 exit = mix(eye, place, min((EYE_ALTITUDE - u_low_cloud_altitude) / (EYE_ALTITUDE - place.y), 1.0));
    vec2 covers = vec2(cloud_cover(entry.xz), cloud_cover(exit.xz));
    float stride = distance(entry, exit) / float(STEPS);
    vec2 sunward = normalize(u_sun_direction.xz) * SUNWARD_STEP;
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));

    float light = 0.0;
    float clear = 1.0;
    bool may_meet_cloud = place.y < top && covers.x + covers.y > 0.0;
    // The bound is never reached. It keeps the loop from being unrolled, so a software renderer can leave it early too.
    for (int index = 0; index < 100; index++) {
        if (float(index) >= (may_meet_cloud && clear > 0.01 ? float(STEPS) : 0.0)) break;
        float along = (float(index) + 0.25 + 0.5 * dither) / float(STEPS);
        vec3 at = mix(entry, exit, along);
        float height = (at.y - u_low_cloud_altitude) / THICKNESS;
        float billow = noise(at.xz * TILES_PER_KILOMETRE).g;
        float inside = billow * 1.15 + mix(covers.x, covers.y, along) - 0.95 - height;
        float opacity = 1.0 - exp(-max(inside, 0.0) * min(height * 6.0, 1.0) * DENSITY * stride);
        float facing_sun = billow - noise((at.xz + sunward) * TILES_PER_KILOMETRE).g;
        light += clear * opacity * clamp(0.3 + height * 0.75 + facing_sun * 2.2, 0.0, 1.0);
        clear *= 1.0 - opacity;
    }
    float opacity = 1.0 - clear;
    // A sun that only grazes the peaks leaves the cloud in shade.
    float sunshine = 0.45 + 0.55 * smoothstep(0.03, 0.16, u_sun_direction.y);
    vec3 lit = mix(u_sunlit_colour, u_horizon_colour, 0.2) * 1.06;
    vec3 colour = mix(mix(u_shade_colour, u_horizon_colour, 0.22), lit, sunshine * light / max(opacity, 0.001));
    return vec4(through_far_haze(colour, vec3(exit.x, top + 0.6, exit.z)) * opacity, opacity);
}
#endif


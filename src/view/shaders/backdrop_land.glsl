// Bakes the far land: snow, rock, forest, fields and water, under the sun and behind cloud and haze.

// A place, and the altitude up to which it is in the shadow of other peaks.
varying vec4 v_place_and_shadow;
varying vec4 v_slope_convexity_and_river;

#ifdef VERTEX
// As backdrop/land_mesh.rs lays them out.
attribute vec4 a_place_and_shadow;
attribute vec4 a_slope_convexity_and_river;

void main() {
    v_place_and_shadow = a_place_and_shadow.xzyw;
    v_slope_convexity_and_river = a_slope_convexity_and_river;
    gl_Position = u_view_projection * vec4(as_seen(v_place_and_shadow.xyz), 1.0);
}
#else
uniform float u_tree_line;
uniform float u_snow_line;
uniform float u_far_bareness;
uniform vec3 u_far_rock_colour;
uniform vec3 u_far_forest_colour;
uniform vec3 u_far_field_colour;
uniform vec3 u_lake_colour;
uniform float u_river_half_width;
uniform float u_glacier_from;

// What is known of the land at one texel.
struct Land {
    vec3 place;
    vec2 slope;
    float convexity;
    // Noise with features of about 1 km, and of about 100 m.
    vec4 broad;
    vec4 fine;
    // The kilometres that a texel spans.
    float texel;
};

Land read_land() {
    const float BROAD_TILES_PER_KILOMETRE = 0.11;
    const float FINE_TILES_PER_KILOMETRE = 0.3;
    const float BUMP_STEP = 0.006;
    const float BUMPS = 0.9;

    Land land;
    land.place = v_place_and_shadow.xyz;
    land.convexity = v_slope_convexity_and_river.z;
    land.texel = length(land.place.xz) * u_texel_size;
    // Shearing by the altitude keeps the noise from being smeared down the steepest faces.
    vec2 at = land.place.xz + land.place.y * vec2(0.1, 0.5);
    land.broad = noise(at * BROAD_TILES_PER_KILOMETRE);
    land.fine = noise(at * FINE_TILES_PER_KILOMETRE);
    vec2 beside = vec2(
        noise(at * FINE_TILES_PER_KILOMETRE + vec2(BUMP_STEP, 0.0)).b,
        noise(at * FINE_TILES_PER_KILOMETRE + vec2(0.0, BUMP_STEP)).b);
    vec2 slope = v_slope_convexity_and_river.xy;
    land.slope = slope + (beside - land.fine.b) * BUMPS * min(length(slope), 1.0);
    return land;
}

// Rock shows on what is steep and on ridges, in strata. Snow keeps to the couloirs.
float bareness(Land land) {
    float strata = noise(vec2(land.place.y * 0.55 + land.broad.r * 0.1, land.place.x * 0.03)).b - 0.5;
    float steepness = min(length(land.slope), 2.2);
    float bare = steepness + land.convexity * 0.9 + (land.fine.r - 0.5) * 1.3 + strata * 0.55 + u_far_bareness * 0.8;
    return smoothstep(1.55, 1.68, bare);
}

// Forest climbs the ridges to the tree line, leaves the avalanche paths bare, and stands in clumps on the floor.
float forest(Land land) {
    float hillside = smoothstep(0.02, 0.16, land.place.y);
    float below_line = (u_tree_line - land.place.y + land.convexity * 0.5) * 1.1 + (land.broad.r - 0.5) * 0.9;
    float clumps = (land.broad.r - 0.58) * 2.0 + u_tree_line * 0.08;
    float trees = noise(land.place.xz * vec2(0.24, 0.1) + land.place.y * 0.2).a - 0.5;
    float density = mix(clumps, min(below_line, 0.3), hillside) + (land.fine.r - 0.5) * 0.7 + trees * 0.3;
    return smoothstep(0.0, 0.12, density) * (0.88 + 0.24 * trees);
}

// Snow, or below the snow line a patchwork of fields.
vec3 ground_albedo(Land land) {
    const mat2 FIELDS_PER_KILOMETRE = mat2(4.6, 1.3, -1.5, 3.0);
    vec2 plot = floor(FIELDS_PER_KILOMETRE * land.place.xz + land.broad.r * 2.0);
    float crop = (noise(plot / 256.0).a - 0.5) * (1.0 - smoothstep(0.03, 0.15, land.place.y));
    vec3 field = u_far_field_colour * (1.0 + crop * vec3(0.75, 0.45, 0.4));
    float snow = smoothstep(-0.06, 0.06, land.place.y - u_snow_line + (land.fine.r + land.broad.r - 1.0) * 0.6);
    return mix(field, vec3(0.97 + crop * 0.12), snow);
}

// Blue ice that is barred by crevasses and striped by moraines, and how far it covers the land.
vec4 glacier(Land land) {
    const vec3 ICE = vec3(0.42, 0.76, 0.98);
    const float SURFACE_ALTITUDE = 0.16;
    float aside = v_slope_convexity_and_river.w;
    // The middle flows fastest, so the snout and the crevasses bow towards the eye.
    float up_the_ice = land.place.z - u_glacier_from - aside * aside * 0.9 + (land.fine.r - 0.5) * 0.5;
    float crevasses = noise(vec2(aside * 0.12, up_the_ice * 0.16)).b * (1.25 - 0.07 * up_the_ice);
    float moraine = smoothstep(0.56, 0.62, noise(vec2(aside * 0.5, land.place.z * 0.004)).r);
    vec3 albedo = mix(mix(vec3(0.9, 0.97, 1.0), ICE, smoothstep(0.35, 0.8, crevasses)), u_far_rock_colour, moraine * 0.7);
    float cover = smoothstep(0.0, 0.03, up_the_ice) * (1.0 - smoothstep(0.8, 1.0, land.place.y / SURFACE_ALTITUDE));
    return vec4(albedo, cover * (1.0 - smoothstep(1.5, 1.7, abs(aside))));
}

// From 0 in shade to 1 in full sun. Much of it is a sharp step, so that the faces read from far off.
float far_sunshine(Land land, vec3 normal) {
    float facing = dot(normal, u_sun_direction);
    float above_shadow = land.place.y - v_place_and_shadow.w + (land.broad.r - 0.5) * 0.2;
    float unshadowed = smoothstep(-0.16, 0.0, above_shadow);
    return (smoothstep(0.0, 0.14, facing) * 0.62 + smoothstep(0.05, 0.75, facing) * 0.42) * unshadowed;
}

// Deep colour near the shore that the mountains darken, and the sky's where a breeze ruffles it.
vec3 water(Land land) {
    vec3 ray = normalize(as_seen(land.place));
    float breeze = noise(land.place.xz * vec2(0.05, 0.3)).r;
    float open = smoothstep(0.0, 0.03, -land.place.y);
    vec3 deep = mix(u_lake_colour, u_zenith_colour, u_darkness * 0.7) * mix(u_shade_colour, u_sunlit_colour, 0.6);
    vec3 mirrored = plain_sky(normalize(vec3(ray.x, 0.04, ray.z)));
    vec3 colour = mix(deep, mirrored, smoothstep(0.4, 0.75, breeze) * 0.22 * open + 0.06 + 0.5 * exp(ray.y * 7.0));
    // The sun or the moon lays a glittering path across it.
    float off_path = distance(normalize(ray.xz), normalize(u_disc_direction.xz));
    float glitter = exp(-off_path * 7.0) * (0.5 + noise(land.place.xz * vec2(0.12, 0.5)).b);
    return colour + (u_sunlit_colour * 0.6 + u_glow_colour) * glitter * max(u_has_sun, u_has_moon) * u_sun_strength;
}

void main() {
    Land land = read_land();
    vec3 normal = normalize(vec3(-land.slope.x, 1.0, -land.slope.y));

    vec3 rock = u_far_rock_colour * (0.5 + 0.55 * land.fine.b);
    vec3 albedo = mix(mix(ground_albedo(land), u_far_forest_colour, forest(land)), rock, bareness(land));
    vec4 ice = glacier(land);
    albedo = mix(albedo, ice.rgb, ice.a);
    // Colour is not seen by moonlight.
    albedo = mix(albedo, vec3(albedo.g), u_darkness * 0.75);
    // Shaded faces still differ by how much of the sky they see.
    float skylight = 0.8 + 0.16 * normal.y + 0.2 * dot(normal, u_sun_direction);
    vec3 shade = mix(u_shade_colour, vec3(u_shade_colour.g), 0.4 * (1.0 - albedo.b)) * skylight;
    vec3 colour = albedo * mix(shade, u_sunlit_colour * (1.25 - 0.22 * albedo.b), far_sunshine(land, normal));

    float from_river = abs(v_slope_convexity_and_river.w) - u_river_half_width;
    float river = clamp(0.5 - from_river / land.texel, 0.0, 1.0) * (1.0 - smoothstep(0.03, 0.08, land.place.y));
    float lake = 1.0 - smoothstep(-0.0008, 0.0008, land.place.y);
    colour = mix(colour, water(land), max(river, lake) * (1.0 - ice.a));

    // After dark the town lights the snow round it.
    float from_town = distance(land.place.xz, u_town_position);
    colour += vec3(0.55, 0.3, 0.1) * u_darkness * exp(-from_town * from_town * 1.8) * (1.0 - 0.5 * lake);

    vec3 surface = vec3(land.place.x, max(land.place.y, 0.0), land.place.z);
    vec4 cloud = valley_cloud(surface);
    gl_FragColor = vec4(through_far_haze(colour, surface) * (1.0 - cloud.a) + cloud.rgb, 0.0);
}
#endif

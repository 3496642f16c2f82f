// Bakes the far land: snow, rock, forest, fields, ice and water, under the sun and behind cloud and haze.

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
    float right_of_river;
    // 0 on the valley's floor, and 1 on its sides.
    float hillside;
    // Noise about zero: patches of a kilometre or so, smaller ones, and the cracks in rock.
    float broad;
    float fine;
    float cracks;
};

Land read_land() {
    const float BROAD_TILES_PER_KILOMETRE = 0.11;
    const float FINE_TILES_PER_KILOMETRE = 0.3;
    // Shearing by the altitude keeps the noise from being smeared down the steepest faces.
    const vec2 SHEAR = vec2(0.1, 0.5);
    const vec2 BUMP_STEP = vec2(0.006, 0.0);
    const float BUMPS = 0.9;
    const float FLOOR_BELOW = 0.03;
    const float HILLSIDE_ABOVE = 0.15;

    Land land;
    land.place = v_place_and_shadow.xyz;
    land.convexity = v_slope_convexity_and_river.z;
    land.right_of_river = v_slope_convexity_and_river.w;
    land.hillside = smoothstep(FLOOR_BELOW, HILLSIDE_ABOVE, land.place.y);
    vec2 at = land.place.xz + land.place.y * SHEAR;
    land.broad = noise(at * BROAD_TILES_PER_KILOMETRE).r - 0.5;
    vec2 fine_at = at * FINE_TILES_PER_KILOMETRE;
    vec4 fine = noise(fine_at);
    land.fine = fine.r - 0.5;
    land.cracks = fine.b - 0.5;
    vec2 bumps = vec2(noise(fine_at + BUMP_STEP).b, noise(fine_at + BUMP_STEP.yx).b) - fine.b;
    vec2 slope = v_slope_convexity_and_river.xy;
    land.slope = slope + bumps * BUMPS * min(length(slope), 1.0);
    return land;
}

// Snow, or below the snow line a patchwork of fields.
vec3 ground_albedo(Land land) {
    const mat2 FIELDS_PER_KILOMETRE = mat2(4.6, 1.3, -1.5, 3.0);
    const float HEDGE_BENDING = 2.0;
    const vec3 CROP_VARIETY = vec3(0.75, 0.45, 0.4);
    const float SHOWING_THROUGH_SNOW = 0.12;
    const float SNOW_LINE_SOFTNESS = 0.06;
    const float SNOW_LINE_RAGGEDNESS = 0.6;

    vec2 field = floor(FIELDS_PER_KILOMETRE * land.place.xz + land.broad * HEDGE_BENDING);
    float crop = (random_at(field) - 0.5) * (1.0 - land.hillside);
    float above_snow_line = land.place.y - u_snow_line + (land.fine + land.broad) * SNOW_LINE_RAGGEDNESS;
    float snow = smoothstep(-SNOW_LINE_SOFTNESS, SNOW_LINE_SOFTNESS, above_snow_line);
    return mix(u_far_field_colour * (1.0 + crop * CROP_VARIETY), vec3(0.97 + crop * SHOWING_THROUGH_SNOW), snow);
}

// Forest climbs the ridges to the tree line, leaves the avalanche paths bare, and stands in clumps on the floor.
vec3 add_forest(vec3 albedo, Land land) {
    const vec2 TREE_TILES_PER_KILOMETRE = vec2(0.24, 0.1);
    const float CLIMBS_RIDGES = 0.55;
    const float THICKEST = 0.3;
    const float CLUMPS_ABOVE = 0.08;
    const float RAGGEDNESS = 0.7;
    const float SINGLE_TREES = 0.3;
    const float EDGE_WIDTH = 0.12;

    float trees = noise((land.place.xz + land.place.y) * TREE_TILES_PER_KILOMETRE).a - 0.5;
    float on_hillside = min(u_tree_line - land.place.y + land.convexity * CLIMBS_RIDGES + land.broad, THICKEST);
    float on_floor = 2.0 * land.broad + CLUMPS_ABOVE * (u_tree_line - 2.0);
    float density = mix(on_floor, on_hillside, land.hillside) + land.fine * RAGGEDNESS + trees * SINGLE_TREES;
    return mix(albedo, u_far_forest_colour, smoothstep(0.0, EDGE_WIDTH, density) * (0.88 + 0.24 * trees));
}

// Rock shows on what is steep and on ridges, in strata. Snow keeps to the couloirs.
vec3 add_rock(vec3 albedo, Land land) {
    const float STRATA_TILES_PER_KILOMETRE = 0.55;
    const float STRATA_FOLDING = 0.1;
    const float STRATA_TILES_SIDEWAYS = 0.03;
    const float STEEPEST = 2.2;
    // What convexity, fine noise, the strata and the ranges' character each add to the slope.
    const vec4 WEIGHTS = vec4(0.9, 1.3, 0.55, 0.8);
    const float SNOW_BELOW = 1.55;
    const float BARE_ABOVE = 1.68;
    const float LIGHTNESS = 0.78;
    const float CRACK_DEPTH = 0.55;

    float layer = land.place.y * STRATA_TILES_PER_KILOMETRE + land.broad * STRATA_FOLDING;
    float strata = noise(vec2(layer, land.place.x * STRATA_TILES_SIDEWAYS)).b - 0.5;
    float steepness = min(length(land.slope), STEEPEST);
    float bareness = steepness + dot(vec4(land.convexity, land.fine, strata, u_far_bareness), WEIGHTS);
    vec3 rock = u_far_rock_colour * (LIGHTNESS + CRACK_DEPTH * land.cracks);
    return mix(albedo, rock, smoothstep(SNOW_BELOW, BARE_ABOVE, bareness));
}

// Blue ice that is barred by crevasses and striped by moraines, and how far it covers the land.
vec4 glacier(Land land) {
    const vec3 FIRN = vec3(0.9, 0.97, 1.0);
    const vec3 ICE = vec3(0.36, 0.74, 0.98);
    // The middle flows fastest, so the snout and the crevasses bow towards the eye.
    const float BOWING = 0.9;
    const float RAGGEDNESS = 0.5;
    const vec2 CREVASSE_TILES_PER_KILOMETRE = vec2(0.12, 0.16);
    const vec2 MORAINE_TILES_PER_KILOMETRE = vec2(0.5, 0.004);
    const float CREVASSES_CLOSE_PER_KILOMETRE = 0.07;
    const float SURFACE_ALTITUDE = 0.2;
    const float HALF_WIDTH = 1.7;

    float aside = land.right_of_river;
    float up_the_ice = land.place.z - u_glacier_from - aside * aside * BOWING + land.fine * RAGGEDNESS;
    float crevasses = noise(vec2(aside, up_the_ice) * CREVASSE_TILES_PER_KILOMETRE).b;
    float blueness = smoothstep(0.3, 0.65, crevasses * (1.0 - CREVASSES_CLOSE_PER_KILOMETRE * up_the_ice));
    float moraine = smoothstep(0.56, 0.66, noise(vec2(aside, land.place.z) * MORAINE_TILES_PER_KILOMETRE).r);
    float outside = max(land.place.y / SURFACE_ALTITUDE, abs(aside) / HALF_WIDTH);
    float cover = smoothstep(0.0, 0.03, up_the_ice) * (1.0 - smoothstep(0.85, 1.0, outside));
    return vec4(mix(mix(FIRN, ICE, blueness), u_far_rock_colour, moraine * 0.7), cover);
}

// Much of the sunshine comes in a sharp step, so that the faces read from far off.
vec3 light_land(vec3 albedo, Land land) {
    const float STEP_WIDTH = 0.14;
    const float STEP_SHARE = 0.62;
    const float FULLY_FACING = 0.75;
    const float PENUMBRA = 0.16;
    const float SHADOW_RAGGEDNESS = 0.2;
    // Shaded faces still differ, by how far they face the sky and the sun's side of it.
    const float LEAST_SKYLIGHT = 0.8;
    const float SKYLIGHT_BY_FACING = 0.2;
    // Dark things take a greyer shade and a brighter sun than snow does, which keeps their colour.
    const float GREYER_SHADE = 0.4;
    const float SUN_ON_SNOW = 1.05;
    const float SUN_ON_DARK_THINGS = 1.28;
    const float COLOUR_LOST_AT_NIGHT = 0.75;

    vec3 normal = normalize(vec3(-land.slope.x, 1.0, -land.slope.y));
    float facing = dot(normal, u_sun_direction);
    float sunshine = mix(smoothstep(0.0, FULLY_FACING, facing), smoothstep(0.0, STEP_WIDTH, facing), STEP_SHARE);
    sunshine *= smoothstep(-PENUMBRA, 0.0, land.place.y - v_place_and_shadow.w + land.broad * SHADOW_RAGGEDNESS);
    float skylight = LEAST_SKYLIGHT + SKYLIGHT_BY_FACING * (normal.y + facing);
    vec3 shade = mix(u_shade_colour, vec3(u_shade_colour.g), GREYER_SHADE * (1.0 - albedo.b)) * skylight;
    vec3 sun = u_sunlit_colour * mix(SUN_ON_DARK_THINGS, SUN_ON_SNOW, albedo.b);
    return mix(albedo, vec3(albedo.g), u_darkness * COLOUR_LOST_AT_NIGHT) * mix(shade, sun, sunshine);
}

// Its own deep colour under a high sun. Under a low one it is a bright mirror of the sky, in a valley that is dark.
vec3 water(Land land) {
    const vec2 BREEZE_TILES_PER_KILOMETRE = vec2(0.05, 0.3);
    const vec2 GLITTER_TILES_PER_KILOMETRE = vec2(0.12, 0.5);
    const float MIRRORED_BY_BREEZE = 0.22;
    const float MIRRORED_UNDER_LOW_SUN = 0.62;
    const float MIRRORED_AT_A_GLANCE = 0.5;
    const float GLANCE_NARROWNESS = 7.0;
    // The sines of the sun's elevation at which it is low, and at which it is not.
    const float LOW_SUN = 0.16;
    const float HIGH_SUN = 0.26;
    const float PATH_NARROWNESS = 7.0;

    vec3 ray = normalize(as_seen(land.place));
    vec3 deep = mix(u_lake_colour, u_zenith_colour, u_darkness) * mix(u_shade_colour, u_sunlit_colour, 0.6);
    float breeze = smoothstep(0.4, 0.75, noise(land.place.xz * BREEZE_TILES_PER_KILOMETRE).r);
    float low_sun = max(1.0 - smoothstep(LOW_SUN, HIGH_SUN, u_sun_direction.y), u_darkness);
    float glance = exp(ray.y * GLANCE_NARROWNESS);
    float mirrored = breeze * MIRRORED_BY_BREEZE + low_sun * MIRRORED_UNDER_LOW_SUN + glance * MIRRORED_AT_A_GLANCE;
    vec3 colour = mix(deep, plain_sky(normalize(vec3(ray.x, -0.06, ray.z))), min(mirrored, 1.0));

    // The sun or the moon lays a glittering path across it.
    float off_path = distance(normalize(ray.xz), normalize(u_disc_direction.xz));
    float glitter = exp(-off_path * PATH_NARROWNESS) * noise(land.place.xz * GLITTER_TILES_PER_KILOMETRE).b;
    return colour + (u_sunlit_colour + u_glow_colour) * glitter * max(u_has_sun, u_has_moon) * u_sun_strength;
}

// How much of a texel the river or a lake covers.
float wetness(Land land) {
    const float SHORE_SOFTNESS = 0.0008;
    float texel = length(land.place.xz) * u_texel_size;
    float river = clamp(0.5 - (abs(land.right_of_river) - u_river_half_width) / texel, 0.0, 1.0);
    return max(river * (1.0 - land.hillside), 1.0 - smoothstep(-SHORE_SOFTNESS, SHORE_SOFTNESS, land.place.y));
}

// After dark the town lights the snow round it.
vec3 town_glow(Land land) {
    const vec3 COLOUR = vec3(0.5, 0.28, 0.1);
    const float RADIUS = 0.75;
    vec2 from_town = (land.place.xz - u_town_position) / RADIUS;
    return COLOUR * u_darkness * exp(-dot(from_town, from_town));
}

void main() {
    Land land = read_land();
    vec4 ice = glacier(land);
    vec3 albedo = mix(add_rock(add_forest(ground_albedo(land), land), land), ice.rgb, ice.a);
    vec3 colour = mix(light_land(albedo, land), water(land), wetness(land) * (1.0 - ice.a)) + town_glow(land);

    vec3 surface = vec3(land.place.x, max(land.place.y, 0.0), land.place.z);
    vec4 cloud = valley_cloud(surface);
    gl_FragColor = vec4(through_far_haze(colour, surface) * (1.0 - cloud.a) + cloud.rgb, 0.0);
}
#endif

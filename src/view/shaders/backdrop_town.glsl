// Bakes the houses on the valley's floor, and after dark their lights.

varying vec4 v_place_and_random;
// Across and up from the house's foot, in half-widths of an ordinary house; and its own size.
varying vec3 v_offset_and_size;

// In kilometres. It is far more than a real one's, so that a house is a few pixels.
const float HALF_WIDTH = 0.022;
// Its square reaches this many half-widths each way, which leaves room for its glow.
const float REACH = 4.0;

#ifdef VERTEX
// As backdrop/town.rs lays them out.
attribute vec4 a_place_and_random;
attribute vec3 a_corner_and_size;

void main() {
    v_place_and_random = a_place_and_random.xzyw;
    v_offset_and_size = vec3(a_corner_and_size.xy * REACH, a_corner_and_size.z);
    vec3 foot = as_seen(v_place_and_random.xyz);
    vec3 right = normalize(vec3(foot.z, 0.0, -foot.x));
    vec2 offset = v_offset_and_size.xy * HALF_WIDTH;
    gl_Position = u_view_projection * vec4(foot + right * offset.x + vec3(0.0, offset.y, 0.0), 1.0);
}
#else
uniform float u_snow_line;

// How much of a texel a shape covers, if the texel's middle is so far inside it. Lengths are in half-widths.
float coverage(float inside) {
    float texel = length(v_place_and_random.xz) * u_texel_size / HALF_WIDTH;
    return clamp(inside / texel + 0.5, 0.0, 1.0);
}

// A gabled wall under a roof, and its coverage. It is dark timber against snow, and pale plaster against fields.
vec4 house(vec2 offset, float random) {
    const vec3 TIMBER = vec3(0.42, 0.22, 0.15);
    const vec3 PLASTER = vec3(1.0, 0.95, 0.85);
    const vec3 TILES = vec3(0.72, 0.3, 0.22);
    const vec3 SLATE = vec3(0.3, 0.3, 0.38);
    const float RIDGE_HEIGHT = 1.7;
    const float PITCH = 0.55;
    const float ROOF_DEPTH = 0.7;
    const float SUNSHINE_ON_SHADED_SIDE = 0.3;

    float under_roof = RIDGE_HEIGHT - abs(offset.x) * PITCH - offset.y;
    bool is_thawed = u_snow_line > 0.0;
    vec3 wall = random > (is_thawed ? 0.15 : 0.8) ? PLASTER : TIMBER;
    vec3 bare_roof = fract(random * 7.0) > 0.35 ? TILES : SLATE;
    vec3 roof = is_thawed || fract(random * 3.0) > 0.6 ? bare_roof : vec3(1.0);
    float sunshine = mix(SUNSHINE_ON_SHADED_SIDE, 1.0, coverage(offset.x * sign(u_sun_direction.x)));
    vec3 light = mix(u_shade_colour, u_sunlit_colour, sunshine * (1.0 - u_darkness));
    vec3 colour = mix(roof, wall, coverage(under_roof - ROOF_DEPTH)) * light;
    return vec4(colour, coverage(min(min(1.0 - abs(offset.x), offset.y), under_roof)));
}

// A point of light in a faint halo, and its opacity.
vec4 lamp(vec2 offset, float random) {
    const vec3 SODIUM = vec3(1.0, 0.62, 0.22);
    const vec3 WARM_WHITE = vec3(1.0, 0.97, 0.8);
    const vec2 POSITION = vec2(0.0, 0.5);
    const float SMALLEST = 0.25;
    const float LARGEST = 0.65;
    const float HALO_OPACITY = 0.14;
    const float ALL_LIT_AT_DARKNESS = 0.45;

    float away = distance(offset, POSITION);
    float core = coverage(mix(SMALLEST, LARGEST, random) - away);
    float halo = max(1.0 - away / (REACH - POSITION.y), 0.0);
    float opacity = min(core + halo * halo * HALO_OPACITY, 1.0) * smoothstep(0.0, ALL_LIT_AT_DARKNESS, u_darkness);
    return vec4(mix(SODIUM, WARM_WHITE, core * sqrt(fract(random * 5.0))), opacity);
}

void main() {
    vec3 place = v_place_and_random.xyz;
    float random = v_place_and_random.w;
    float size = v_offset_and_size.z;

    vec4 building = size > 0.0 ? house(v_offset_and_size.xy / size, random) : vec4(0.0);
    vec4 light = lamp(v_offset_and_size.xy, random);
    float opacity = light.a + building.a * (1.0 - light.a);
    // Less haze than on the floor round it lets so small a thing show.
    vec3 hazed = through_far_haze(building.rgb, vec3(place.x, EYE_ALTITUDE, place.z));
    vec3 colour = mix(hazed, light.rgb, light.a / max(opacity, 0.001));
    gl_FragColor = vec4(colour, opacity * (1.0 - valley_cloud(place).a));
}
#endif

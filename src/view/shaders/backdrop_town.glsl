// Bakes the houses on the valley's floor, and after dark their lights.

varying vec4 v_place_and_random;
// Across and up from the house's foot, in half-widths of an ordinary house; and its own size.
varying vec3 v_offset_and_size;

// In kilometres. It is far more than a real one's, so that a house is a few pixels.
const float HALF_WIDTH = 0.017;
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

// A gabled wall under a roof, and its coverage of this texel.
vec4 house(vec2 offset, float texel, float random) {
    const vec3 TIMBER = vec3(0.5, 0.26, 0.16);
    const vec3 PLASTER = vec3(1.0, 0.9, 0.72);
    const vec3 TILES = vec3(0.82, 0.26, 0.16);
    float ridge = 1.7 - abs(offset.x) * 0.55;
    float inside = min(min(1.0 - abs(offset.x), offset.y), ridge - offset.y);
    float is_thawed = step(0.0, u_snow_line);
    vec3 wall = mix(TIMBER, PLASTER, step(0.7 - 0.5 * is_thawed, random));
    vec3 roof = mix(vec3(1.0), TILES, step(0.6 - 0.6 * is_thawed, fract(random * 7.0)));
    vec3 albedo = mix(wall, roof, clamp((offset.y - ridge + 0.8) / texel + 0.5, 0.0, 1.0));
    float sunny_side = clamp(offset.x * sign(u_sun_direction.x) / texel + 0.6, 0.0, 1.0) * (1.0 - u_darkness);
    return vec4(albedo * mix(u_shade_colour, u_sunlit_colour, 0.25 + 0.75 * sunny_side), clamp(inside / texel + 0.5, 0.0, 1.0));
}

void main() {
    const vec3 SODIUM = vec3(1.0, 0.62, 0.22);
    const vec3 WARM_WHITE = vec3(1.0, 0.95, 0.72);
    vec3 place = v_place_and_random.xyz;
    float random = v_place_and_random.w;
    float size = v_offset_and_size.z;
    float texel = length(place.xz) * u_texel_size / HALF_WIDTH;

    vec4 building = house(v_offset_and_size.xy / max(size, 0.01), texel, random) * step(0.01, size);
    building.rgb = through_far_haze(building.rgb, vec3(place.x, EYE_ALTITUDE, place.z));

    float from_lamp = length(v_offset_and_size.xy - vec2(0.0, 0.5));
    float core = clamp((0.2 + 0.4 * random - from_lamp) / texel + 0.8, 0.0, 1.0);
    float halo = 1.0 - min(from_lamp / (REACH - 0.5), 1.0);
    float glow = min(core + halo * halo * 0.16, 1.0) * smoothstep(0.0, 0.45, u_darkness);
    vec3 lamp = mix(SODIUM, WARM_WHITE, core * fract(random * 5.0));

    float opacity = glow + building.a * (1.0 - glow);
    vec3 colour = mix(building.rgb, lamp, glow / max(opacity, 0.001));
    gl_FragColor = vec4(colour, opacity * (1.0 - valley_cloud(place).a));
}
#endif

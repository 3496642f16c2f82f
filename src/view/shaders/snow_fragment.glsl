// The snow's fragment shader: grain, shadows and the edge of the ice. snow_varyings.glsl describes the variants.

#ifdef FRAGMENT
uniform sampler2D u_shadow_map;
uniform sampler2D u_grain;

// The fine detail at one pixel.
struct Grain {
    // How far it makes the edges of shadows and of ice wander.
    float edge_wobble;
    // The light that it adds; negative in a hollow.
    float relief;
    float scratch;
    float glint;
};

#if TEXTURED
// The texture's channels are ripples, scratches, glints and corduroy, as snow/grain.rs paints them.
Grain read_grain() {
    // Eight tiles fit a chunk.
    const float TILES_PER_METRE = 0.1;
    float ripple_strength = v_grain_strengths.y;
    float corduroy_strength = v_grain_strengths.z;
    float visibility = v_grain_strengths.w;

    vec4 broad = texture2D(u_grain, v_grain_position * TILES_PER_METRE);
    Grain grain;
    grain.edge_wobble = (broad.r - 0.5) * visibility;
    grain.relief = (broad.r - 0.5) * ripple_strength + (broad.a - 0.5) * corduroy_strength;
    grain.scratch = broad.g * visibility;
    grain.glint = 0.0;
#if GRAIN == TWO_LAYERS
    const vec2 FINE_TILES_PER_METRE = vec2(0.55, 0.4);
    const float FINE_MEAN = 0.51;
    const float FINE_RELIEF = 1.5;
    const float FINE_SCRATCHES = 0.5;
    const float GLINTS = 0.7;
    float fine_strength = v_grain_strengths.x;

    vec4 fine = texture2D(u_grain, v_grain_position * FINE_TILES_PER_METRE);
    grain.relief += (fine.r - FINE_MEAN) * FINE_RELIEF * fine_strength;
    grain.scratch += fine.g * FINE_SCRATCHES * fine_strength;
    grain.glint = fine.b * fine_strength * GLINTS;
#endif
    return grain;
}

vec3 add_grain(vec3 colour, Grain grain, float sun) {
    const float ICE_EDGE_WOBBLE = 2.5;
    const float ICE_LOST_TO_SCRATCHES = 0.7;
    const float ICE_IN_SHADOW = 0.15;
    const float ICE_ADDED_BY_SUN = 0.85;
    const float SCRATCHES_IN_SHADOW = 0.04;
    const float SCRATCHES_ADDED_BY_SUN = 0.09;
    const float RELIEF_GREYNESS = 0.6;
    const float RELIEF_LOST_ON_ICE = 0.7;
    float ice_depth = v_ice_depth_and_colour.x;
    vec3 added_by_ice = v_ice_depth_and_colour.yzw;

    float ice = clamp(ice_depth + grain.edge_wobble * ICE_EDGE_WOBBLE - grain.scratch + 0.5, 0.0, 1.0)
        * max(1.0 - grain.scratch * ICE_LOST_TO_SCRATCHES, 0.0);
    colour += added_by_ice * ice * (ICE_IN_SHADOW + ICE_ADDED_BY_SUN * sun);
    // Scratched ice is whiter than the snow round it.
    float whitening = clamp(ice_depth, 0.0, 1.0) * grain.scratch * (SCRATCHES_IN_SHADOW + SCRATCHES_ADDED_BY_SUN * sun);
    colour += u_sunlit_colour * whitening;
    // Taken wholly along the light's own colours, a hollow that is already in shade would be a blot of pure blue.
    vec3 contrast = mix(u_sunlit_colour - u_shade_colour, vec3(u_sunlit_colour.g - u_shade_colour.g), RELIEF_GREYNESS);
    vec3 relief = contrast * grain.relief * (0.5 + 0.5 * sun) * (1.0 - RELIEF_LOST_ON_ICE * ice);
    return colour + (relief + grain.glint * sun) * u_exposure;
}
#elif GRAIN == RIPPLES
// One set of ripples bends the other, and each has a long back and a short, shaded face.
Grain read_grain() {
    const float BENDING = 1.7;
    const float BACK_SLOPE = 1.25;
    const float FACE_SLOPE = 5.0;
    const float MEAN_HEIGHT = 0.42;
    const float STRENGTH = 1.42;
    vec2 phases = v_ripple_phases_and_depth.xy;
    float depth = v_ripple_phases_and_depth.z;

    float swell = fract(phases.y);
    swell -= swell * swell;
    float wave = fract(phases.x + swell * BENDING);
    float height = min(wave * BACK_SLOPE, FACE_SLOPE - wave * FACE_SLOPE);
    return Grain(0.0, (height - MEAN_HEIGHT) * swell * depth * STRENGTH, 0.0, 0.0);
}

vec3 add_grain(vec3 colour, Grain grain, float sun) {
    const float IN_SHADOW = 0.4;
    const float ADDED_BY_SUN = 0.6;
    // Roughly the sun's colour less the shade's.
    const vec3 CONTRAST = vec3(1.0, 0.8, 0.3);
    return colour + grain.relief * (IN_SHADOW + ADDED_BY_SUN * sun) * CONTRAST;
}
#else
Grain read_grain() {
    return Grain(0.0, 0.0, 0.0, 0.0);
}

vec3 add_grain(vec3 colour, Grain grain, float sun) {
    return colour;
}
#endif

void main() {
    Grain grain = read_grain();
    vec3 colour = v_sunlit;
    // From 0 in a shadow to 1 in the open.
    float sun = 1.0;
#if SHADOWED
    // The map holds a ramp across each shadow's edge, which is sharpened near the eye.
    const float EDGE_WOBBLE = 0.6;
    float ramp = texture2D(u_shadow_map, v_mesh_position * SHADOW_UV_SCALE + SHADOW_UV_OFFSET).a;
    float inside = ramp - 0.5 + grain.edge_wobble * ramp * EDGE_WOBBLE;
    sun = clamp(0.5 - inside * v_shadow_loss_and_sharpness.w, 0.0, 1.0);
    colour -= v_shadow_loss_and_sharpness.rgb * (1.0 - sun);
#endif
    colour = add_grain(colour, grain, sun);
#if SHAPED
    colour = add_shape(colour, sun);
#endif
    gl_FragColor = vec4(colour, 1.0);
}
#endif

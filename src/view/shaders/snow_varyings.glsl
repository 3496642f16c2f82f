// The snow's shader is this file, then snow_shaped.glsl, snow_vertex.glsl and snow_fragment.glsl. snow/shader.rs
// chooses its variant:
//
// GRAIN      NO_GRAIN far off, where all colour is worked out at the vertices. Near the eye it is RIPPLES, which are
//            computed; ONE_LAYER of the grain texture; or TWO_LAYERS of it.
// SHADOWED   1 where a shadow map is bound.
// ON_COURSE  1 on a course, where the grain follows the track, and 0 on the mountain.
// SHAPED     1 on the shaped mountain, which has rock, blue ice, roads and an edge to its run.
//
// A software renderer pays for every varying in every pixel, so each variant has as few as it can, and they are packed.

#define NO_GRAIN 0
#define RIPPLES 1
#define ONE_LAYER 2
#define TWO_LAYERS 3
#define TEXTURED (GRAIN >= ONE_LAYER)

// The snow as it reaches the eye in full sun.
varying vec3 v_sunlit;

#if SHADOWED
// What a shadow takes from that, and the sharpness of its edge.
varying vec4 v_shadow_loss_and_sharpness;
#endif

#if SHADOWED || TEXTURED
// Metres from the mesh's origin, scaled on a course so that the shadow map is as wide as a chunk.
varying vec2 v_mesh_position;
#endif

#if ON_COURSE && TEXTURED
// Metres across the track and along it.
varying vec2 v_grain_position;
#else
#define v_grain_position v_mesh_position
#endif

#if TEXTURED
// How far inside the ice this is, in widths of its edge, and the colour that the ice adds.
varying vec4 v_ice_depth_and_colour;
// The strengths of the fine layer, the ripples, the corduroy, and the grain as a whole.
varying vec4 v_grain_strengths;
#elif GRAIN == RIPPLES
// The phases of two sets of ripples, and their depth.
varying vec3 v_ripple_phases_and_depth;
#endif

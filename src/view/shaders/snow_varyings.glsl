// The snow's shader is this file, then snow_vertex.glsl, snow_ice.glsl, snow_faces.glsl and snow_main.glsl.
// snow/shader.rs chooses its variant:
//
// GRAIN      NO_GRAIN far off, where the snow's colour is worked out at the vertices. Near the eye it is ONE_LAYER of
//            the snow's texture, TWO_LAYERS of it, or one that is UNFILTERED.
// ICY        1 where there may be ice underfoot.
// BARE       1 where there may be a face of rock or of blue ice, or a road.
// SHADOWS    NO_SHADOWS, or how the shadow map is read: FILTERED or PACKED, as snow/shadow_map.rs describes.
// ON_COURSE  1 on a course, where the grain follows the track, and 0 on the mountain.
//
// A software renderer pays for every varying and every branch in every pixel, so each variant has as few as it can.
// The fullest variant fills the eight vectors of varyings that WebGL 1 promises.

#define NO_GRAIN 0
#define ONE_LAYER 1
#define TWO_LAYERS 2
#define UNFILTERED 3
#define NO_SHADOWS 0
#define FILTERED 1
#define PACKED 2
#define SHADOWED (SHADOWS != NO_SHADOWS)
#define SKIPS_ROWS (GRAIN == UNFILTERED && BARE == 0)

// Whole numbers of the snow's tiles fit a chunk.
const vec2 SNOW_TILES_PER_METRE = vec2(0.1, 0.05);

// The snow as it reaches the eye in full sun, and the strength of its grain.
varying vec4 v_sunlit_and_grain;

#if SHADOWED
// What a shadow takes from that colour.
varying vec3 v_shadow_loss;
// In the map's texels, from the middle of the first.
varying vec2 v_shadow_position;
#endif

#if GRAIN != NO_GRAIN || ICY
// In the snow's tiles: across the hill, along it, and across the run. Then how far into deep snow it is, in widths of
// that snow's edge.
varying vec4 v_tiles_and_depth;
#endif

#if GRAIN != NO_GRAIN
// From 0 where packed snow is left to the wind to 1 where it is groomed.
varying float v_groomed;
#endif

#if SKIPS_ROWS
// About how many of the grain's rows of texels there are to each row of pixels.
varying float v_rows_per_pixel;
#endif


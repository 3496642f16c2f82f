// Shared by everything in the world: the frame's uniforms, the one light rig, and the air.
// Positions are metres from the eye. Colours are as displayed, and may pass 1 before exposure.

uniform mat4 u_view_projection;
uniform vec4 u_frame[9];

#define SUN u_frame[0].xyz
#define EXPOSURE u_frame[0].w
#define SUNLIT u_frame[1].rgb
// The cosine at which the sun meets the mean slope.
#define LEVEL_LIGHT u_frame[1].w
#define SHADE u_frame[2].rgb
// How the land curves away in the distance: on the open mountain, not at all.
#define BEND u_frame[2].w
#define HORIZON u_frame[3].rgb
#define VALLEY u_frame[4].rgb
#define ICE u_frame[5].rgb
#define GLOW u_frame[6].rgb
// The last two belong to each draw.
#define DRAW_0 u_frame[7]
#define DRAW_1 u_frame[8]

// A point, fallen with the land that it stands on.
vec3 bent(vec3 point) {
    float past = max(length(point.xz) - 450.0, 0.0);
    return vec3(point.x, point.y - BEND * past * past, point.z);
}

// How sunlit a face is. Even snow sits at 0.62, so that bumps show by both lightening and darkening, and
// the bright side levels off gently, so that a slope that faces the sun keeps its shape.
float sunshine(vec3 normal) {
    float turned = dot(normal, SUN) - LEVEL_LIGHT;
    return clamp(0.62 + turned * 2.6 / (1.0 + max(turned, 0.0) * 7.0), 0.0, 1.0);
}

// White is lit exactly as the snow is. Colours take a more neutral shade, which keeps them rich.
vec3 lit(vec3 paint, vec3 normal) {
    float pale = min(paint.r, min(paint.g, paint.b));
    vec3 shade = mix(vec3(SHADE.g) * 0.75 + SHADE * 0.4, SHADE, pale) * (0.9 + 0.11 * normal.y);
    return paint * mix(shade, SUNLIT * (1.16 - 0.16 * pale), sunshine(normal));
}

// What the air's colour depends on in a direction: how far into the valley it looks, and how near the sun.
vec2 bearing(vec3 direction) {
    float sunward = max(dot(direction, SUN), 0.0);
    float deep = smoothstep(0.0, 0.4, -direction.y);
    return vec2(deep, sunward * sunward * 0.5 * (1.0 - deep));
}

// The colour of endless air: pale at the horizon, deep in the valley, warm towards the sun.
vec3 air(vec2 along) {
    return mix(HORIZON, VALLEY, along.x) + GLOW * along.y;
}

// How much of a point the air hides: 0.2 at 300 m down the run, 0.55 at the last chunk, and all of it
// at the far edge of the skirt.
float haze(vec3 point) {
    float range = length(point);
    return 1.0 - (1.0 - smoothstep(60.0, 800.0, -point.y)) * (1.0 - smoothstep(1500.0, 2150.0, range)) / (1.0 + range * 0.0007);
}

// A lit colour as it reaches the eye from a point.
vec3 seen(vec3 colour, vec3 point) {
    return mix(colour, air(bearing(normalize(point))), haze(point)) * EXPOSURE;
}

// Shared by everything in the world: the frame's uniforms, the one light rig, and the air.
// Positions are metres from the eye. Colours are as displayed, and may pass 1 before exposure.

uniform mat4 u_view;
uniform vec4 u_frame[9];

#define SUN u_frame[0].xyz
#define EXPOSURE u_frame[0].w
#define SUNLIT u_frame[1].rgb
// The cosine at which the sun meets the mean slope.
#define LEVEL_LIGHT u_frame[1].w
#define SHADE u_frame[2].rgb
#define HORIZON u_frame[3].rgb
#define VALLEY u_frame[4].rgb
#define ICE u_frame[5].rgb
#define GLOW u_frame[6].rgb
// The last two belong to each draw.
#define DRAW_0 u_frame[7]
#define DRAW_1 u_frame[8]

// How sunlit a face is. Even snow sits at 0.74, so that bumps show by both lightening and darkening.
float sunshine(vec3 normal) {
    return clamp(0.74 + (dot(normal, SUN) - LEVEL_LIGHT) * 1.9, 0.0, 1.08);
}

// The colour of endless air in a direction: pale at the horizon, deep in the valley, warm towards the sun.
vec3 air(vec3 direction) {
    float sunward = max(dot(direction, SUN), 0.0);
    return mix(HORIZON, VALLEY, smoothstep(0.0, 0.36, -direction.y)) + GLOW * (sunward * sunward * 0.5);
}

// The air's colour in rgb, and in a how much of a point it hides: 0.2 at 300 m down the run, 0.5 at
// the last chunk, and all of it at the far edge of the skirt.
vec4 haze(vec3 point) {
    float range = length(point);
    float clear = exp(-range * 0.0006) * (1.0 - smoothstep(60.0, 800.0, -point.y)) * (1.0 - smoothstep(1500.0, 2150.0, range));
    return vec4(air(point / range), 1.0 - clear);
}

// The sky without anything in it, which both the baked panels and what lies above them show.

vec3 plain_sky(vec3 direction) {
    // The skyline lies this far under the true horizon, as a sine.
    const float SKYLINE = -0.07;
    const float HAZE_THINNING = 7.0;
    const float GLOW = 0.9;
    float sunward = max(dot(direction, u_disc_direction), 0.0);
    sunward *= sunward;
    sunward *= sunward;
    vec3 overhead = u_zenith_colour + u_glow_colour * sunward * sunward * GLOW;
    return mix(overhead, haze_colour(direction), exp(-max(direction.y - SKYLINE, 0.0) * HAZE_THINNING));
}


#ifndef HAZE_GLSL
#define HAZE_GLSL
uniform vec3 eye;
uniform vec3 horizon;

// The share of a point's colour that is lost to the air. Seen from high up, the air is thin.
float haze_at(vec3 point) {
#ifdef PERSPECTIVE
    vec3 ray = point - eye;
    float metres = length(ray);
    float level = max(1.0 - 1.3 * abs(ray.z) / metres, 0.0);
    return level * (1.0 - exp(min(70.0 - metres, 0.0) / 260.0));
#else
    return 0.0;
#endif
}

vec3 hazed(vec3 colour, float haze) {
#ifdef PERSPECTIVE
    return mix(colour, horizon, haze);
#else
    return colour;
#endif
}
#endif

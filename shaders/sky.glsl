#include "haze.glsl"
uniform vec3 zenith;
uniform vec3 halo;
uniform vec3 to_disc;

// The clear sky along a ray that points level or upwards.
vec3 sky_colour(vec3 ray) {
    float height = max(ray.z, 0.0);
    float near_sun = max(dot(ray, to_disc), 0.0);
    float glow = near_sun * near_sun;
    glow *= glow * glow;
    float core = glow * glow;
    core *= core;
    core *= core;
    return mix(horizon, zenith, height / (height + 0.13) * 1.13) + halo * (0.3 * glow + 0.55 * core * core);
}

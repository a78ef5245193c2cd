// What the land and the air around a model do to its light.
#include "light.glsl"
#include "fog.glsl"
#include "lamps.glsl"
#include "haze.glsl"
#include "clouds.glsl"
uniform sampler2D paint;
uniform vec3 fill_light;

// A face takes the lamplight of the ground before it, and less of it the higher up it is.
vec3 light_around(vec3 point, vec3 facing, float height, float seen, bool is_entity) {
    vec3 lamps = lamps_at(point.xy + 0.9 * facing.xy, seen).rgb * (0.5 / (1.0 + 0.25 * height));
    lamps *= max(1.0 - max(dot(facing, to_sun), 0.0) * sunlight.r, 0.0);  // It shows little beside the sun.
    return lamps + fill_light * (is_entity ? seen * (0.7 + 0.3 * facing.z) : 0.0);
}

// The share of the sun that gets past the clouds and, unless the model is part of one, the hills.
float sun_share_at(vec3 point, float height, bool among_hills) {
#ifdef RICH
    vec2 behind = point.xy - to_sun.xy / to_sun.z * min(height, 1.5);
    float open = clamp(textureLod(paint, behind / map_size, 0.0).a / (0.5 * to_sun.z), 0.25, 1.0);
    return sun_through_clouds(point.xy, seconds) * (among_hills ? open : 1.0);
#else
    return 1.0;
#endif
}

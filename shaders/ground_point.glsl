// What ground.frag needs to know of a point. Without RICH, clouds and lamps are looked up here, at vertices.
#include "light.glsl"
#include "fog.glsl"
#include "facets.glsl"
#include "clouds.glsl"
#include "lamps.glsl"
#include "haze.glsl"
#define VARYING out
#include "ground_varyings.glsl"

void write_ground_varyings(vec3 point, float cloud_time) {
    world_position = point;
    // The wobble keeps the facets from looking like a grid.
    vec4 waves = abs(fract(point.x * vec4(0.31, -0.12, 0.19, 0.07) + point.y * vec4(0.14, 0.37, -0.23, 0.21)) - 0.5);
    facet_coord = TO_FACETS * (point.xy + 0.7 * (waves.xy + waves.zw - 0.5));
    seen = seen_at(point.xy);
    sun_share = sun_through_clouds(point.xy, cloud_time);
    lamplight = lamps_at(point.xy, seen).rgb;
    haze = haze_at(point);
    from_sky = skylight;
    from_sun = sunlight;
    to_paint = 1.0 / map_size;
}

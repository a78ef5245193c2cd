// What ground.frag needs to know of a point.
#include "fog.glsl"
#include "facets.glsl"
out vec3 place;
out vec2 among_facets;
out float seen;

void describe_ground(vec3 point) {
    place = point;
    // The wobble keeps the facets from looking like a grid.
    vec4 waves = abs(fract(point.x * vec4(0.31, -0.12, 0.19, 0.07) + point.y * vec4(0.14, 0.37, -0.23, 0.21)) - 0.5);
    among_facets = TO_FACETS * (point.xy + 0.7 * (waves.xy + waves.zw - 0.5));
    seen = seen_at(point.xy);
}

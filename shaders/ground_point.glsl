// What ground.frag needs to know of a point.
#include "fog.glsl"
out vec3 place;
out vec2 clarity;  // How clear it is of fog, and how strongly its facets show.

void describe_ground(vec3 point, float pixels_to_a_metre) {
    place = point;
    clarity = vec2(seen_at(point.xy), smoothstep(3.0, 11.0, pixels_to_a_metre));
}

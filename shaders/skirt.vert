#version 330 core
// One panel of the wall under the map's edge, between two neighbouring points of it.
#include "quad.glsl"
#include "fog.glsl"
#include "light.glsl"
#include "haze.glsl"
layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
uniform mat4 matrix;
uniform float water_level;
uniform float skirt_bottom;
out vec4 wall;  // Metres along it, up, and below the ground; and how clear it is of fog.
flat out vec3 light;
out float haze;
invariant gl_Position;

void main() {
    vec3 top = CORNER.y == 0.0 ? start : end;
    float z = CORNER.x == 0.0 ? max(top.z, water_level) : skirt_bottom;
    gl_Position = matrix * vec4(top.xy, z, 1.0);
    wall = vec4(top.x + top.y, z, top.z - z, seen_at(top.xy));
    haze = haze_at(vec3(top.xy, z));
    vec2 ahead = normalize(end.xy - start.xy);
    light = skylight + sunlight * max(dot(vec2(ahead.y, -ahead.x), to_sun.xy), 0.0);
}

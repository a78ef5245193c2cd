#version 330 core
// A model's shadow: the model itself, pressed onto the ground along the sun's rays.
#include "light.glsl"
#include "ground_point.glsl"
#include "lift.glsl"
#include "pose.glsl"
uniform sampler2D heights;
uniform float water_level;

void main() {
    vec3 point, facing;
    pose(point, facing);
    point.xy = clamp(point.xy - to_sun.xy / to_sun.z * max(point.z - origin.z, 0.0), vec2(0.0), map_size);
    // It stops at the brink of a cliff, and at the foot of one.
    point.z = clamp(max(textureLod(heights, corner_uv(point.xy), 0.0).r, water_level), origin.z - 1.0, origin.z + 1.0);
    gl_Position = lifted(matrix * vec4(point, 1.0), 0.25);
    write_ground_varyings(point, seconds);
}

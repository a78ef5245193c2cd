#version 330 core
#include "ground_point.glsl"
layout(location = 0) in vec3 position;
uniform mat4 matrix;
uniform vec3 anchor;  // The origin that `matrix` measures from.
uniform float water_level;  // Water is the ground itself, raised to this level.
uniform vec4 cloud_times;  // The chunks take turns, so that a kept picture redraws few on each frame.
invariant gl_Position;

const int CHUNK_VERTICES = 17 * 17;

void main() {
    vec3 point = vec3(position.xy, max(position.z, water_level)) - anchor;
    gl_Position = matrix * vec4(point, 1.0);
    write_ground_varyings(point, cloud_times[gl_VertexID / CHUNK_VERTICES % 4]);
}

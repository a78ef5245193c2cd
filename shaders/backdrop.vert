#version 330 core
#include "quad.glsl"
layout(location = 0) in vec4 corners;
uniform mat4 inverse_matrix;
uniform vec3 eye;
out vec2 coord;
out vec3 outwards;  // From the eye to the far plane.

void main() {
    coord = vec2(CORNER.x == 0.0 ? corners.x : corners.z, CORNER.y == 0.0 ? corners.y : corners.w);
    gl_Position = vec4(coord, 1.0, 1.0);
    vec4 far = inverse_matrix * gl_Position;
    outwards = far.xyz / far.w - eye;
}

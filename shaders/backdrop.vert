#version 330 core
layout(location = 0) in vec4 corners;
out vec2 coord;

void main() {
    coord = vec2((gl_VertexID & 1) == 0 ? corners.x : corners.z, gl_VertexID < 2 ? corners.y : corners.w);
    gl_Position = vec4(coord, 1.0, 1.0);
}

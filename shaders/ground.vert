#version 330 core
layout(location = 0) in vec3 position;
uniform mat4 matrix;
uniform vec3 anchor;  // The origin that `matrix` measures from.
out vec3 from_anchor;
invariant gl_Position;

void main() {
    from_anchor = position - anchor;
    gl_Position = matrix * vec4(from_anchor, 1.0);
}

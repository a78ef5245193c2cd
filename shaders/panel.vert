#version 330 core
// Dear ImGui's triangles, in pixels from the top left.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texture_uv;
layout(location = 2) in vec4 colour;
uniform vec2 size;
out vec2 uv;
out vec4 tint;

void main() {
    gl_Position = vec4(position / size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    uv = texture_uv;
    tint = colour;
}

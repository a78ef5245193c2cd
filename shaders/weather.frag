#version 330 core
in vec2 coord;
flat in vec4 tint;
out vec4 pixel;

void main() {
    pixel = tint * clamp(1.6 - 1.6 * dot(coord, coord), 0.0, 1.0);
}

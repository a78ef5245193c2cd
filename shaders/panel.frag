#version 330 core
in vec2 uv;
in vec4 tint;
uniform sampler2D picture;
out vec4 pixel;

void main() {
    pixel = tint * textureLod(picture, uv, 0.0);
}

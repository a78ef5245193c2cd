#version 330 core
in vec3 shade;
in vec2 skin_uv;
uniform sampler2D skin;
out vec4 pixel;

void main() {
    pixel = vec4(shade * texture(skin, fract(skin_uv)).rgb, 1.0);
}

#version 330 core
#include "cut_out.glsl"
flat in vec3 team_colour;
uniform float rim;
out vec4 pixel;

void main() {
    cut_out(0.1);
    pixel = vec4(mix(0.5 * team_colour + 0.03, 0.9 * team_colour + 0.48, rim), 1.0);
}

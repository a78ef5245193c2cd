#version 330 core
#include "cut_out.glsl"
flat in vec3 team_colour;
uniform vec2 rim;
out vec4 pixel;

void main() {
#if defined(CLEAR) || defined(IMPOSTOR)
    cut_out(0.1);
#endif
    pixel = vec4(rim.x > 0.0 ? 0.9 * team_colour + 0.48 : 0.5 * team_colour + 0.03, 1.0);
}

#version 330 core
flat in vec3 team_colour;
uniform float rim;
out vec4 pixel;

void main() {
    pixel = vec4(mix(0.42 * team_colour + 0.02, 0.85 * team_colour + 0.42, rim), 1.0);
}

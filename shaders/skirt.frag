#version 330 core
#include "fog.glsl"
in vec4 wall;
flat in vec3 light;
uniform float water_level;
uniform float skirt_bottom;
out vec4 pixel;

float zigzag(float phase) {
    return abs(fract(phase) - 0.5);
}

void main() {
    float rough = zigzag(wall.x * 0.13) + 0.5 * zigzag(wall.x * 0.37);
    float layer = floor(wall.y * 0.9 + rough);
    vec3 colour = mix(vec3(0.62, 0.38, 0.36), vec3(0.84, 0.58, 0.44), fract(layer * 0.382));
    colour = mix(vec3(0.3, 0.22, 0.34), colour, clamp((wall.y - skirt_bottom) * 0.22 + 0.3, 0.0, 1.0));
    if (wall.z < 0.25 + 0.4 * rough) colour = vec3(0.42, 0.3, 0.27);
    if (wall.z < 0.0) colour = mix(vec3(0.3, 0.8, 0.86), vec3(0.1, 0.36, 0.7), min((water_level - wall.y) * 0.5, 1.0));
    pixel = vec4(fogged(colour * light, wall.w), 1.0);
}

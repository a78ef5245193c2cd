#version 330 core
#include "fog.glsl"
#include "haze.glsl"
in vec4 wall;
flat in vec3 light;
in float haze;
uniform float water_level;
uniform float skirt_bottom;
uniform vec3 dark_rock;
uniform vec3 pale_rock;
uniform vec3 shallows;
uniform vec3 deeps;
uniform vec3 backdrop;
out vec4 pixel;

float zigzag(float phase) {
    return abs(fract(phase) - 0.5);
}

void main() {
    float rough = zigzag(wall.x * 0.13) + 0.5 * zigzag(wall.x * 0.37);
    float layer = floor(wall.y * 0.9 + rough);
    vec3 colour = 0.9 * mix(dark_rock, pale_rock, fract(layer * 0.382));
    if (wall.z < 0.25 + 0.4 * rough) colour = 0.6 * dark_rock;
    // Antialiasing may shade a point just above a dry edge, which is no water.
    if (wall.z < 0.0 && wall.y < water_level + 0.2) colour = mix(shallows, deeps, min((water_level - wall.y) * 0.5, 1.0));
    colour = mix(backdrop, fogged(colour * light, wall.w), clamp((wall.y - skirt_bottom) * 0.16 + 0.3, 0.0, 1.0));
    pixel = vec4(hazed(colour, haze), 1.0);
}

#version 330 core
// A half float has 11 bits, so each coordinate is split: 1024 whole steps, and the part of a step left over.
const float FINE_STEPS = 1024.0;
in vec3 world_position;  // From the anchor.
uniform vec3 offset;  // From the map's low corner to the anchor.
uniform vec3 size;
layout(location = 0) out vec4 coarse;
layout(location = 1) out vec4 fine;

void main() {
    vec3 steps = clamp((world_position + offset) / size, 0.0, 1.0) * FINE_STEPS;
    coarse = vec4(floor(steps) / FINE_STEPS, 1.0);
    fine = vec4(fract(steps), 1.0);
}

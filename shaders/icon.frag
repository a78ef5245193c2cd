#version 330 core
#include "icon.glsl"
out vec4 pixel;

void main() {
    vec2 shape = icon();
#ifdef DISC
    vec3 colour = fill.rgb;
#else
    bool dark = dot(fill.rgb, vec3(0.299, 0.587, 0.114)) < 0.6;
    // A mark too small to read would only dull the team's colour.
    float mark = shape.y * smoothstep(4.5, 6.5, half_side);
    vec3 inside = mix(fill.rgb, dark ? vec3(1.0) : vec3(0.05), mark);
    float edge = clamp(0.5 + shape.x + max(0.17 * half_side, 0.8), 0.0, 1.0);
    vec3 colour = mix(inside, rim.rgb, edge);
#endif
    pixel = vec4(colour, 1.0) * fill.a * clamp(0.5 - shape.x, 0.0, 1.0);
}

#version 330 core
#include "quad.glsl"
// The locations follow the fields of ICON.
layout(location = 0) in vec3 position;
layout(location = 1) in float radius;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 rim_colour;
layout(location = 4) in uint symbol;
layout(location = 5) in uint id;
uniform mat4 matrix;
uniform vec2 window;
uniform float symbols;  // How many lie side by side in the sheet.
out vec2 uv;
flat out vec4 fill;
flat out vec4 rim;
flat out float half_side;
flat out uint entity;

void main() {
    vec2 corner = CORNER;
    vec4 clip = matrix * vec4(position, 1.0);
    gl_Position = vec4(clip.xy / clip.w + (corner * 2.0 - 1.0) * radius * 2.0 / window, clip.z / clip.w, 1.0);
#ifdef DISC
    uv = corner * 2.0 - 1.0;
#else
    uv = vec2((float(symbol) - 1.0 + corner.x) / symbols, corner.y);
#endif
    fill = colour;
    rim = rim_colour;
    half_side = radius;
    entity = id;
}

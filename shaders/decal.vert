#version 330 core
#include "quad.glsl"
#include "fog.glsl"
#include "lift.glsl"
// The locations follow the fields of TILE.
layout(location = 0) in vec4 alongs;
layout(location = 1) in vec4 acrosses;
layout(location = 2) in vec4 heights;
layout(location = 3) in vec2 centre;
layout(location = 4) in vec2 half_size;
layout(location = 5) in float angle;
layout(location = 6) in float outline;
layout(location = 7) in vec4 colour;
layout(location = 8) in uint shape;
uniform mat4 matrix;
out vec2 from_centre;
flat out vec4 form;  // Half size, outline, and shape: a DecalShape.
flat out vec4 tint;
flat out vec3 frame;  // The way that it lies, and how far that way its centre is.

void main() {
    from_centre = vec2(alongs[CORNER_INDEX], acrosses[CORNER_INDEX]);
    vec2 point = centre + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * from_centre;
    gl_Position = lifted(matrix * vec4(point, heights[CORNER_INDEX], 1.0), 0.5);
    form = vec4(half_size, outline, float(shape));
    frame = vec3(cos(angle), sin(angle), dot(centre, vec2(cos(angle), sin(angle))));
    tint = vec4(colour.rgb, 1.0) * colour.a;
}

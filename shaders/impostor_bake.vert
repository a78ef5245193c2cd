#version 330 core
// Draws a part of a unit into a cell of a square sheet. `impostors` holds its slot, and then its cell.
#include "pose.glsl"
uniform int cells_across;
out vec2 within;
out vec3 seen_facing;
out vec4 paint;
out vec4 glow;

void main() {
    vec3 point, facing;
    pose(point, facing);
    vec4 bounds;
    mat3 axes = impostor_view(impostors.x, bounds);
    vec3 seen = point * axes;
    within = (seen.xy - bounds.xy) / bounds.zw;
    vec2 cell = vec2(int(impostors.y) % cells_across, int(impostors.y) / cells_across);
    gl_Position = vec4((cell + within) / float(cells_across) * 2.0 - 1.0, -seen.z / (8.0 * form.w + 2.0 * form.z), 1.0);
    seen_facing = facing * axes;
    paint = vec4(colour.rgb, traits.x);
    glow = vec4(emission.rgb, traits.z);
}

#version 330 core
// Draws a part of a unit into a cell of a square sheet. `impostors` holds its slot, and then its cell.
#include "pose.glsl"
uniform int sheet_side;
out vec3 seen_facing;
out vec4 paint;
out vec4 glow;

void main() {
    vec3 point, facing;
    pose(point, facing);
    vec4 bounds;
    mat3 axes = impostor_view(impostors.x, bounds);
    vec3 seen = point * axes;
    // Corners are snapped here, so that a picture is the same in whichever cell it is drawn.
    vec2 within = round(clamp((seen.xy - bounds.xy) / bounds.zw, 0.0, 1.0) * float(IMPOSTOR_SIDE * 64)) / 64.0;
    int across = sheet_side / IMPOSTOR_SIDE;
    vec2 cell = vec2(ivec2(int(impostors.y) % across, int(impostors.y) / across) * IMPOSTOR_SIDE);
    gl_Position = vec4((cell + within) / float(sheet_side) * 2.0 - 1.0, -seen.z / (8.0 * form.w + 2.0 * form.z), 1.0);
    seen_facing = facing * axes;
    paint = vec4(colour.rgb, traits.x);
    glow = vec4(emission.rgb, traits.z);
}

#version 330 core
#include "light.glsl"
// The locations follow the fields of VERTEX, then those of INSTANCE.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec4 traits;
layout(location = 5) in vec3 origin;
layout(location = 6) in vec2 slope;
layout(location = 7) in vec2 angles;
layout(location = 9) in vec4 team;
layout(location = 10) in vec4 state;
layout(location = 11) in uint id;
uniform mat4 matrix;
uniform vec2 pivot;
out vec3 shade;
out vec2 skin_uv;
flat out uint entity;
invariant gl_Position;

void main() {
    float turn = angles.y * traits.y;
    mat2 turret = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    vec2 ahead = vec2(cos(angles.x), sin(angles.x));
    vec3 up = normalize(vec3(-slope, 1.0));
    vec3 forward = normalize(vec3(ahead, dot(ahead, slope)));
    mat3 pose = mat3(forward, cross(up, forward), up);

    gl_Position = matrix * vec4(origin + pose * vec3(pivot + turret * (position.xy - pivot), position.z), 1.0);
    vec3 light = mix(daylight(pose * vec3(turret * normal.xy, normal.z)), vec3(1.1), traits.z);
    shade = colour.rgb * mix(vec3(1.0), team.rgb, traits.x) * light + 0.25 * state.y;
    skin_uv = uv;
    entity = id;
}

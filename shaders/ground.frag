#version 330 core
#include "light.glsl"
in vec3 from_anchor;
out vec4 pixel;

void main() {
    vec3 normal = normalize(cross(dFdx(from_anchor), dFdy(from_anchor)));
    pixel = vec4(vec3(0.42, 0.62, 0.34) * daylight(normal), 1.0);
}

#version 330 core
#ifdef ENTITIES
flat in uint entity;
#else
const uint entity = 0u;  // The ground has no id, but hides what is behind it.
#endif

#if defined(ICON)
#include "icon.glsl"
#elif defined(ENTITIES)
#include "cut_out.glsl"
#endif

void keep_to_shape() {
#if defined(ICON)
    if (icon().x > 0.0) discard;
#elif defined(ENTITIES)
    cut_out(0.1);
#endif
}

#ifdef AS_COLOURS
out vec4 pixel;

void main() {
    keep_to_shape();
    uvec3 bits = (uvec3(entity * 2654435761u) >> uvec3(8u, 16u, 24u)) & 255u;
    pixel = vec4(entity == 0u ? vec3(0.1) : 0.25 + vec3(bits) / 340.0, 1.0);
}
#else
out uint pixel;

void main() {
    keep_to_shape();
    pixel = entity;
}
#endif

#version 330 core
#include "light.glsl"
#include "shadow_map.glsl"
in vec3 shade;
in vec2 skin_uv;
in vec2 scaffold;
flat in vec3 owner;
#ifdef SHADOW_MAP
in vec3 sunshine;
in vec3 place;
in vec3 outward;
#endif
uniform sampler2D skin;
uniform float seconds;
out vec4 pixel;

void main() {
    vec3 colour = shade;
#ifdef SHADOW_MAP
    colour += sunshine * sunlit(place, outward);
#endif
#ifdef TEXTURED
    colour *= texture(skin, skin_uv).rgb;
#endif
#if defined(GHOST)
    pixel = vec4(owner * (0.55 + 0.45 * colour.g) + 0.2 * colour, 1.0) * 0.68;
#elif defined(UNBUILT)
    // What is not yet built is a blueprint: solid, so that a click finds it, with a bright seam below.
    float stripe = step(0.72, fract(scaffold.y * 5.0 - seconds));
    vec3 blueprint = mix(owner * 0.62 + 0.1, owner * 0.6 + 0.42, stripe);
    pixel = vec4(scaffold.x < -0.07 ? colour : scaffold.x < 0.0 ? vec3(1.0, 0.93, 0.62) : blueprint, 1.0);
#else
    pixel = vec4(colour, 1.0);
#endif
}

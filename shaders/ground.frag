#version 330 core
#include "light.glsl"
#include "fog.glsl"
#include "shadow_map.glsl"
const float TILE_METRES = 20.0;
in vec3 place;
in vec2 clarity;
uniform sampler2D paint;  // Lit colour; alpha passes a half at the shoreline, and grows by a quarter a metre.
uniform sampler2D facets;
uniform float seconds;
out vec4 pixel;

float wave(float phase) {
    return abs(fract(phase) * 2.0 - 1.0);
}

void main() {
    vec4 facet = texture(facets, place.xy / TILE_METRES) - 0.5;
    vec2 to_middle = facet.xy * (clarity.y * TILE_METRES / 4.0);
    float glint = facet.z * 0.055;
#ifdef WATER
    float offshore = (texture(paint, place.xy / map_size).a - 0.5) * 4.0;
    float wet = clamp(offshore * 24.0, 0.0, 1.0);
    to_middle *= clamp(abs(offshore) - 0.3, 0.0, 1.0);
    float swell = wave(facet.w + seconds * 0.2);
    glint = mix(glint, swell * 0.08 - 0.04 + max(swell + facet.z - 1.36, 0.0) * 1.5, wet);
#endif
    vec3 colour = texture(paint, (place.xy + to_middle) / map_size).rgb;
#ifdef WATER
    float lap = wave(seconds * 0.2 + (place.x + place.y) * 0.09);
    float edge = clamp((0.14 + 0.16 * lap - offshore) * 24.0, 0.0, 1.0);
    float breaker = clamp(wave(offshore * 0.9 + seconds * 0.2 + lap * 0.15) * 24.0 - 20.0, 0.0, 1.0);
    float foam = max(edge * 0.85, breaker * max(0.6 - 0.42 * offshore, 0.0));
    colour = mix(colour, mix(colour * vec3(0.9, 1.0, 1.03), vec3(0.96, 1.0, 1.0), foam), wet);
#endif
#if defined(SHADED)
    colour *= shade_on_ground();
#elif defined(SHADOW_MAP)
    colour *= mix(shade_on_ground(), vec3(1.0), sunlit(place, vec3(0.0, 0.0, 1.0)));
#endif
    pixel = vec4(mix(FOG * (1.0 + facet.z * 0.1 * clarity.y), colour * (1.0 + glint * clarity.y), clarity.x), 1.0);
}

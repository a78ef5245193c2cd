#version 330 core
// A software renderer spends most of a frame here, so dry land gets one unfiltered lookup.
#include "light.glsl"
#include "fog.glsl"
#include "facets.glsl"
#include "shadow_map.glsl"
in vec3 world_position;
in vec2 facet_coord;
in float seen;
uniform sampler2D paint;
uniform sampler2D shore;  // It passes a half at the shoreline, and grows by a quarter with each metre out.
uniform float seconds;
out vec4 pixel;

float wave(float phase) {
    return abs(fract(phase) * 2.0 - 1.0);
}

void main() {
    vec2 cell = floor(facet_coord);
    vec2 within = facet_coord - cell;
    vec2 middle = cell + (within.x > within.y ? vec2(0.67, 0.33) : vec2(0.33, 0.67));
    vec2 scrambled = fract(middle * vec2(0.1031, 0.0973)) + 0.5;
    float random = fract(scrambled.x * scrambled.y * 437.585);
    vec3 colour = texture(paint, FROM_FACETS * middle * (1.0 / map_size)).rgb;
    float brightness = 0.975 + 0.05 * random;
#ifdef WATER
    float offshore = texture(shore, world_position.xy * (1.0 / map_size)).r * 4.0 - 2.0;
    float swell = wave(random * 7.0 + seconds * 0.2);
    float lap = wave(seconds * 0.2 + (world_position.x + world_position.y) * 0.09);
    float edge = clamp((0.1 + 0.16 * lap - offshore) * 24.0, 0.0, 0.85);
    float breaker = clamp(wave(offshore * 0.9 + seconds * 0.2) * 24.0 - 21.0, 0.0, 1.0) * (0.6 - 0.42 * offshore);
    // A facet that straddles the shoreline has one colour, so each side is pulled towards its own.
    float astride = clamp(2.0 - 1.7 * abs(offshore), 0.0, 1.0);
    vec3 water = mix(colour, vec3(0.3, 0.8, 0.8), astride) * (0.96 + 0.08 * swell + max(swell + random - 1.88, 0.0));
    water = mix(water, vec3(0.96, 1.0, 1.0), max(edge, breaker));
    // Where the bank is gentle, a water facet's corner reaches further inland than that.
    float sandy = colour.b - colour.r > 0.36 ? 1.0 : astride;
    colour = offshore > 0.0 ? water : mix(colour, vec3(0.88, 0.77, 0.56), sandy);
#endif
#if defined(SHADED)
    colour *= shade_on_ground();
#elif defined(SHADOW_MAP)
    colour *= mix(shade_on_ground(), vec3(1.0), sunlit(world_position, vec3(0.0, 0.0, 1.0)));
#endif
    pixel = vec4(fogged(colour * brightness, seen), 1.0);
}

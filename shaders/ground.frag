#version 330 core
// A software renderer spends most of a frame here, so without RICH dry land gets one unfiltered lookup.
#include "light.glsl"
#include "fog.glsl"
#include "facets.glsl"
#include "shadow_map.glsl"
#include "lamps.glsl"
#include "water.glsl"
#define VARYING in
#include "ground_varyings.glsl"
#ifdef CLEAR
#include "cut_out.glsl"
#endif
uniform sampler2D paint;  // Alpha is the share of the sunlight that the ground catches.
uniform sampler2D shore;  // It passes a half at the shoreline, and grows by a quarter with each metre out.
uniform float drifts;
uniform float pallor;
uniform vec3 veins;
out vec4 pixel;

const float SUN_IN_SHADOW = 0.1;

vec3 lit_land(vec3 colour, vec3 light, vec3 lamp) {
#if defined(LAMPS) || defined(RICH)
    vec3 lit = mix(colour, vec3(dot(colour, vec3(0.33, 0.52, 0.15))), pallor) * light;
    // A lamp shows its own colour on any ground, and adds less to what is bright already.
    return lit + lamp * (0.55 * colour + 0.24) * max(1.0 - lit, 0.0);
#else
    return colour * light;
#endif
}

void main() {
#ifdef CLEAR
    cut_out(0.5);
#endif
    vec2 cell = floor(facet_coord);
    vec2 within = facet_coord - cell;
    vec2 middle = cell + (within.x > within.y ? vec2(0.67, 0.33) : vec2(0.33, 0.67));
    vec2 scrambled = fract(middle * vec2(0.1031, 0.0973)) + 0.5;
    float random = fract(scrambled.x * scrambled.y * 437.585);
    vec4 texel = texture(paint, FROM_FACETS * middle * to_paint);
    vec3 colour = texel.rgb * (0.975 + 0.05 * random);

#ifdef RICH
    vec2 point = world_position.xy;
    vec4 broad = texture(noise, point / 46.0) - 0.5;
    vec4 fine = texture(noise, point / 9.0) - 0.5;
    // Wind ripples on sand and snow, which fade before they would shimmer, and gusts over the rest.
    float phase = dot(point, WIND) * 1.5 + 7.0 * broad.g + 0.9 * fine.r;
    float ridge = (wave(phase) - 0.5) * clamp(1.0 - 3.0 * fwidth(phase), 0.0, 1.0) * smoothstep(-0.12, 0.15, broad.r);
    float gust = texture(noise, point / 60.0 - slid(WIND * 200.0)).g - 0.5;
    colour *= 1.0 + 0.09 * fine.b + 0.07 * broad.a;
    float sun = texel.a * (1.06 + 0.3 * drifts * ridge + 0.3 * (1.0 - drifts) * gust);
    sun *= sun_through_clouds(point, seconds) * mix(SUN_IN_SHADOW, 1.0, sunlit(world_position, vec3(0.0, 0.0, 1.0)));
    vec4 lamps = lamps_at(point, seen);
    vec3 light = skylight * lamps.a + sunlight * sun * (0.5 + 0.5 * lamps.a);
    vec3 lamp = lamps.rgb;
    float crack = abs(broad.g + 0.035 * fine.r);
    float pulse = 0.7 + 0.3 * sin(6.2832 * (seconds / 5.0 + 3.0 * broad.a));
    vec3 glow = veins * pulse * smoothstep(0.03, 0.16, broad.r) * (0.3 + 0.35 * lamp_strength);
    glow *= 0.8 * (1.0 - smoothstep(0.0, 0.006 + fwidth(crack), crack)) + 0.3 * (1.0 - smoothstep(0.0, 0.05, crack));
#else
#ifdef SHADED
    float sun = texel.a * SUN_IN_SHADOW;
#else
    float sun = texel.a * sun_share;
#endif
    vec3 light = from_sky + from_sun * sun;
    vec3 lamp = lamplight, glow = vec3(0.0);
#endif

#ifdef WATER
    float offshore = texture(shore, world_position.xy * to_paint).r * 4.0 - 2.0;
    // A facet that straddles the shoreline has one colour, so each side is pulled towards its own.
    float astride = clamp(2.0 - 1.7 * abs(offshore), 0.0, 1.0);
    // Where the bank is gentle, a water facet's corner reaches further inland than that.
    float sandy = colour.g - colour.r > 0.3 && offshore > -1.9 ? 1.0 : astride;
    vec3 lit = lit_land(mix(colour, sand * 0.92, sandy), light, lamp) + glow * (1.0 - astride);
    // The branch begins inland, so that the water's pixels have neighbours for their derivatives.
    if (offshore > -1.0) {
        vec3 water = lit_water(mix(colour, shallows, astride), light + lamp, sun, world_position, offshore, random);
        lit = offshore > 0.0 ? water : lit;
    }
#else
    vec3 lit = lit_land(colour, light, lamp) + glow;
#endif
    pixel = vec4(hazed(fogged(lit, seen), haze), 1.0);
}

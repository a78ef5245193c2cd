#version 330 core
#include "light.glsl"
#include "haze.glsl"
#include "shadow_map.glsl"
#include "cut_out.glsl"
#ifdef IMPOSTOR
flat in vec3 shade;
flat in float haze;
#else
in vec3 shade;
in float haze;
#endif
in vec3 emitted;
in vec2 build_height;
flat in vec3 team_colour;
#if defined(IMPOSTOR)
flat in vec3 direct_light;
flat in vec3 seen_sun;
flat in vec3 team_paint;
flat in vec3 highlight;
#elif defined(SHADOW_MAP)
in vec3 direct_light;
in vec3 world_position;
in vec3 outward;
#endif
uniform float seconds;
out vec4 pixel;

vec3 lit_colour() {
#ifdef IMPOSTOR
    uint texel = impostor_texel();
    vec3 base = 0.05 + 0.95 * texel_colour(texel) * ((texel & TEAM_COLOURED) != 0u ? team_paint : vec3(1.0));
    vec3 light = shade + direct_light * max(dot(texel_facing(texel), seen_sun), 0.0);
    return base * ((texel & SELF_LIT) != 0u ? vec3(1.12) : light) + highlight;
#else
    vec3 colour = shade;
#ifdef SHADOW_MAP
    colour += direct_light * sunlit(world_position, outward);
#endif
#ifdef TEXTURED
    colour *= texture(base_texture, texture_uv.xy).rgb;
    colour = with_emission(colour, emitted * texture(base_texture, texture_uv.zw).rgb);
#endif
    return colour;
#endif
}

void main() {
    vec3 colour = hazed(lit_colour(), haze);
#if defined(CLOAKED)
    float ripple = abs(fract(build_height.y * 2.2 - seconds * 0.7) - 0.5);
    pixel = vec4(0.45 * colour + 0.4 * team_colour + vec3(0.12, 0.2, 0.26), 1.0) * (0.78 - 0.6 * ripple);
#elif defined(GHOST)
    pixel = vec4(team_colour * (0.55 + 0.45 * colour.g) + 0.2 * colour, 1.0) * 0.68;
#elif defined(UNBUILT)
    // What is not yet built is a blueprint: solid, so that a click finds it, with a bright seam below.
    float stripe = step(0.72, fract(build_height.y * 5.0 - seconds));
    vec3 blueprint = mix(team_colour * 0.62 + 0.1, team_colour * 0.6 + 0.42, stripe);
    pixel = vec4(build_height.x < -0.07 ? colour : build_height.x < 0.0 ? vec3(1.0, 0.93, 0.62) : blueprint, 1.0);
#else
    pixel = vec4(colour, 1.0);
#endif
#ifdef CLEAR
    pixel *= cut_out(0.004);
#endif
}

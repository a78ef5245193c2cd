#version 330 core
#include "surroundings.glsl"
#include "pose.glsl"
#ifdef IMPOSTOR
flat out vec3 shade;
flat out float haze;
#else
out vec3 shade;
out float haze;
#endif
out vec3 emitted;
out vec2 build_height;  // Metres above the part that is built, and above the ground.
flat out vec3 team_colour;
flat out uint entity;
#if defined(IMPOSTOR)
// An impostor is lit here as if it were white, and its texels then colour and turn that light.
flat out vec3 direct_light;
flat out vec3 seen_sun;
flat out vec3 team_paint;
flat out vec3 highlight;
#elif defined(SHADOW_MAP)
out vec3 direct_light;
out vec3 world_position;
out vec3 outward;
#endif
uniform vec2 rim;  // For an outline: how far four copies of each instance are shifted, each to its side.
invariant gl_Position;

void main() {
    vec3 point, facing;
    float height = pose(point, facing);
    gl_Position = matrix * vec4(point, 1.0);
    vec2 side = vec2(gl_InstanceID & 1, ~gl_InstanceID & 1) * float((gl_InstanceID & 2) - 1);
    gl_Position.xy += rim * side * gl_Position.w;
#ifdef IMPOSTOR
    point = origin + vec3(0.0, 0.0, 0.6 * form.z);
#endif

    vec3 base = 0.05 + 0.95 * colour.rgb * mix(vec3(1.0), team.rgb, traits.x);
    base = mix(base, vec3(0.13, 0.11, 0.11) + 0.28 * base, state.z);
    float glow = traits.z * (1.0 - state.z);
    // The sky lights tops more than sides, and a little more from the west, so faces in shade still differ.
    vec3 sky = skylight * (1.0 + 0.08 * facing.z - 0.1 * facing.x);
    sky += light_around(point, facing, max(point.z - origin.z, 0.0), 1.0 - state.w, id != 0u);
#ifdef IMPOSTOR
    float incidence = 1.0;
#else
    float incidence = max(dot(facing, to_sun), 0.0);
#endif
    vec3 sun = base * sunlight * incidence * (1.0 - glow) * (1.0 - 0.7 * state.w);
    sun *= sun_share_at(point, max(point.z - origin.z, 0.0), id != 0u);
    haze = haze_at(point);
    shade = base * mix(sky, vec3(1.12), glow) * (1.0 + 0.2 * state.y) + 0.16 * state.y;
    // A tint lights the model from within, most of all on its sides, so that it shows by night too.
    float tinted = tint.a * (1.0 - 0.35 * abs(facing.z));
#ifndef IMPOSTOR
    shade = mix(shade, tint.rgb * (0.65 + 0.5 * base.g), tinted);
    sun *= 1.0 - tinted;
#endif
    shade = fogged(shade, 1.0 - state.w);
#if defined(IMPOSTOR)
    direct_light = sun;
    seen_sun = to_sun * impostor_axes;
    team_paint = team.rgb;
    highlight = 0.16 * state.y + 0.85 * tinted * tint.rgb;
    shade = (shade - 0.16 * state.y) * (1.0 - tinted);
    direct_light *= 1.0 - tinted;
#elif defined(SHADOW_MAP)
    direct_light = sun;
    world_position = point;
    outward = facing;
#else
    shade += sun;
#endif
    team_colour = fogged(team.rgb * (rim.x > 0.0 ? 0.88 : 0.8 + 0.2 * dot(facing, to_sun)) + 0.16 * state.y, 1.0 - state.w);
    build_height = vec2(state.x > 0.0 ? height - (1.0 - state.x) * form.z : -1.0, height);
    emitted = emission.rgb * mix(vec3(1.0), team.rgb, traits.x) * (1.0 - state.z) * (1.0 - 0.7 * state.w);
#if !defined(TEXTURED) && !defined(IMPOSTOR)
    shade = with_emission(shade, emitted);
#endif
    entity = id;
}

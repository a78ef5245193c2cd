#version 330 core
// A speck of snow, sand or pollen. They fill a box that repeats over the land, and are drawn around `focus`.
#include "quad.glsl"
#include "light.glsl"
#include "fog.glsl"
#include "lamps.glsl"
#include "clouds.glsl"
layout(location = 0) in vec4 random;
uniform mat4 matrix;
uniform vec2 window;
uniform float pixels_per_metre;
uniform sampler2D heights;
uniform vec2 focus;
uniform vec3 speck_colour;
uniform vec4 speck_form;  // Radius, speed downwind, speed of fall, and glow.
out vec2 coord;
flat out vec4 tint;

const vec3 BOX = vec3(80.0, 80.0, 7.0);

void main() {
    vec3 velocity = vec3(WIND * speck_form.y, -speck_form.z) * (0.7 + 0.6 * random.w);
    vec3 place = random.xyz + fract(round(velocity * 3600.0 / BOX) * (seconds / 3600.0));
    vec3 within = fract(place - vec3(focus / BOX.xy + 0.5, 0.0));
    vec3 point = vec3(focus + (within.xy - 0.5) * BOX.xy, within.z * BOX.z - 0.5);
    point.xy += 0.35 * sin(6.2832 * (seconds * vec2(0.2, 0.25) + random.wz * 17.0));
    point.z += textureLod(heights, corner_uv(point.xy), 0.0).r;

    coord = CORNER * 2.0 - 1.0;
    vec4 head = matrix * vec4(point, 1.0);
    vec4 end = matrix * vec4(point - 0.035 * velocity, 1.0);
    vec2 ahead = normalize((head.xy / head.w - end.xy / end.w) * window + vec2(0.01, 0.0));
    float pixels = speck_form.x * (0.6 + 0.8 * random.w) * pixels_per_metre / max(head.w, 1.0);
    gl_Position = coord.x > 0.0 ? head : end;
    gl_Position.xy += mat2(ahead, -ahead.y, ahead.x) * coord * clamp(1.4 * pixels, 1.3, 5.0) * 2.0 / window * gl_Position.w;

    vec3 fades = min(min(within, 1.0 - within) * 7.0, 1.0);
    bool over_map = all(greaterThan(point.xy, vec2(0.0))) && all(lessThan(point.xy, map_size));
    float seen = seen_at(point.xy);
    float alpha = fades.x * fades.y * fades.z * smoothstep(0.15, 1.3, pixels) * float(over_map) * (0.2 + 0.55 * seen);
    vec3 light = skylight + 0.7 * sunlight + lamps_at(point.xy, seen).rgb;
    tint = vec4(speck_colour * max(light, speck_form.w), 1.0) * alpha;
}

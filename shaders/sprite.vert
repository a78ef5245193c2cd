#version 330 core
#include "quad.glsl"
#include "lift.glsl"
#include "light.glsl"
#include "lamps.glsl"
// The locations follow the fields of SPRITE.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 tail;
layout(location = 2) in float radius;
layout(location = 3) in vec4 colour;
layout(location = 4) in uint shape;
uniform mat4 matrix;
uniform vec2 window;
uniform vec3 dust;
out vec2 coord;  // From -1 to 1; x runs from the tail to the head.
flat out vec4 tint;
flat out float figure;  // Its shape; 0 for any puff.
flat out float elongation;  // Its length, in widths.
flat out vec2 noise_corner;

const uint PUFF = 0u, FIREBALL = 3u, SOIL = 4u, BEAM = 6u;

void main() {
    coord = CORNER * 2.0 - 1.0;
    vec4 head = matrix * vec4(position, 1.0);
    vec4 end = matrix * vec4(position + tail, 1.0);
    vec2 ahead = normalize((head.xy / head.w - end.xy / end.w) * window + vec2(0.01, 0.0));
    vec4 clip = coord.x > 0.0 ? head : end;
    // Nothing gets thinner than a pixel or so, or shots would vanish from afar.
    float size = max(radius * pixels_per_metre, 1.3 * clip.w);
    clip.xy += mat2(ahead, -ahead.y, ahead.x) * coord * size * 2.0 / window;
    elongation = 1.0 + length((head.xy / head.w - end.xy / end.w) * window) * head.w / (4.0 * max(radius * pixels_per_metre, 1.3 * head.w));
    gl_Position = lifted(clip, shape == BEAM ? radius + 0.3 : radius);
    tint = colour;
    if (shape == SOIL) tint.rgb *= dust;
    if (shape == PUFF || shape == SOIL) tint.rgb *= min(skylight + 0.7 * sunlight + 0.7 * lamps_at(position.xy, 1.0).rgb, 1.3);
    figure = shape < FIREBALL || shape >= BEAM ? float(shape) : 0.0;
    noise_corner = 0.06 * (position.xy + position.z);
}

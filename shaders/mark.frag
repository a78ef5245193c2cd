#version 330 core
// Craters, stains and tracks. They multiply the ground by twice their colour, so they suit any light or fog.
#include "light.glsl"
in vec2 from_centre;
flat in vec4 form;
flat in vec4 tint;
flat in vec3 frame;
uniform vec3 ruts;
out vec4 pixel;

float zigzag(float phase) {
    return abs(fract(phase) - 0.5);
}

// A bowl with a raised rim, in a ragged star of soot.
vec3 crater(vec2 share) {
    float ragged = zigzag(share.x * 1.7 + share.y * 0.9) + zigzag(share.y * 2.1 - share.x * 0.6);
    float reach = length(share);
    vec2 outward = share / (reach + 1e-4);
    float rays = zigzag(outward.x * 2.3 + outward.y * 1.1) + zigzag(outward.y * 3.1 - outward.x * 1.7);
    float soot = clamp((1.0 - reach - 0.16 * rays - 0.2 * ragged) * 2.2, 0.0, 1.0);
    float sunward = dot(mat2(frame.x, frame.y, -frame.y, frame.x) * outward, normalize(to_sun.xy));
    float edge = reach + 0.1 * ragged;
    float bowl = clamp((0.42 - edge) * 40.0, 0.0, 1.0);
    float rim = clamp((0.56 - edge) * 30.0, 0.0, 1.0);
    vec3 colour = mix(vec3(1.0), ruts * 0.66, soot);
    colour = mix(colour, ruts * (0.98 + 0.36 * sunward), rim);
    return mix(colour, ruts * ruts * (0.72 - 1.3 * sunward * min(reach, 0.3)), bowl);
}

// A puddle with drops around it.
float splat(vec2 share) {
    float lobes = zigzag(share.x * 1.3 + share.y * 0.7 + frame.z) + zigzag(share.y * 1.9 - share.x * 0.8);
    float drops = zigzag(share.x * 3.1 - share.y * 1.2) + zigzag(share.y * 2.7 + share.x * 1.4 + frame.z);
    float reach = length(share);
    return clamp(max(0.85 - reach - 0.75 * lobes, min(0.3 - 0.22 * reach - drops, 1.0 - reach)) * 18.0, 0.0, 1.0);
}

// Two lines of foam, with churned water between them.
float wake(float along, float across) {
    float edge = 0.72 + 0.3 * zigzag(along * 0.9) - abs(across);
    return clamp(edge * 9.0, 0.0, 1.0) * (0.3 + 0.7 * clamp(1.6 - edge * 4.0, 0.0, 1.0));
}

// `along` is metres from a fixed point, so that the pattern carries on from one piece to the next.
float trail(float along, float across, bool footprints) {
    float soft = 0.04 + fwidth(across);
    float rut = clamp((0.24 - abs(abs(across) - 0.74)) / soft, 0.0, 1.0);
    if (footprints) return rut * clamp((0.17 - zigzag(along * 0.3 / form.y + (across > 0.0 ? 0.5 : 0.0))) * 30.0, 0.0, 1.0);
    float treads = step(0.25, zigzag(along * 4.0));
    return rut * mix(0.6 + 0.4 * treads, 0.8, min(fwidth(along) * 9.0, 1.0));
}

void main() {
    vec2 share = from_centre / form.xy;
#ifdef CRATERS
    vec3 colour = form.w > 5.5 ? mix(vec3(1.0), tint.rgb / max(tint.a, 0.004) * vec3(1.0, 0.75, 0.8), splat(share)) : crater(share);
#else
    float cover = trail(frame.z + from_centre.x, share.y, form.w > 3.5) * step(abs(share.x), 1.0);
    vec3 colour = mix(vec3(1.0), ruts, cover);
    if (form.w > 4.5) colour = 1.0 + vec3(1.0, 0.6, 0.35) * wake(frame.z + from_centre.x, share.y) * step(abs(share.x), 1.0);
#endif
    pixel = vec4(0.5 * mix(vec3(1.0), colour, tint.a), 1.0);
}

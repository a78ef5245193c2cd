// `offshore` is metres from the shoreline, up to 2.
#include "light.glsl"
#include "clouds.glsl"
#include "sky.glsl"
uniform vec3 shallows;
uniform vec3 sand;
uniform float water_glow;

float wave(float phase) {
    return abs(fract(phase) * 2.0 - 1.0);
}

float foam_at(vec2 point, float offshore) {
    float lap = wave(seconds * 0.2 + (point.x + point.y) * 0.09);
    float edge = clamp((0.1 + 0.16 * lap - offshore) * 24.0, 0.0, 0.85);
    return max(edge, clamp(wave(offshore * 0.9 + seconds * 0.2) * 24.0 - 21.0, 0.0, 1.0) * (0.6 - 0.42 * offshore));
}

#ifdef RICH
// Two trains of ripples cross, mirror the sky, and throw a net of light into the shallows.
vec3 lit_water(vec3 colour, vec3 light, float sun, vec3 point, float offshore, float random) {
    vec4 one = texture(noise, point.xy * vec2(0.045, 0.06) - slid(vec2(70.0, 55.0))) - 0.5;
    vec4 other = texture(noise, point.yx * vec2(0.07, -0.05) + slid(vec2(45.0, -80.0))) - 0.5;
    vec2 ripple = one.ba + other.ba;
    float shallow = clamp(colour.g * 3.0 / (shallows.g + 1e-3) - 1.9, 0.12, 1.0);
    float net = 1.0 - smoothstep(0.0, 0.07, abs(one.g + other.g + 0.25 * ripple.x));
    colour *= 0.97 + 0.04 * wave(random * 7.0 + seconds * 0.2) + 0.22 * ripple.y;
    colour += (shallows * 0.5 + 0.5) * 0.15 * net * shallow;

    vec3 ray = normalize(point - eye);
    vec3 mirrored = reflect(ray, normalize(vec3(0.22 * ripple, 1.0)));
    mirrored.z = abs(mirrored.z);
    float grazing = 1.0 + ray.z;
    float mirror = (0.08 + 0.62 * grazing * grazing * grazing) * (1.0 - 0.7 * water_glow);
    vec3 water = mix(colour * max(light, water_glow), sky_colour(mirrored), mirror);
    float glitter = pow(max(dot(mirrored, normalize(to_disc + to_sun)), 0.0), 160.0) * 1.6;
    float sparkle = texture(noise, point.xy * 0.21 + slid(vec2(150.0, 210.0))).a - 0.55;
    float crest = smoothstep(0.42, 0.5, sparkle + 0.6 * ripple.x) * 0.6;
    water += (sunlight + 0.25) * (glitter + crest) * min(2.0 * sun, 1.0);
    float foam = foam_at(point.xy, offshore + 0.35 * ripple.x * min(offshore * 3.0, 1.0));
    return mix(water, max(light, water_glow) * 0.98, foam);
}
#else
vec3 lit_water(vec3 colour, vec3 light, float sun, vec3 point, float offshore, float random) {
    float swell = wave(random * 7.0 + seconds * 0.2);
    colour *= 0.96 + 0.08 * swell + max(swell + random - 1.88, 0.0);
    return mix(colour, vec3(0.98), foam_at(point.xy, offshore)) * max(light, water_glow) * 0.9 + 0.1 * horizon;
}
#endif

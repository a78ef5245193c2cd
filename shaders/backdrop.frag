#version 330 core
// What lies beyond the map: a sea of cloud below it and, in perspective, far mountains and the sky.
#include "light.glsl"
#include "clouds.glsl"
#include "sky.glsl"
in vec2 coord;
in vec3 outwards;
uniform vec3 backdrop;
uniform vec3 dark_rock;
uniform float stars;
uniform float planet;
uniform float horizon_dip;  // The drop per metre from the eye to the horizon.
uniform float skirt_bottom;
uniform mat4 inverse_matrix;
out vec4 pixel;

// The cloud tops at a point, lit from the sun's side, over `depths`.
vec3 cloud_sea(vec3 depths, vec2 point, float contrast) {
#ifdef RICH
    vec2 uv = point / 420.0 - slid(WIND * 10.0);
    vec4 here = texture(noise, uv);
    float height = here.r + 0.3 * (here.b - 0.5);
    float lit = clamp(0.5 + 7.0 * (here.r - texture(noise, uv + to_sun.xy * 0.012).r), 0.0, 1.0);
    vec3 top = mix(depths, horizon, 0.35) + 0.3 * lit * sunlight * (0.4 + horizon.g);
    return mix(depths, top, smoothstep(0.38, 0.72, height) * contrast);
#else
    return depths;
#endif
}

vec3 with_clouds(vec3 colour, vec3 ray) {
    vec2 uv = ray.xy / (ray.z + 0.1) * 0.11 - slid(WIND * 10.0);
    vec4 here = texture(noise, uv);
    float density = here.r + 0.3 * (here.b - 0.5) - 0.72 + 0.42 * cloud_cover;
#ifdef RICH
    float lit = clamp(0.6 + 6.0 * (here.r - texture(noise, uv + to_sun.xy * 0.015).r) - density, 0.0, 1.0);
#else
    float lit = clamp(0.8 - 2.5 * density, 0.0, 1.0);
#endif
    vec3 cloud = mix(mix(horizon, zenith, 0.4) * 0.9, horizon * 0.6 + sunlight * 0.3 + skylight * 0.35, lit);
    cloud += 0.4 * halo * pow(max(dot(ray, to_disc), 0.0), 12.0);
    return mix(colour, cloud, smoothstep(0.0, 0.1, density) * smoothstep(0.015, 0.09, ray.z) * 0.9);
}

float starlight(vec2 angles) {
    vec2 cell = floor(angles * 70.0);
    vec3 random = fract(sin(vec3(dot(cell, vec2(12.9, 78.2)), dot(cell, vec2(39.3, 11.1)), dot(cell, vec2(73.1, 52.7)))) * 437.585);
    float reach = length(fract(angles * 70.0) - 0.15 - 0.7 * random.xy);
    float twinkle = 0.8 + 0.2 * sin(6.2832 * (seconds * 0.5 + random.x * 9.0));
    return (1.0 - smoothstep(0.02, 0.11, reach)) * max(random.z * 2.6 - 1.6, 0.0) * twinkle;
}

// It hangs in the north-east, where a level's camera first faces.
vec3 with_planet(vec3 colour, vec3 clear_sky, vec2 angles, float pixel_angle) {
    vec2 at = mat2(0.95, -0.31, 0.31, 0.95) * (angles - vec2(0.66, 0.058)) / planet;
    float soft = pixel_angle / planet;
    float depth = sqrt(max(1.0 - dot(at, at), 0.0));
    float lit = smoothstep(-0.2, 0.9, dot(vec3(at, depth), vec3(-0.75, 0.45, 0.45)));
    float bands = 0.85 + 0.15 * sin(at.y * 11.0 + 2.0 * sin(at.y * 5.0) + 2.0 * depth);
    vec3 light = (1.0 - clear_sky) * vec3(0.85, 0.72, 0.55) * smoothstep(-0.01, 0.06, angles.y);
    float ball = clamp((1.0 - length(at)) / soft, 0.0, 1.0);
    float orbit = length(at * vec2(1.0, 5.0));
    float ring = clamp((0.36 - abs(orbit - 1.75)) / (4.0 * soft), 0.0, 1.0) * (0.45 + 0.12 * sin(orbit * 22.0));
    colour = mix(colour, 0.92 * clear_sky + light * lit * bands, ball);
    return mix(colour, clear_sky + light, ring * (at.y < 0.0 ? 1.0 : 1.0 - ball));
}

// Three ranges, each nearer, darker and lower than the last, with mist at their feet.
vec3 with_mountains(vec3 colour, vec3 mist, vec2 angles, float pixel_angle) {
    vec3 peaks = textureLod(noise, vec2(angles.x / 3.1416, 0.3), 0.0).rgb;
    vec3 teeth = abs(fract(angles.x / 6.2832 * vec3(23.0, 37.0, 53.0) + 1.5 * peaks.gbr) - 0.5);
    vec3 tops = (peaks - 0.25) * vec3(0.085, 0.055, 0.03) + teeth * vec3(0.035, 0.022, 0.012) - vec3(0.0, 0.008, 0.02);
    vec3 rock = mix(dark_rock * skylight, zenith, 0.45);
    for (int range = 0; range < 3; range++) {
        float foot = smoothstep(-0.012 - 0.016 * range, 0.035 - 0.02 * range, angles.y);
        float inside = clamp((tops[range] - angles.y) / pixel_angle, 0.0, 1.0);
        colour = mix(colour, mix(mist, rock, (0.28 + 0.13 * range) * foot), inside);
    }
    return colour;
}

void main() {
#ifdef PERSPECTIVE
    vec3 ray = normalize(outwards + vec3(0.0, 0.0, horizon_dip * length(outwards.xy)));
    float pixel_angle = fwidth(ray.z) + 1e-6;
    float down = max(-ray.z, 1e-3);
    vec3 level = sky_colour(normalize(vec3(ray.xy, 1e-3)));
    vec3 mist = mix(level, backdrop, smoothstep(0.0, 1.0, 1.25 * down / (down + 0.25)));
    mist = cloud_sea(mist, eye.xy + ray.xy * (eye.z - skirt_bottom + 25.0) / down, smoothstep(0.04, 0.2, down));
    vec3 colour = mist;
    if (ray.z > -0.06) {
        vec2 angles = vec2(atan(ray.y, ray.x), ray.z);
        vec3 clear_sky = sky_colour(ray);
        vec3 sky = clear_sky + stars * starlight(angles) * smoothstep(0.01, 0.09, ray.z);
        if (planet > 0.0) sky = with_planet(sky, clear_sky, angles, pixel_angle);
        float disc = clamp((0.024 - distance(ray, to_disc)) / pixel_angle, 0.0, 1.0);
        sky = mix(sky, 0.78 + 0.7 * halo, disc);
        sky = with_clouds(sky, vec3(ray.xy, max(ray.z, 0.0)));
        colour = with_mountains(ray.z > 0.0 ? sky : mist, mist, angles, pixel_angle);
    }
#else
    vec2 from_glow = (coord - vec2(0.25, -1.1)) * vec2(0.3, 0.46);
    float glow = max(1.0 - dot(from_glow, from_glow), 0.0);
    vec3 ahead = inverse_matrix[2].xyz;
    vec3 far = eye + outwards;
    vec3 colour = mix(backdrop, horizon, 0.22 * glow * glow);
    colour = cloud_sea(colour, (far - ahead * (far.z - skirt_bottom + 25.0) / ahead.z).xy, 0.42);
#endif
    pixel = vec4(colour + fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) / 255.0, 1.0);
}

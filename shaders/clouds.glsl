#ifndef CLOUDS_GLSL
#define CLOUDS_GLSL
uniform sampler2D noise;  // It tiles. Red has the largest features, and blue and alpha the smallest.
uniform float seconds;  // It wraps round each hour.
uniform float cloud_cover;
const vec2 WIND = vec2(0.8, 0.6);

// How far the noise has slid. Whole `tiles_per_hour` leave no jump as the time wraps.
vec2 slid(vec2 tiles_per_hour) {
    return fract(tiles_per_hour * (seconds / 3600.0));
}

// From a half under a cloud to 1 in the clear.
float sun_through_clouds(vec2 point, float time) {
    float density = textureLod(noise, point / 190.0 - fract(WIND * 15.0 * (time / 3600.0)), 1.0).r;
    return 1.0 - 0.5 * smoothstep(-0.05, 0.07, density - 0.83 + 0.5 * cloud_cover) * min(cloud_cover * 9.0, 1.0);
}
#endif

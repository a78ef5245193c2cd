#ifndef LIGHT_GLSL
#define LIGHT_GLSL
uniform vec3 to_sun;
uniform vec3 sunlight;
uniform vec3 skylight;

// Light adds up before gamma.
vec3 with_emission(vec3 colour, vec3 emitted) {
    return sqrt(colour * colour + emitted * emitted);
}
#endif

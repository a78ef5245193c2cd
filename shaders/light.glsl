#ifndef LIGHT_GLSL
#define LIGHT_GLSL
uniform vec3 to_sun;
uniform vec3 sunlight;
uniform vec3 skylight;
#endif

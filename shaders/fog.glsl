#ifndef FOG_GLSL
#define FOG_GLSL
uniform sampler2D fog;
uniform vec2 map_size;

// Out of sight it is dusk: the land's forms still read, dim and blue.
vec3 fogged(vec3 colour, float seen) {
    float grey = colour.r + colour.g;
    return mix(vec3(0.02, 0.025, 0.05) + grey * vec3(0.075, 0.095, 0.19) + 0.19 * colour, colour, seen);
}

// Where a point lies in a texture that has a texel for each cell corner.
vec2 corner_uv(vec2 point) {
    return (point + 0.5) / (map_size + 1.0);
}

// 0 where it is unexplored, a half where it is remembered, and 1 in sight.
float seen_at(vec2 point) {
    return textureLod(fog, corner_uv(point), 0.0).r;
}
#endif

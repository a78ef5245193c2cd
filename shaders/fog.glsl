const vec3 FOG = vec3(0.085, 0.1, 0.17);
uniform sampler2D fog;
uniform vec2 map_size;

// Where a point lies in a texture that has a texel for each cell corner.
vec2 among_corners(vec2 point) {
    return (point + 0.5) / (map_size + 1.0);
}

// 0 where it is unexplored, a half where it is remembered, and 1 in sight.
float seen_at(vec2 point) {
    return textureLod(fog, among_corners(point), 0.0).r;
}

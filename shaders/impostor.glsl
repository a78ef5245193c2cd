// An impostor is a small picture of a unit's body or turret, which holds colours and normals but no light.
const int IMPOSTOR_SIDE = 50, IMPOSTORS_ACROSS = 80;
const uint COVERED = 1u << 31, TEAM_COLOURED = 1u << 30, SELF_LIT = 1u << 29;

// `facing` is along the picture's right, up and outward axes.
uint pack_texel(vec3 colour, vec3 facing, uint flags) {
    uvec3 rgb = uvec3(round(clamp(colour, 0.0, 1.0) * 63.0));
    uvec2 xy = uvec2(round(facing.xy * 15.0 + 15.0));
    return COVERED | flags | xy.y << 23 | xy.x << 18 | rgb.b << 12 | rgb.g << 6 | rgb.r;
}

vec3 texel_colour(uint texel) {
    return vec3(ivec3(uvec3(texel) >> uvec3(0u, 6u, 12u) & 63u)) / 63.0;
}

vec3 texel_facing(uint texel) {
    vec2 xy = vec2(ivec2(uvec2(texel) >> uvec2(18u, 23u) & 31u)) / 15.0 - 1.0;
    return vec3(xy, sqrt(max(1.0 - dot(xy, xy), 0.0)));
}

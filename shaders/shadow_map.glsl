#ifdef SHADOW_MAP
uniform sampler2D sun_depths;  // Compared by hand: pyglet can't link a program that has a shadow sampler.
uniform mat4 sun_matrix;
uniform float sun_texel;  // In metres.

// The share of a square of two texels around the point that the sun reaches.
float sunlit(vec3 point, vec3 normal) {
    vec3 at = (sun_matrix * vec4(point + (normal + to_sun) * (2.0 * sun_texel + 0.01), 1.0)).xyz * 0.5 + 0.5;
    if (any(greaterThan(abs(at - 0.5), vec3(0.498)))) return 1.0;
    vec2 texel = at.xy * vec2(textureSize(sun_depths, 0));
    mat3x2 weights = mat3x2(1.0 - fract(texel), vec2(1.0), fract(texel));
    float light = 0.0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            light += weights[x].x * weights[y].y * step(at.z, texelFetch(sun_depths, ivec2(texel) + ivec2(x, y) - 1, 0).r);
    return light / 4.0;
}
#endif

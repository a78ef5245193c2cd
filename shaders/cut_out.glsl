// Cuts away what a model's material leaves clear, for every pass.
#include "impostor.glsl"
in vec4 texture_uv;
flat in ivec2 impostor_origin;
in vec2 opacity;
uniform sampler2D base_texture;
uniform usampler2D impostor_atlas;
uniform int alpha_source;  // 0: the model is opaque. 1: its vertices. 2: its texture too. 3: its impostor.

uint impostor_texel() {
    uint texel = texelFetch(impostor_atlas, impostor_origin + clamp(ivec2(texture_uv.xy), 0, IMPOSTOR_SIDE - 1), 0).r;
    if (texel == 0u) discard;
    return texel;
}

// Returns the alpha. What is blended has no cutoff of its own, and is cut at `faintest`.
float cut_out(float faintest) {
    if (alpha_source == 3) impostor_texel();
    if (alpha_source == 0 || alpha_source == 3) return 1.0;
    float alpha = opacity.x * (alpha_source > 1 ? texture(base_texture, texture_uv.xy).a : 1.0);
    if (alpha < (opacity.y > 0.0 ? opacity.y - 0.002 : faintest)) discard;
    return opacity.y > 0.0 ? 1.0 : alpha;
}

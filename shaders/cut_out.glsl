// Cuts away what a model's material leaves clear, for every pass.
in vec4 texture_uv;
in vec2 opacity;
uniform sampler2D base_texture;
uniform int alpha_source;  // 0: the model is opaque. 1: its vertices. 2: its texture too.

// Returns the alpha. What is blended has no cutoff of its own, and is cut at `faintest`.
float cut_out(float faintest) {
    if (alpha_source == 0) return 1.0;
    float alpha = opacity.x * (alpha_source > 1 ? texture(base_texture, texture_uv.xy).a : 1.0);
    if (alpha < (opacity.y > 0.0 ? opacity.y - 0.002 : faintest)) discard;
    return opacity.y > 0.0 ? 1.0 : alpha;
}

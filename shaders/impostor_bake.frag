#version 330 core
#include "light.glsl"
#include "cut_out.glsl"
in vec3 seen_facing;
in vec4 paint;
in vec4 glow;
out uint pixel;

void main() {
    vec3 colour = paint.rgb, emitted = glow.rgb;
#ifdef TEXTURED
    colour *= texture(base_texture, texture_uv.xy).rgb;
    emitted *= texture(base_texture, texture_uv.zw).rgb;
#endif
#ifdef CLEAR
    cut_out(0.25);
#endif
    // There is room for one colour, so where the emission is strong it stands for the daylight too.
    bool emits = max(emitted.r, max(emitted.g, emitted.b)) > 0.4;
    uint flags = (paint.a > 0.5 ? TEAM_COLOURED : 0u) | (emits || glow.a > 0.5 ? SELF_LIT : 0u);
    pixel = pack_texel(emits ? with_emission(0.8 * colour, emitted) / 1.12 : colour, normalize(seen_facing + vec3(0.0, 0.0, 1e-6)), flags);
}

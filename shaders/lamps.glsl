#if defined(LAMPS) || defined(RICH)
uniform sampler2D light_map;
uniform vec4 light_map_box;  // Its south-west corner, and one over its size.
uniform float lamp_strength;

// Lamplight, and the share of the sky that models leave open. No lamp lights what is out of sight.
vec4 lamps_at(vec2 point, float seen) {
    vec4 texel = textureLod(light_map, (point - light_map_box.xy) * light_map_box.zw, 0.0);
    float in_sight = clamp(seen * 2.0 - 1.0, 0.0, 1.0);
    return vec4(texel.rgb * (1.5 * lamp_strength * in_sight), 1.0 - 0.6 * texel.a);
}
#else
vec4 lamps_at(vec2 point, float seen) {
    return vec4(0.0, 0.0, 0.0, 1.0);
}
#endif

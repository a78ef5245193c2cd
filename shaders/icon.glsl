in vec2 uv;
flat in vec4 fill;
flat in vec4 rim;
flat in float half_side;
uniform sampler2D sheet;

// The pixels by which this one lies outside the icon's shape, and how much of it the icon's mark covers.
vec2 icon() {
#ifdef DISC
    return vec2((length(uv) - 1.0) * half_side, 0.0);
#else
    vec2 texel = texture(sheet, uv).rg;
    return vec2((texel.r - 0.5) * 2.0 * half_side, texel.g);
#endif
}

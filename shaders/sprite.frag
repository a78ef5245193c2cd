#version 330 core
in vec2 coord;
flat in vec4 tint;
flat in float figure;
flat in float elongation;
#ifdef RICH
flat in vec2 noise_corner;
uniform sampler2D noise;
#endif
out vec4 pixel;

const float STAR = 2.0, BEAM = 6.0, BUBBLE = 7.0, PLUS = 8.0;

void main() {
    vec2 folded = abs(coord);
#ifdef RICH
    // Billows, which thin from the edge inwards as the puff fades.
    vec2 billow = texture(noise, noise_corner + coord * 0.13).rg - 0.5;
    float body = 1.0 - length(coord) * (1.0 + 0.9 * max(billow.x + 0.25, 0.0));
    float lit = 0.95 + 0.15 * (coord.x * 0.5 + coord.y) + 0.35 * billow.y;
    vec4 puff = vec4(tint.rgb * lit, 1.0) * smoothstep(0.0, 0.55 - 0.42 * tint.a, body);
#else
    float octagon = max(max(folded.x, folded.y), (folded.x + folded.y) * 0.72);
    float lit = 0.84 + 0.1 * step(-0.45, coord.x + coord.y) + 0.1 * step(0.45, coord.x * 0.5 + coord.y);
    vec4 puff = vec4(tint.rgb * lit, 1.0) * clamp((1.0 - octagon) * 9.0, 0.0, 1.0);
#endif

    if (figure == BEAM) folded.x = max(1.0 - (1.0 - folded.x) * elongation, 0.0);
    float heat = max(1.0 - dot(folded, folded), 0.0);
    if (figure == BUBBLE) heat = min(heat * 12.0, 0.78 - 0.5 * sqrt(heat));
    if (figure == PLUS) heat = 0.8 * clamp((0.36 - min(folded.x, folded.y)) * 9.0, 0.0, 1.0);
    if (figure == STAR) heat = clamp(heat * 1.3 - 9.0 * folded.x * folded.y, 0.0, 1.0);
    heat *= heat;
    // It covers half of what is behind it, or its colour would wash out on bright ground.
    vec4 glow = vec4(tint.rgb + (figure < STAR ? 0.7 : 0.4) * heat * heat * heat, 0.7) * min(heat * 1.5, 1.0);
    pixel = (figure < 0.5 ? puff : glow) * tint.a;
}

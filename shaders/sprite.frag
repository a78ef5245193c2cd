#version 330 core
in vec2 coord;
flat in vec4 tint;
flat in float figure;  // Puff, glow or star.
out vec4 pixel;

void main() {
    vec2 folded = abs(coord);
    float octagon = max(max(folded.x, folded.y), (folded.x + folded.y) * 0.72);
    float lit = 0.84 + 0.1 * step(-0.45, coord.x + coord.y) + 0.1 * step(0.45, coord.x * 0.5 + coord.y);
    vec4 puff = vec4(tint.rgb * lit, 1.0) * clamp((1.0 - octagon) * 9.0, 0.0, 1.0);

    float heat = max(1.0 - dot(coord, coord), 0.0);
    if (figure > 1.5) heat = clamp(heat * 1.3 - 9.0 * folded.x * folded.y, 0.0, 1.0);
    heat *= heat;
    // It covers half of what is behind it, or its colour would wash out on bright ground.
    vec4 glow = vec4(tint.rgb + 0.7 * heat * heat * heat, 0.7) * min(heat * 1.5, 1.0);
    pixel = (figure < 0.5 ? puff : glow) * tint.a;
}

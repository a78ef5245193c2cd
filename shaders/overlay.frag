#version 330 core
in vec3 world_position;
uniform sampler2D tint;
uniform vec2 map_size;
uniform float grid;
out vec4 pixel;

// The cover of lines `spacing` metres apart. They fade as they crowd together.
float lines(float spacing) {
    vec2 cells = world_position.xy / spacing;
    vec2 per_pixel = fwidth(cells);
    vec2 cover = clamp(1.0 - abs(fract(cells + 0.5) - 0.5) / per_pixel, 0.0, 1.0);
    return max(cover.x, cover.y) * (1.0 - smoothstep(0.12, 0.4, max(per_pixel.x, per_pixel.y)));
}

void main() {
    vec4 cell = texture(tint, world_position.xy / map_size);
    float line = grid * max(0.25 * lines(1.0), 0.5 * lines(8.0));
    pixel = mix(vec4(cell.rgb * cell.a, cell.a), vec4(0.05, 0.08, 0.16, 1.0), line);
}

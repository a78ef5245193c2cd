#version 330 core
// Dusk, glowing from below.
in vec2 coord;
out vec4 pixel;

void main() {
    vec2 from_glow = (coord - vec2(0.25, -1.1)) * vec2(0.3, 0.46);
    float glow = max(1.0 - dot(from_glow, from_glow), 0.0);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) / 255.0;
    pixel = vec4(vec3(0.1, 0.13, 0.26) + glow * (vec3(0.06, 0.1, 0.17) + glow * glow * vec3(0.22, 0.06, 0.02)) + dither, 1.0);
}

#version 330 core
// BRIGHT keeps what glows, and BLUR spreads it along `stride`. With neither, it is laid over the picture.
in vec2 uv;
uniform sampler2D picture;
uniform vec2 stride;
uniform float bloom_threshold;
out vec4 pixel;

vec3 at(vec2 offset) {
    return textureLod(picture, uv + offset * stride, 0.0).rgb;
}

void main() {
    vec3 sum = vec3(0.0);
#if defined(BRIGHT)
    for (int corner = 0; corner < 4; corner++) {
        vec3 colour = at(vec2(corner & 1, corner >> 1) - 0.5);
        float brightness = 0.6 * max(colour.r, max(colour.g, colour.b)) + 0.4 * dot(colour, vec3(0.3, 0.55, 0.15));
        sum += colour * colour * smoothstep(0.0, 0.25, brightness - bloom_threshold);
    }
    pixel = vec4(sum / 4.0, 1.0);
#elif defined(BLUR)
    for (int tap = -6; tap <= 6; tap++) sum += at(vec2(tap)) * exp(-0.35 * abs(tap));
    pixel = vec4(sum / 5.28, 1.0);
#else
    vec2 from_middle = uv - 0.5;
    float corner = dot(from_middle, from_middle) * 2.0;
    sum = 0.8 * at(vec2(0.0));
    pixel = vec4(sum, 0.2 * corner * corner + 0.35 * max(sum.r, max(sum.g, sum.b)));
#endif
}

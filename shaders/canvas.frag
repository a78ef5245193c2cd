#version 330 core
in vec2 from_centre;
in vec2 uv;
flat in vec2 half_size;
flat in vec3 form;  // Corner radius, outline width, and figure: box, arrow, glyph or image.
flat in vec4 tint;
uniform sampler2D picture;
out vec4 pixel;

float outside_box() {
    float radius = min(form.x, min(half_size.x, half_size.y));
    vec2 past = abs(from_centre) - half_size + radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
}

float outside_arrow() {
    vec2 from_tip = vec2(from_centre.x - half_size.x, abs(from_centre.y));
    return max(dot(from_tip, normalize(vec2(half_size.y, 2.0 * half_size.x))), -half_size.x - from_centre.x);
}

void main() {
#ifdef TEXTURED
    if (form.z > 1.5) {
        vec4 texel = textureLod(picture, uv, 0.0);
        pixel = tint * (form.z > 2.5 ? texel : vec4(1.0, 1.0, 1.0, texel.r));
        return;
    }
#endif
    float outside = form.z > 0.5 ? outside_arrow() : outside_box();
    if (form.y > 0.0) outside = max(outside, -outside - form.y);
    pixel = vec4(tint.rgb, tint.a * clamp(0.5 - outside, 0.0, 1.0));
}

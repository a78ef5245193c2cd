#version 330 core
#include "quad.glsl"
layout(location = 0) in vec4 box;
layout(location = 1) in vec4 style;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 uv_box;
uniform vec2 size;
out vec2 from_centre;
out vec2 uv;
flat out vec2 half_size;
flat out vec3 form;
flat out vec4 tint;

void main() {
    vec2 corner = CORNER;
    // Boxes and arrows get a spare pixel for their soft edges.
    from_centre = (corner * 2.0 - 1.0) * (box.zw + (style.w < 2.0 ? 1.0 : 0.0));
    mat2 turn = mat2(cos(style.x), sin(style.x), -sin(style.x), cos(style.x));
    gl_Position = vec4((box.xy + turn * from_centre) / size * 2.0 - 1.0, 0.0, 1.0);
    uv = mix(uv_box.xy, uv_box.zw, corner);
    half_size = box.zw;
    form = style.yzw;
    tint = colour / 255.0;
}

#version 330 core
in vec2 from_centre;
flat in vec4 form;
flat in vec4 tint;
out vec4 pixel;

void main() {
    vec2 share = from_centre / form.xy;
    vec2 past = abs(from_centre) - form.xy;
    float reach = length(share);
    // The direction in which the distance to the edge grows gives that distance in pixels.
    bool round_edge = form.w < 0.5;
    vec2 outward = round_edge ? share / (form.xy * reach + 1e-6) : past.x > past.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    float per_pixel = length(vec2(dot(outward, dFdx(from_centre)), dot(outward, dFdy(from_centre))));
    float outside = (round_edge ? reach - 1.0 : max(past.x, past.y)) / max(per_pixel, 1e-6);
    if (form.z > 0.0) outside = max(outside, -outside - form.z);
    pixel = tint * clamp(0.5 - outside, 0.0, 1.0);
}

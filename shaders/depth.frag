#version 330 core
#include "cut_out.glsl"

void main() {
    cut_out(0.5);
}

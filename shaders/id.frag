#version 330 core
flat in uint entity;
out uint pixel;

void main() {
    pixel = entity;
}

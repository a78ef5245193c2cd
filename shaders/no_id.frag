#version 330 core
// The ground has no id, but hides what is behind it.
out uint pixel;

void main() {
    pixel = 0u;
}

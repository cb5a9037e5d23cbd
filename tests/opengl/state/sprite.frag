#version 330 core
out vec4 color;

void main() {
    color = vec4(gl_PointCoord, 0.5, 1.0);
}

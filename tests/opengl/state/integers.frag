#version 330 core
out ivec4 numbers;

void main() {
    numbers = ivec4(ivec2(gl_FragCoord.xy) % 100 - 20, gl_FrontFacing ? 90 : 30, 1);
}

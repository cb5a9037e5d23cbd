#version 330 core
out uvec4 numbers;

void main() {
    numbers = uvec4(ivec2(gl_FragCoord.xy) % 100, gl_FrontFacing ? 90 : 30, 1);
}

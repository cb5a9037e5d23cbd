#version 330 core
uniform sampler2D chemicals;

in vec2 texcoord;

out vec4 color;

void main() {
    float amount = smoothstep(0.05, 0.35, texture(chemicals, texcoord).y);
    color = vec4(mix(vec3(0.04, 0.12, 0.22), vec3(1.0, 0.62, 0.45), amount), 1.0);
}

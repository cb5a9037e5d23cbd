#version 330 core
uniform usampler2D source;
uniform float zoom = 1.0;

in vec2 texcoord;

out vec4 color;

void main() {
    color = vec4(vec3(texture(source, zoom * texcoord).rgb) / 100.0, 1.0);
}

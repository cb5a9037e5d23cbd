#version 330 core
uniform sampler2D source;
uniform float zoom = 1.0;

in vec2 texcoord;

out vec4 color;

void main() {
    color = vec4(0.5 * texture(source, zoom * texcoord).rgb, 1.0);
}

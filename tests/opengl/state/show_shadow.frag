#version 330 core
uniform sampler2DShadow source;
uniform float zoom = 1.0;

in vec2 texcoord;

out vec4 color;

void main() {
    color = vec4(vec3(texture(source, vec3(zoom * texcoord, 0.9)), texcoord), 1.0);
}

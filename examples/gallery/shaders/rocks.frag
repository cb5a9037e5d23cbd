#version 330 core
uniform vec3 toLight;

in vec3 turnedNormal;

out vec4 color;

void main() {
    color = vec4(vec3(0.75, 0.7, 0.62) * (0.08 + max(dot(normalize(turnedNormal), toLight), 0.0)), 1.0);
}

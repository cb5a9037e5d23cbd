#version 330 core
// One trilinear read, under Lambert's law.
uniform sampler2D albedo;
uniform float repeats;
uniform vec3 toLight;

in vec3 worldNormal;
in vec2 texcoord;
out vec4 fragmentColor;

void main() {
    float litness = max(dot(normalize(worldNormal), toLight), 0.0);
    fragmentColor = vec4(texture(albedo, texcoord * repeats).rgb * (0.25 + 0.75 * litness), 1.0);
}

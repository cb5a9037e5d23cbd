#version 330 core
// Writes one fragment's surface into the G-buffer.
uniform vec3 objectColor;

in vec3 worldPosition;
in vec3 worldNormal;

layout(location = 0) out vec4 position;
layout(location = 1) out vec4 normal;
layout(location = 2) out vec4 albedo;

void main() {
    position = vec4(worldPosition, 1.0);
    normal = vec4(normalize(worldNormal), 0.0);
    albedo = vec4(objectColor, 1.0);
}

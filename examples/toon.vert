#version 330 core
uniform mat4 modelToClip;
uniform mat4 modelToWorld;
uniform mat3 normalToWorld;

in vec3 position;
in vec3 normal;
out vec3 worldPosition;
out vec3 worldNormal;

void main() {
    worldPosition = (modelToWorld * vec4(position, 1.0)).xyz;
    worldNormal = normalToWorld * normal;
    gl_Position = modelToClip * vec4(position, 1.0);
}

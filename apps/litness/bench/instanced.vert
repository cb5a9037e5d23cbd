#version 330 core
uniform mat4 modelToClip;

in vec3 position;
in vec3 normal;
in mat4 rockToModel;

out vec3 turnedNormal;

void main() {
    gl_Position = modelToClip * (rockToModel * vec4(position, 1.0));
    turnedNormal = mat3(rockToModel) * normal;
}

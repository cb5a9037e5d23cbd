#version 330 core
// Blinn-Phong under eight point lights.
struct PointLight {
    vec3 position;
    vec3 color;
};
uniform PointLight lights[8];
uniform vec3 eyePosition;
uniform float shininess = 48.0;

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragmentColor;

void main() {
    vec3 normal = normalize(worldNormal);
    vec3 toEye = normalize(eyePosition - worldPosition);
    vec3 sum = vec3(0.02);
    for (int i = 0; i < 8; ++i) {
        vec3 offset = lights[i].position - worldPosition;
        vec3 toLight = normalize(offset);
        float diffuse = max(dot(normal, toLight), 0.0);
        float specular = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), shininess);
        sum += lights[i].color * (0.6 * diffuse + 0.5 * specular) / (1.0 + dot(offset, offset));
    }
    fragmentColor = vec4(sum, 1.0);
}

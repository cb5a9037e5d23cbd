#version 330 core
// Light in bands, with an ink outline. Try --set object.mesh=torus --set object.uniforms.bands=6
uniform vec3 eyePosition;
uniform vec3 toLight;
uniform vec3 paint = vec3(1.0, 0.6, 0.2);
uniform float bands = 3.0;

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragmentColor;

void main() {
    vec3 normal = normalize(worldNormal);
    float litness = ceil(max(dot(normal, toLight), 0.0) * bands) / bands;
    float facing = dot(normal, normalize(eyePosition - worldPosition));
    float isInside = smoothstep(0.25, 0.3, facing);
    fragmentColor = vec4(mix(vec3(0.25, 0.1, 0.05), paint * (0.35 + 0.65 * litness), isInside), 1.0);
}

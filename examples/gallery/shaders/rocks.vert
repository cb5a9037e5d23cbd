#version 330 core
uniform mat4 modelToClip;
uniform float time;

in vec3 position;
in vec3 normal;

out vec3 turnedNormal;

// Returns four fractions that look random. Arithmetic on integers gives the same ones on every GPU.
vec4 fractionsOf(int number) {
    uvec4 bits = uint(number + 1) * uvec4(2654435761u, 2246822519u, 3266489917u, 668265263u);
    bits = (bits ^ bits >> 15u) * 739982445u;
    return vec4(bits >> 16u) / 65536.0;
}

void main() {
    vec4 random = fractionsOf(gl_InstanceID);
    float radius = 1.7 + 1.6 * random.x, angle = 6.283 * random.y + 0.3 * time / radius;
    mat3 turn = mat3(cos(angle), 0.0, sin(angle), 0.0, 1.0, 0.0, -sin(angle), 0.0, cos(angle));
    vec3 rock = (0.008 + 0.035 * random.z * random.z) * position;
    gl_Position = modelToClip * vec4(turn * (rock + vec3(radius, 0.12 * random.w - 0.06, 0.0)), 1.0);
    turnedNormal = turn * normal;
}

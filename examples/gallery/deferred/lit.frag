#version 330 core
// Lights each pixel of the G-buffer once, however many triangles were drawn there.
uniform sampler2D positions, normals, albedos;
uniform vec3 eyePosition;
uniform float time;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 position = texelFetch(positions, pixel, 0).xyz;
    vec3 normal = texelFetch(normals, pixel, 0).xyz;
    vec3 albedo = texelFetch(albedos, pixel, 0).rgb;
    vec3 toEye = normalize(eyePosition - position);

    vec3 sum = 0.01 * albedo;
    for (int i = 0; i < 32; ++i) {
        // The lights lie on a spiral, which turns with the time.
        float angle = 2.4 * float(i) + 0.2 * time, radius = 0.55 * sqrt(float(i) + 0.5);
        vec3 toLight = vec3(radius * cos(angle), 0.45, 0.7 * radius * sin(angle)) - position;
        vec3 light = (0.5 + 0.5 * cos(float(i) + vec3(0.0, 2.1, 4.2))) * 0.2 / dot(toLight, toLight);
        toLight = normalize(toLight);
        float highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 64.0);
        sum += light * max(dot(normal, toLight), 0.0) * (albedo + 12.0 * highlight);
    }
    color = vec4(sum, 1.0);
}

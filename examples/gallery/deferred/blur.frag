#version 330 core
// A Gaussian blur in one direction. Two of these cost far less than one blur in both directions.
uniform sampler2D source;
uniform vec2 direction, resolution;
uniform float threshold;

out vec4 color;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = -4; i <= 4; ++i) {
        vec2 at = (gl_FragCoord.xy + 1.5 * float(i) * direction) / resolution;
        sum += 0.19 * exp(-0.11 * float(i * i)) * max(texture(source, at).rgb - threshold, 0.0);
    }
    color = vec4(sum, 1.0);
}

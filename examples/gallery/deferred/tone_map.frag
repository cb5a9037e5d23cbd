#version 330 core
// Adds the bloom, and maps light of any strength to a colour from 0 to 1.
uniform sampler2D lit, bloom;
uniform vec2 resolution;

out vec4 color;

void main() {
    vec3 light = texelFetch(lit, ivec2(gl_FragCoord.xy), 0).rgb +
                 texture(bloom, gl_FragCoord.xy / resolution).rgb;
    color = vec4(sqrt(light / (1.0 + light)), 1.0);
}

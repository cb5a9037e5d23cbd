uniform sampler2D firstPass;
in vec2 texcoord;
out vec4 color;

void main() {
    vec3 light = texture(firstPass, texcoord).rgb;
    vec3 mapped = light / (1.0 + light);
    color = vec4(mapped, 1.0);
}

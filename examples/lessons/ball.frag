uniform vec3 toLight;  // of length 1; Litness fills it in from the scene
in vec3 blendedNormal;
out vec4 color;

void main() {
    vec3 normal = normalize(blendedNormal);
    float cosine = dot(normal, toLight);
    float litness = max(0.0, cosine);
    color = vec4(litness, litness, litness, 1.0);
}

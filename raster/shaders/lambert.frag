// lambert.cpp puts the version, LIGHT_COUNT and VERTEX_COLORS in front of this text.
uniform vec3 objectColor;
uniform float alpha;

#if LIGHT_COUNT > 0
uniform mat2x3 lights[LIGHT_COUNT];  // two columns each: the direction to the light, its colour
#endif

in vec3 worldNormal;
#if VERTEX_COLORS
in vec3 vertexColor;
#endif

out vec4 fragmentColor;

void main() {
    vec3 normal = normalize(worldNormal);
    vec3 reflected = vec3(0.0);
#if LIGHT_COUNT > 0
    for (int i = 0; i < LIGHT_COUNT; ++i) {
        float cosine = dot(normal, lights[i][0]);
        float litness = max(cosine, 0.0);
        reflected += objectColor * lights[i][1] * litness;
    }
#endif
    fragmentColor = vec4(reflected, alpha);
#if VERTEX_COLORS
    fragmentColor.rgb *= vertexColor;
#endif
}

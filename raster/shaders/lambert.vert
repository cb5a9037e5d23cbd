// lambert.cpp puts the version, LIGHT_COUNT and VERTEX_COLORS in front of this text.
uniform mat4 modelToClip;
uniform mat3 normalToWorld;

in vec3 position;
in vec3 normal;
out vec3 worldNormal;

#if VERTEX_COLORS
in vec4 color;
out vec3 vertexColor;
#endif

void main() {
    gl_Position = modelToClip * vec4(position, 1.0);
    // normalize() leaves a zero vector undefined; this keeps it zero, as the CPU does.
    vec3 turned = normalToWorld * normal;
    worldNormal = turned * inversesqrt(dot(turned, turned) + 1e-37);
#if VERTEX_COLORS
    vertexColor = color.rgb;
#endif
}

uniform mat4 modelToWorld, worldToClip;
in vec3 position;
out vec3 blendedNormal;

// With false, the normal stays in model space, and the light turns with the ball.
uniform bool turnsNormals = true;

void main() {
    gl_Position = worldToClip * modelToWorld * vec4(position, 1.0);
    // A ball of radius 1 needs no normals of its own: each point lies along its normal.
    blendedNormal = turnsNormals ? vec3(modelToWorld * vec4(position, 0.0)) : position;
}

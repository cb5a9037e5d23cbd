#version 330 core
// Uses every output that a vertex shader has, and an attribute of instances.
uniform mat4 modelToClip;
uniform vec4 plane = vec4(0, 0, 0, 1);
uniform vec3 stride = vec3(0);

in vec3 position;
in vec3 shift;

out Surface {
    centroid vec3 place;
    flat vec3 corner;
} surface;

void main() {
    gl_Position = modelToClip * vec4(position + shift + float(gl_InstanceID) * stride, 1.0);
    gl_PointSize = 3.0 + 2.0 * float(gl_VertexID % 4);
    gl_ClipDistance[0] = dot(plane, vec4(position, 1.0));
    gl_ClipDistance[1] = 0.9 - position.y;
    surface.place = surface.corner = 0.5 + 0.4 * position;
}

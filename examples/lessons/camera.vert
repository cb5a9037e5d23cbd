// A vertex's way from its model to the screen, one matrix at a time.
uniform mat4 model, view, projection;
uniform bool isBackwards = false;
in vec3 position;

void main() {
    vec4 inWorld = model * vec4(position, 1.0);
    vec4 inView = view * inWorld;
    gl_Position = isBackwards ? model * view * projection * vec4(position, 1.0) : projection * inView;
}

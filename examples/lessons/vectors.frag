// Lesson 1 steps through this with "litness explain".
out vec4 color;

void main() {
    vec3 east = vec3(3, 0, 0), up = vec3(0, 4, 0);
    vec3 sum = east + up;
    float size = length(sum);
    vec3 unit = sum / size;
    color = vec4(unit, 1.0);
}

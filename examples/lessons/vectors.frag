// Step through this with "litness explain".
out vec4 color;

void main() {
    vec3 east = vec3(3, 0, 0), up = vec3(0, 4, 0);
    vec3 sum = east + up;
    vec3 twice = 2.0 * sum;
    float size = length(sum), sizeOfTwice = length(twice);
    vec3 unit = sum / size;
    float cosine = dot(unit, vec3(1, 0, 0));

    mat4 moveEast = mat4(1.0);
    moveEast[3].x = 10.0;
    vec4 asPoint = moveEast * vec4(sum, 1.0);
    vec4 asDirection = moveEast * vec4(sum, 0.0);
    color = vec4(vec3(cosine), 1.0);
}

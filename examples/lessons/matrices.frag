// Lesson 6 steps through this with "litness explain".
out vec4 color;

void main() {
    // GLSL lists a matrix one column after another, so each line here is a column.
    mat4 turn = mat4( 0, 1, 0, 0,    // The x axis goes to (0, 1, 0).
                     -1, 0, 0, 0,    // The y axis goes to (-1, 0, 0).
                      0, 0, 1, 0,    // The z axis stays.
                      0, 0, 0, 1);   // The origin stays.
    mat4 move = mat4(1.0);           // This matrix changes nothing,
    move[3] = vec4(10, 0, 0, 1);     // until its last column sends the origin to (10, 0, 0).

    vec4 point = vec4(2, 0, 0, 1), direction = vec4(2, 0, 0, 0);
    vec4 turned = turn * point;
    vec4 moved = move * point;
    vec4 movedDirection = move * direction;
    vec4 turnedThenMoved = move * turn * point;
    vec4 movedThenTurned = turn * move * point;
    color = turnedThenMoved;
}

#version 330 core
// The Gray-Scott model of two chemicals, which spread and react. Each texel holds their amounts.
uniform sampler2D before;
uniform vec2 resolution;
uniform int frameNumber;

out vec2 amounts;

vec2 amountsAt(int x, int y) {
    return texture(before, (gl_FragCoord.xy + vec2(x, y)) / resolution).xy;
}

void main() {
    if (frameNumber == 0) {
        ivec2 pixel = ivec2(gl_FragCoord.xy), cell = pixel / 4;
        amounts = vec2(1.0, (cell.x * cell.x * 7 + cell.y * cell.y * 13 + cell.x * cell.y * 5) % 37 == 3);
        return;
    }
    vec2 here = amountsAt(0, 0);
    vec2 spread = 0.2 * (amountsAt(1, 0) + amountsAt(-1, 0) + amountsAt(0, 1) + amountsAt(0, -1)) +
                  0.05 * (amountsAt(1, 1) + amountsAt(-1, 1) + amountsAt(1, -1) + amountsAt(-1, -1)) - here;
    float reaction = here.x * here.y * here.y, feed = 0.037, kill = 0.06;
    amounts = here + vec2(0.8 * spread.x - reaction + feed * (1.0 - here.x),
                          0.4 * spread.y + reaction - (feed + kill) * here.y);
}

#version 330 core

// A wall that repeats with no seam: its colours or, with `showsNormals`, its normal map.

uniform vec2 resolution;
uniform bool showsNormals = false;
out vec4 color;

const vec2 bricks = vec2(4.0, 8.0);

vec2 inBricks(vec2 place) {
    place *= bricks;
    return place + vec2(0.5 * floor(place.y), 0.0);
}

// 0 in the mortar and 1 on a brick.
float heightAt(vec2 place) {
    vec2 toEdge = (0.5 - abs(fract(inBricks(place)) - 0.5)) / bricks;
    return smoothstep(0.003, 0.016, toEdge.x) * smoothstep(0.003, 0.016, toEdge.y);
}

void main() {
    vec2 place = gl_FragCoord.xy / resolution;
    if (showsNormals) {
        vec2 x = vec2(0.002, 0.0), y = x.yx;
        vec2 rise = vec2(heightAt(place + x) - heightAt(place - x),
                         heightAt(place + y) - heightAt(place - y));
        color = vec4(0.5 + 0.5 * normalize(vec3(-2.0 * rise, 1.0)), 1.0);
        return;
    }
    vec2 brick = mod(floor(inBricks(place)), bricks);
    float shade = mod(brick.x * 5.0 + brick.y * brick.y * 3.0, 7.0) / 6.0;
    vec3 clay = mix(vec3(0.6, 0.27, 0.18), vec3(0.8, 0.47, 0.3), shade);
    color = vec4(mix(vec3(0.62, 0.6, 0.56), clay, smoothstep(0.1, 0.4, heightAt(place))), 1.0);
}

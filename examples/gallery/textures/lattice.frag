#version 330 core

// White with round holes, in its alpha.

uniform vec2 resolution;
out vec4 color;

void main() {
    float fromMiddle = length(gl_FragCoord.xy / resolution - 0.5);
    color = vec4(1.0, 1.0, 1.0, smoothstep(0.36, 0.42, fromMiddle));
}

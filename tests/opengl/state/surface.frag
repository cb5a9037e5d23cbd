#version 330 core
uniform vec4 objectColor;
uniform float gain = 1.0;

in Surface {
    centroid vec3 place;
    flat vec3 corner;
} surface;

out vec4 color;

void main() {
    color = objectColor * vec4(gain * mix(surface.place, surface.corner, 0.5), 1.0);
}

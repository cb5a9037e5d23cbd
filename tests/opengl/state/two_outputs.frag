#version 330 core
uniform vec4 objectColor;
uniform float gain = 3.0;

in Surface {
    centroid vec3 place;
    flat vec3 corner;
} surface;

layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

void main() {
    first = objectColor * vec4(gain * surface.place, 1.0);
    second = vec4(surface.corner - 0.25, objectColor.a);
}

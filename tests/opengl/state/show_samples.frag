#version 330 core
uniform sampler2DMS source;
uniform float zoom = 1.0;

in vec2 texcoord;

out vec4 color;

void main() {
    color = vec4(texelFetch(source, ivec2(gl_FragCoord.xy) % textureSize(source), int(zoom) % 4).rgb, 1.0);
}

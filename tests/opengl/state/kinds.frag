#version 330 core
// Reads one of each of the rarer kinds of texture. The scene gives them all the same image.
uniform sampler3D volume;
uniform sampler2DArray layers;
uniform sampler2DRect rectangle;
uniform usampler2D bytes;
uniform sampler1D ramp;
uniform samplerBuffer table;
uniform samplerCube cube;
uniform int kind;

in vec2 texcoord;
in vec3 normal;

out vec4 color;

void main() {
    vec4 read[7] = vec4[](
        texture(volume, vec3(texcoord, 0.5 + 0.5 * normal.z)),
        texture(layers, vec3(texcoord, 2.0 + 2.0 * normal.x)),
        texture(rectangle, 60.0 * texcoord),
        vec4(texture(bytes, texcoord)) / 255.0,
        texture(ramp, 2.0 * texcoord.x),
        texelFetch(table, int(gl_FragCoord.x) / 8 % 3),
        texture(cube, normal));
    color = vec4(read[kind].rgb, 1.0);
}

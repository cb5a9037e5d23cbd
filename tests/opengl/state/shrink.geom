#version 330 core
// Replaces each triangle by a smaller one, and every third triangle by two.
layout(triangles) in;
layout(triangle_strip, max_vertices = 6) out;

uniform float share = 0.75;

in Surface {
    centroid vec3 place;
    flat vec3 corner;
} given[];

out Surface {
    centroid vec3 place;
    flat vec3 corner;
} surface;

void main() {
    vec4 centre = (gl_in[0].gl_Position + gl_in[1].gl_Position + gl_in[2].gl_Position) / 3.0;
    for (int copy = 0; copy <= int(gl_PrimitiveIDIn % 3 == 0); ++copy) {
        for (int i = 0; i < 3; ++i) {
            gl_Position = mix(centre, gl_in[i].gl_Position, share) + vec4(0.3 * float(copy), 0, 0, 0);
            surface.place = given[i].place;
            surface.corner = given[i].corner;
            EmitVertex();
        }
        EndPrimitive();
    }
}

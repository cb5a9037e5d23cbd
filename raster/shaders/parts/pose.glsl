// ---- The pose: morph targets and then a skin bend the mesh --------------------------------------

#ifdef MORPH_TARGET_COUNT
// A morph target is another shape of the mesh, such as a smile. It is stored as offsets from the
// mesh's own vertices: three texels for each vertex, for its position, normal and tangent.
uniform sampler2D morphOffsets;
uniform float morphWeights[MORPH_TARGET_COUNT];
uniform int vertexCount;

vec3 offsetAt(int index) { return texelFetch(morphOffsets, ivec2(index & 4095, index >> 12), 0).xyz; }

void morph(inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    for (int target = 0; target < MORPH_TARGET_COUNT; ++target) {
        float weight = morphWeights[target];
        if (weight != 0.0) {
            int first = 3 * (target * vertexCount + gl_VertexID);
            position += weight * offsetAt(first);
            normal += weight * offsetAt(first + 1);
            tangent += weight * offsetAt(first + 2);
        }
    }
}
#endif

#ifdef JOINT_COUNT
// Each vertex of a skin follows a few joints of a skeleton, by weights that add up to 1. A joint's
// matrix takes a vertex to where it would be if it followed that joint alone. Its last row is always
// (0, 0, 0, 1), so only the other three are stored.
uniform mat3x4 jointRows[JOINT_COUNT];
in uvec4 joints0, joints1;
in vec4 weights0, weights1;

mat3x4 blended(uvec4 joints, vec4 weights) {
    return weights.x * jointRows[joints.x] + weights.y * jointRows[joints.y] +
           weights.z * jointRows[joints.z] + weights.w * jointRows[joints.w];
}

void skin(inout vec3 position, inout vec3 normal, inout vec4 tangent) {
    mat3x4 rows = blended(joints0, weights0);
#if JOINT_SETS > 1
    rows += blended(joints1, weights1);
#endif
    position = vec4(position, 1.0) * rows;
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    float side = dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0;  // It is negative if the joints mirror.
    tangent = vec4(vec4(tangent.xyz, 0.0) * rows, side * tangent.w);
    // A normal needs the inverse transpose, whose rows point along these cross products.
    normal = side * normal * mat3(cross(y, z), cross(z, x), cross(x, y));
}
#endif

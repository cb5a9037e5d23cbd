// A normal says which way a surface faces. A face has one of its own; a vertex borrows from the
// faces around it, and how many of them it borrows from decides how round the mesh looks.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include "raster/mesh.h"

namespace raster {

enum class Normals {
    Auto,    // the mesh's own where they are usable, and Crease elsewhere
    Flat,    // each face's own
    Smooth,  // the average of all faces that meet at a point
    Crease,  // the same, but not across an edge that is sharper than the crease angle
};

// The cross product of two edges. It points to the side from which the corners run
// counter-clockwise, and its length is twice the triangle's area.
glm::dvec3 faceCross(const Mesh& mesh, std::size_t triangle);

// What a transform does to the cross product of two edges. It is the inverse transpose times the
// determinant, and unlike the inverse it exists for a transform that flattens.
glm::dmat3 cofactorsOf(const glm::dmat3& transform);

// A normal is perpendicular to its surface, and stays so only under the inverse transpose: stretch
// a ball sideways, and its normals lean away from the stretch, not towards it. Shaders normalize,
// so the scale is ours to choose, and this has one that floats can hold.
glm::dmat3 normalMatrixOf(const glm::dmat3& modelToWorld);

// Whether every vertex has a normal with a direction. Files are full of zero normals.
bool hasUsableNormals(const Mesh& mesh);

// The same triangles in the same order. A vertex is split where its corners get different normals.
Mesh withNormals(const Mesh& mesh, Normals kind, double creaseDegrees);

}  // namespace raster

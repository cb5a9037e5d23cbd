// Loads a vertex's outputs, and fills in a primitive's flat varyings, number and point coordinates.

#include "raster/stages/assembly.h"

#include <bit>

namespace raster {

ShadedVertex loadVertex(const detail::Program& program, const float* lane, int stride) {
    const auto output = [&](int row) { return lane[row * stride]; };
    ShadedVertex vertex;
    vertex.clipPosition = {output(0), output(1), output(2), output(3)};
    vertex.varyings.count = program.varyingCount;
    vertex.varyings.firstFlat = program.firstFlatVarying;
    for (int i = 0; i < program.varyingCount; ++i) {
        vertex.varyings.values[i] = output(detail::firstVaryingOutput + i);
    }
    vertex.pointSize = program.writesPointSize ? output(program.pointSizeOutput()) : 1;
    for (int i = 0; i < program.clipDistanceCount; ++i) {
        vertex.clipDistances[i] = output(program.clipDistanceOutput() + i);
    }
    return vertex;
}

void completePrimitive(ShadedTriangle& primitive, const DrawCall& draw,
                       const detail::Program& program, int firstCorner, std::size_t number) {
    // The later stages always take flat varyings from the last vertex, so they are moved there.
    if (draw.provokingVertex == ProvokingVertex::First) {
        primitive[provokingVertex].varyings.takeFlatFrom(primitive[firstCorner].varyings);
    }
    if (const int varying = program.triangleNumberVarying; varying >= 0) {
        primitive[provokingVertex].varyings.values[varying] =
            std::bit_cast<float>(static_cast<int>(number));
    }
    // A point's three equal vertices stand for its bottom left, bottom right and top left corners.
    // gl_PointCoord runs from (0, 0) at the top left to (1, 1) at the bottom right.
    constexpr float pointCoords[2][3] = {{0, 1, 0}, {1, 1, 0}};
    for (int corner = 0; corner < 3; ++corner) {
        primitive[corner].barycentric = glm::vec3(corner == 0, corner == 1, corner == 2);
        for (int axis = 0; axis < 2; ++axis) {
            if (const int varying = program.pointCoordVaryings[axis]; varying >= 0) {
                primitive[corner].varyings.values[varying] = pointCoords[axis][corner];
            }
        }
    }
}

void completeMeshPrimitive(ShadedTriangle& primitive, const DrawCall& draw,
                           const detail::Program& program, std::size_t number) {
    const std::vector<std::uint8_t>& corners = draw.mesh->firstCorners;
    completePrimitive(primitive, draw, program, corners.empty() ? 0 : corners[number], number);
}

}  // namespace raster

// Vertex fetch. In: a vertex's index and its instance's. Out: the vertex shader's inputs, read from
// the mesh and from the instances' attributes. A GPU calls this unit the input assembler.
#pragma once

#include "raster/draw_inputs.h"

namespace raster {

// Returns an input's scalar from one element of an attribute. An integer is returned as its bits.
float fetchFrom(const VertexAttribute& attribute, const detail::VertexInput& input,
                std::size_t element);

// Returns the scalar of an input that is the same for all of an instance's vertices. `attribute` is
// the instances' attribute for it, or null. An input that nothing feeds is (0, 0, 0, 1).
float fetchForInstance(const VertexAttribute* attribute, const detail::VertexInput& input,
                       int instance);

struct VertexOfInstance {
    std::size_t vertex;
    int instance;
};

// Fills one lane of a packet's input rows for each vertex. `lanes` points into the first row.
void fetchVertices(const DrawCall& draw, const detail::Program& program,
                   std::span<const VertexOfInstance> vertices, float* lanes, int stride);

inline void fetchVertex(const DrawCall& draw, const detail::Program& program, std::size_t vertex,
                        int instance, float* lane, int stride) {
    fetchVertices(draw, program, std::array{VertexOfInstance{vertex, instance}}, lane, stride);
}

}  // namespace raster

// Lists all of a draw's primitives in clip space, much faster than shading them one by one would.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>

#include "raster/render_pass.h"
#include "raster/stages/shaded_vertex.h"

namespace raster::trace {

struct PrimitiveId {
    // `index` counts through all of the draw's instances. `emitted` says which of the primitives
    // that a geometry shader makes of that one is meant.
    std::uint32_t draw, index, emitted = 0;

    auto operator<=>(const PrimitiveId&) const = default;

    std::size_t indexInMesh(const DrawCall& call) const {
        return index % call.mesh->primitiveCount();
    }
    std::size_t instanceIn(const DrawCall& call) const {
        return index / call.mesh->primitiveCount();
    }
};

struct ClipPrimitive {
    PrimitiveId id;
    std::array<glm::vec4, 3> positions;
    float greatestPointSize;
};

// Visits the primitives of one of the pass's draws in order, except those for other layers. Throws
// Error if a shader has an endless loop.
void forEachClipPrimitive(const RenderPass& pass, std::uint32_t draw,
                          const std::function<void(const ClipPrimitive&)>& visit);

// Shades one primitive, with `shader` in place of the draw's own. If that shader emits too few, the
// result has every position and varying zero. Throws Error if it has an endless loop.
ShadedTriangle primitiveAt(PrimitiveId id, const DrawCall& draw, const Shader& shader);

}  // namespace raster::trace

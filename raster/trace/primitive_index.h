// A spatial index that finds the triangles, lines and points that may lie over a part of the image.
// With it, the reference renderer can redraw one pixel of a large scene from only the few
// primitives that matter.
#pragma once

#include <cstdint>
#include <vector>

#include "raster/math/screen.h"
#include "raster/trace/clip_primitives.h"

namespace raster::trace {

class PrimitiveIndex {
public:
    // A primitive is listed for every sample that it comes within `margin` pixels of.
    PrimitiveIndex(const RenderPass& renderPass, float margin);

    // Returns the primitives in drawing order, culled ones included. Some may turn out not to cover
    // any of the pixels.
    std::vector<PrimitiveId> over(Scissor pixels) const;

private:
    struct Entry {
        PrimitiveId id;
        glm::vec<2, std::int16_t> first, last;
    };

    // The index is a hierarchy of grids, each with cells twice as wide as the one before. A
    // primitive is listed only once: in the finest grid whose cells are as large as its bounding
    // box, and in the cell that holds the box's first pixel.
    struct Grid {
        int cellBits, columns;
        std::size_t firstCell;
    };
    std::size_t cellOf(const Entry& entry) const;

    std::vector<Grid> grids_;
    std::vector<std::uint32_t> cellStarts_;
    std::vector<Entry> entries_;
};

}  // namespace raster::trace

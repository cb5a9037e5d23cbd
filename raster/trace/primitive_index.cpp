#include "raster/trace/primitive_index.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <numeric>

#include "raster/stages/draw_state.h"

namespace raster::trace {
namespace {

constexpr int finestCellBits = 2;

// Returns a primitive's bounding box in pixels, or nothing if it lies wholly behind the eye.
std::optional<std::pair<glm::vec2, glm::vec2>> boundsOf(const std::array<glm::vec4, 3>& corners,
                                                        const Viewport& viewport,
                                                        const RenderPass& renderPass) {
    const glm::vec2 size(viewport.size.width, viewport.size.height);
    const auto behind =
        std::ranges::count_if(corners, [](const glm::vec4& corner) { return corner.w <= 0; });
    if (behind == 3 && !renderPass.mistakes.noNearClipping) {
        return std::nullopt;
    }
    if (behind > 0) {
        return std::pair(glm::vec2(0), glm::vec2(renderPass.size.width, renderPass.size.height));
    }
    const auto pixelsOf = [&](int i) {
        return (glm::vec2(corners[i]) / corners[i].w + 1.0f) * size / 2.0f +
               glm::vec2(viewport.origin);
    };
    return std::pair(glm::min(pixelsOf(0), glm::min(pixelsOf(1), pixelsOf(2))),
                     glm::max(pixelsOf(0), glm::max(pixelsOf(1), pixelsOf(2))));
}

// Returns how far outside its vertices' bounding box a primitive can affect a pixel's centre.
float reachOf(const DrawCall& draw, float pointSize, const RenderPass& renderPass) {
    const Primitive kind = rasterizedAs(draw);
    const float width = kind == Primitive::Line    ? draw.lineWidth + 3
                        : kind == Primitive::Point ? pointSize + 1
                                                   : 0;
    return width / 2 + (renderPass.samples > 1 ? 0.5f : 0) + 2.0f / subpixelsPerPixel;
}

}  // namespace

PrimitiveIndex::PrimitiveIndex(const RenderPass& renderPass, float margin) {
    const glm::vec2 lastPixel(renderPass.size.width - 1, renderPass.size.height - 1);
    std::vector<Entry> unsorted;
    for (std::uint32_t number = 0; number < renderPass.draws.size(); ++number) {
        const DrawCall& draw = renderPass.draws[number];
        const Viewport viewport = viewportOf(draw, renderPass);
        forEachClipPrimitive(renderPass, number, [&](const ClipPrimitive& primitive) {
            if (const auto bounds = boundsOf(primitive.positions, viewport, renderPass)) {
                const float reach = reachOf(draw, primitive.greatestPointSize, renderPass) + margin;
                const glm::vec2 first = glm::max(glm::ceil(bounds->first - 0.5f - reach), 0.0f);
                const glm::vec2 last =
                    glm::min(glm::floor(bounds->second - 0.5f + reach), lastPixel);
                if (glm::all(glm::lessThanEqual(first, last))) {
                    unsorted.push_back({primitive.id, first, last});
                }
            }
        });
    }

    std::size_t cells = 0;
    for (int bits = finestCellBits; 1 << bits <= maxImageSide; ++bits) {
        grids_.push_back({bits, (renderPass.size.width >> bits) + 1, cells});
        cells += static_cast<std::size_t>(grids_.back().columns) *
                 ((renderPass.size.height >> bits) + 1);
    }
    cellStarts_.resize(cells + 1);
    for (const Entry& entry : unsorted) {
        ++cellStarts_[cellOf(entry)];
    }
    std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
    entries_.resize(unsorted.size());
    for (const Entry& entry : unsorted) {
        entries_[--cellStarts_[cellOf(entry)]] = entry;
    }
}

std::size_t PrimitiveIndex::cellOf(const Entry& entry) const {
    const unsigned extent = std::max(entry.last.x - entry.first.x, entry.last.y - entry.first.y);
    const Grid& grid = grids_[std::bit_width(extent >> finestCellBits)];
    return grid.firstCell + (entry.first.y >> grid.cellBits) * grid.columns +
           (entry.first.x >> grid.cellBits);
}

std::vector<PrimitiveId> PrimitiveIndex::over(Scissor pixels) const {
    std::vector<PrimitiveId> found;
    for (const Grid& grid : grids_) {
        const glm::ivec2 first = glm::max((pixels.first >> grid.cellBits) - 1, 0),
                         last = pixels.last >> grid.cellBits;
        for (int y = first.y; y <= last.y; ++y) {
            const std::uint32_t* row = &cellStarts_[grid.firstCell + y * grid.columns];
            for (std::uint32_t i = row[first.x]; i < row[last.x + 1]; ++i) {
                const Entry& entry = entries_[i];
                if (entry.first.x <= pixels.last.x && entry.last.x >= pixels.first.x &&
                    entry.first.y <= pixels.last.y && entry.last.y >= pixels.first.y) {
                    found.push_back(entry.id);
                }
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace raster::trace

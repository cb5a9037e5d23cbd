// A tile-based renderer loads each buffer that a pass keeps, and stores each one that it draws. In
// a real program's frame much of that is never looked at: a depth buffer is stored although no
// later pass reads it, or a window is cleared by one pass and loaded by the next. A phone's driver
// saves this memory traffic in the same way.
#pragma once

#include <vector>

#include "raster/render_pass.h"

namespace raster::fast {

class UnusedBuffers {
public:
    // Changes a frame's passes so that they load and store less, but draw the same image. What they
    // leave in their textures may change.
    void dropFrom(std::vector<RenderPass>& passes);

private:
    void dropDepths(RenderPass& pass) const;
    void noteNeededDepths(const RenderPass& pass);
    bool isNeeded(const Texture* texture) const;

    // The depth textures that the passes after the current one sample or keep.
    std::vector<const Texture*> neededDepths_;
};

}  // namespace raster::fast

// A fragment shader that runs past its budget is an error only if the fragment reaches the image.
// The fast renderer never shades a hidden one, and the two renderers must agree.
#pragma once

#include <cstdint>
#include <map>

#include "raster/reference/pipeline.h"

namespace raster::reference {

// Throws Error if a vertex shader never ends, or the fragment that this pixel shows.
void checkPixelForEndlessLoops(const Frame& frame, glm::ivec2 pixel);

// An Observer. Each such fragment takes a millisecond or more, so it cannot just wait for the end
// of the frame to see which are left.
class EndlessLoopWatch {
public:
    EndlessLoopWatch(const Frame& frame, Framebuffer& target) : frame_(frame), target_(target) {}

    // May throw Error.
    void operator()(glm::ivec2 pixel, const DrawCall& draw, const ShadedFragment& fragment);

    void throwIfAnyIsLeft() const;

private:
    void hideWhatWillBeOverdrawn();

    const Frame& frame_;
    Framebuffer& target_;
    std::map<std::pair<int, int>, std::pair<const DrawCall*, int>> drawAndLineAt_;
    std::uint64_t count_ = 0;
};

}  // namespace raster::reference

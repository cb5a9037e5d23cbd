// A fragment shader that runs past its budget is an error only if the fragment reaches the image.
// The fast renderer never shades a hidden one, and the two renderers must agree.
#pragma once

#include <cstdint>
#include <map>

#include "raster/reference/pipeline.h"

namespace raster::reference {

// Throws Error if a vertex shader never ends, or a fragment that this pixel shows.
void checkPixelForEndlessLoops(const Drawing& drawing, glm::ivec2 pixel);

// It keeps the samples that such a fragment has a share in.
class EndlessSamples : public Observer {
public:
    void onWritten(Sample sample, const DrawCall& draw, const ShadedFragment& fragment) override;
    void throwIfAny() const;

private:
    std::map<std::array<int, 3>, std::pair<const DrawCall*, int>> drawAndLineAt_;
};

// Each such fragment takes a millisecond or more, so it cannot just wait for the end
// of the frame to see which are left.
class EndlessLoopWatch : public Observer {
public:
    EndlessLoopWatch(const Drawing& drawing, Framebuffer& target)
        : drawing_(drawing), target_(target) {}

    // May throw Error.
    void onWritten(Sample sample, const DrawCall& draw, const ShadedFragment& fragment) override;
    void throwIfAnyIsLeft() const { left_.throwIfAny(); }

private:
    void hideWhatWillBeOverdrawn();

    const Drawing& drawing_;
    Framebuffer& target_;
    EndlessSamples left_;
    std::uint64_t count_ = 0;
};

}  // namespace raster::reference

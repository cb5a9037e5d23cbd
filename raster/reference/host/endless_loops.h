// Detects fragment shaders that loop forever. A shader is stopped when it uses up its budget of
// iterations, but that is an error only if the fragment reaches the image. The fast renderer never
// shades a hidden fragment, and the two renderers must agree.
#pragma once

#include <cstdint>
#include <map>

#include "raster/reference/pipeline.h"

namespace raster::reference {

// Throws Error if a vertex or geometry shader never ends, or if this pixel shows a fragment whose
// shader never ends.
void checkPixelForEndlessLoops(const RenderPass& pass, glm::ivec2 pixel);

// Remembers the samples that show a fragment whose shader did not end.
class EndlessSamples : public Observer {
public:
    explicit EndlessSamples(const RenderPass& pass) : pass_(pass) {}

    void onWritten(Sample sample, const DrawCall& draw, const ShadedFragment& fragment) override;
    void throwIfAny() const;

private:
    const RenderPass& pass_;
    std::map<std::array<int, 3>, std::pair<const DrawCall*, int>> drawAndLineAt_;
};

// Watches a whole render pass for such fragments. Each one takes a millisecond or more to use up
// its budget, so this throws as soon as it finds one that stays visible, without waiting for the
// pass to end.
class EndlessLoopWatch : public Observer {
public:
    EndlessLoopWatch(const RenderPass& pass, Framebuffer& target)
        : pass_(pass), target_(target), left_(pass) {}

    // Throws Error if it finds that such a fragment will still be visible at the end of the pass.
    void onWritten(Sample sample, const DrawCall& draw, const ShadedFragment& fragment) override;
    void throwIfAnyIsLeft() const { left_.throwIfAny(); }

private:
    void hideWhatWillBeOverdrawn();

    const RenderPass& pass_;
    Framebuffer& target_;
    EndlessSamples left_;
    std::uint64_t count_ = 0;
};

}  // namespace raster::reference
